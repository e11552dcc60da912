"""A made-up place to stand, as the messages that a host would send of it."""

from collections.abc import Container, Iterator
from typing import Any

import msgspec

from driftlands.conformance.sources import VECTORS
from driftlands.content.terrain import LandLayout, NodeSpot
from driftlands.tide import TideConfig, new_state
from driftlands.world import outcomes, rows
from driftlands.world.snapshot import SentTide, Snapshot
from transport import codec, records
from transport.records import DocumentKind

PLAYER, SLOT, BODY = bytes(range(16)), 0, 1
_T = 1_800_000_000
_CHUNK_BYTES = 4096
_STRUCTURES = {"W": "wall", "C": "chest"}


def merged(base: Any, changes: Any) -> Any:
    if not (isinstance(base, dict) and isinstance(changes, dict)):
        return changes
    return base | {key: merged(base.get(key), each) for key, each in changes.items()}


class Scene:
    """`content` is the content document as data. `vector` is one of `clients/vectors.json`."""

    def __init__(self, content: dict[str, Any], vector: dict[str, Any]) -> None:
        self._content, self._vector, self._index = content, vector, content["index"]

    def welcome(self) -> list[bytes]:
        """All that answers a Hello."""
        tick_rate = self._content["netcode"]["tick_rate"]
        documents = {
            DocumentKind.CONTENT: self._content,
            DocumentKind.SNAPSHOT: self._snapshot(),
            DocumentKind.LAND_LAYOUT: self._layout(),
        }
        return [
            codec.encode_record(records.Welcome(records.PROTOCOL, SLOT, PLAYER, tick_rate, 1)),
            *(
                chunk
                for kind, document in documents.items()
                for chunk in codec.encode_document(
                    kind, msgspec.json.encode(document), _CHUNK_BYTES
                )
            ),
            *codec.encode_state(0, [*self._player_rows(), *self._land_rows()]),
        ]

    def body(self) -> bytes:
        """What answers the SessionReady."""
        return codec.encode_outcome(SLOT, outcomes.PlayerJoined(PLAYER, *self._vector["at"]))

    def _cells(self, letters: Container[str]) -> list[tuple[int, tuple[int, int, str]]]:
        """In reading order, which numbers nodes and structures from 1."""
        found = [(x, y, c) for y, row in enumerate(self._vector["map"]) for x, c in enumerate(row)]
        return list(enumerate((cell for cell in found if cell[2] in letters), 1))

    def _snapshot(self) -> Snapshot:
        keys = {key: self._content["tide"][key] for key in TideConfig.__struct_fields__}
        state = new_state(msgspec.convert(keys, TideConfig), _T)
        tide = msgspec.convert(state, SentTide, from_attributes=True)
        return Snapshot("0" * 16, self._content["config_version"], 0, _T, tide, (), (), (), ())

    def _layout(self) -> LandLayout:
        kind, bare = next(iter(self._content["nodes"])), str.maketrans("WCN", "...")
        nodes = tuple(NodeSpot(node, kind, x, y) for node, (x, y, _) in self._cells("N"))
        terrain = tuple(row.translate(bare) for row in self._vector["map"])
        return LandLayout(0, 0, 0, self._index["lands"][0], 0, 0, terrain, nodes, ())

    def _player_rows(self) -> Iterator[rows.Row]:
        sockets = tuple(
            rows.SparkStats(
                **each | {"spark": self._index["sparks"].index(each["spark"])}, damage=0
            )
            for each in VECTORS["sockets"]
        )
        yield rows.Clock(_T)
        yield rows.PlayerRow(PLAYER, SLOT, BODY, self._index["frames"].index("harpooner"), "Ada")
        yield rows.VitalsRow(PLAYER, 100, rows.Life.ALIVE, 0, 0, 0)
        yield rows.LoadoutRow(PLAYER, sockets)
        yield rows.CooldownRow(PLAYER, (rows.SparkTimer(0, 0),) * len(sockets))
        if given := self._vector.get("shapes"):
            plain = rows.SparkShape(
                forks=1, spread_deg=0, pierce=0, radius=0.3, arc_deg=0, fitted=()
            )
            shapes = [msgspec.structs.replace(plain, **each) for each in given]
            yield rows.SparkShapeRow(PLAYER, (*shapes, *[plain] * (len(sockets) - len(shapes))))

    def _land_rows(self) -> Iterator[rows.Row]:
        yield rows.LandRow(0, rows.Stage.DOCKED, 0, 0, 0)
        for node, _ in self._cells("N"):
            yield rows.NodeRow(node, 3)
        for instance, (x, y, letter) in self._cells(_STRUCTURES):
            kind = self._index["structures"].index(_STRUCTURES[letter])
            yield rows.StructureRow(instance, kind, x, y, 1, 1, False)
            if letter == "C":
                yield rows.ChestRow(instance, ())
        for body, (x, y) in enumerate(self._vector.get("enemies", ()), BODY + 1):
            husk = self._index["enemies"].index("husk")
            yield rows.Transform(body, x, y, 0)
            yield rows.EnemyRow(body, husk, rows.Phase.IDLE, 0, 0, 0, 0)
