"""A host that says only what a test tells it to, over the real wire."""

import json
from pathlib import Path

import msgspec

from driftlands.content.terrain import LandLayout, NodeSpot
from driftlands.world import outcomes, rows
from driftlands.world.reasons import Reason
from tests.support.stage import Stage, content_with, key_for
from transport import codec, records
from transport.records import DocumentKind

VECTORS = json.loads((Path(__file__).parents[2] / "clients/vectors.json").read_text("utf-8"))
PLAYER, BODY = records.player_id(key_for("Ada")), 1
STRUCTURES = {"W": "wall", "C": "chest"}


def merged(base, changes):
    if not (isinstance(base, dict) and isinstance(changes, dict)):
        return changes
    return base | {key: merged(base.get(key), each) for key, each in changes.items()}


def shipped_document():
    return json.loads(content_with().document)


def _real_snapshot():
    stage = Stage()
    said = stage.wire_of(stage.join()).received
    heard = [record for message in said for record in codec.decode_host_message(message)]
    chunks = [each for each in heard if isinstance(each, records.Chunk)]
    return b"".join(chunk.data for chunk in chunks if chunk.document == DocumentKind.SNAPSHOT)


class ScriptedHost:
    """`client` has `ClientCore`'s `open`, `receive`, `step` and `outgoing`, and joins as Ada.

    `scene` is a vector: its `map` is a docked land at (0, 0). `commands` are those sent so far.
    """

    snapshot = None

    def __init__(self, client, content, scene):
        self.client, self.content, self.scene = client, content, scene
        self.tick, self.commands, self.records = 0, [], []
        ScriptedHost.snapshot = self.snapshot or _real_snapshot()
        client.open(0.0)
        welcome = records.Welcome(records.PROTOCOL, 0, PLAYER, content["netcode"]["tick_rate"], 1)
        self.say(codec.encode_record(welcome))
        for kind, document in (
            (DocumentKind.CONTENT, json.dumps(content).encode()),
            (DocumentKind.SNAPSHOT, self.snapshot),
            (DocumentKind.LAND_LAYOUT, msgspec.json.encode(self._layout())),
        ):
            self.say(*codec.encode_document(kind, document, 4096))
        self.say(*codec.encode_state(0, [*self._player_rows(), *self._land_rows()]))
        self.step()
        self.commands.clear()  # of its SessionReady
        self.tell(outcomes.PlayerJoined(PLAYER, *scene["at"]))

    @property
    def now_s(self):
        return self.tick / self.content["netcode"]["tick_rate"]

    def say(self, *encoded):
        for record in encoded:
            self.client.receive(record, self.now_s)

    def tell(self, outcome):
        self.say(codec.encode_outcome(0, outcome))

    def reject(self, number, reason=Reason.Invalid):
        """The client's command of that number, counting from 1."""
        self.tell(outcomes.CommandRejected(self.commands[number - 1][0], reason))

    def step(self):
        self.tick += 1
        self.client.step(self.now_s)
        while message := self.client.outgoing():
            for record in codec.decode_client_message(message):
                self.records.append(record)
                if isinstance(record, records.Submit):
                    self.commands.append((record.client_seq, codec.decode_command(record)))

    def cells(self, letters):
        """In reading order, which numbers nodes and structures from 1."""
        found = [(x, y, c) for y, row in enumerate(self.scene["map"]) for x, c in enumerate(row)]
        return list(enumerate((cell for cell in found if cell[2] in letters), 1))

    def _layout(self):
        index, bare = self.content["index"], str.maketrans("WCN", "...")
        kind = next(iter(self.content["nodes"]))
        nodes = tuple(NodeSpot(node, kind, x, y) for node, (x, y, _) in self.cells("N"))
        terrain = tuple(row.translate(bare) for row in self.scene["map"])
        return LandLayout(0, 0, 0, index["lands"][0], 0, 0, terrain, nodes, ())

    def _player_rows(self):
        index = self.content["index"]
        sockets = [
            rows.SparkStats(**each | {"spark": index["sparks"].index(each["spark"])}, damage=0)
            for each in VECTORS["sockets"]
        ]
        yield rows.Clock(json.loads(self.snapshot)["t"])
        yield rows.PlayerRow(PLAYER, 0, BODY, index["frames"].index("harpooner"), "Ada")
        yield rows.VitalsRow(PLAYER, 100, rows.Life.ALIVE, 0, 0, 0)
        yield rows.LoadoutRow(PLAYER, tuple(sockets))
        yield rows.CooldownRow(PLAYER, (rows.SparkTimer(0, 0),) * 4)
        if given := self.scene.get("shapes"):
            plain = {"forks": 1, "spread_deg": 0, "pierce": 0, "radius": 0.3, "arc_deg": 0}
            shapes = [rows.SparkShape(**plain | each, fitted=()) for each in [*given, {}, {}, {}]]
            yield rows.SparkShapeRow(PLAYER, tuple(shapes[:4]))

    def _land_rows(self):
        index = self.content["index"]
        yield rows.LandRow(0, rows.Stage.DOCKED, 0, 0, 0)
        for node, _ in self.cells("N"):
            yield rows.NodeRow(node, 3)
        for instance, (x, y, letter) in self.cells(STRUCTURES):
            kind = index["structures"].index(STRUCTURES[letter])
            yield rows.StructureRow(instance, kind, x, y, 1, 1, False)
            if letter == "C":
                yield rows.ChestRow(instance, ())
        for body, (x, y) in enumerate(self.scene.get("enemies", ()), BODY + 1):
            yield rows.Transform(body, x, y, 0)
            yield rows.EnemyRow(body, index["enemies"].index("husk"), rows.Phase.IDLE, 0, 0, 0, 0)
