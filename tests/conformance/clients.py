"""Each client, behind the four questions that the kit asks."""

import json
import math

import msgspec

from driftlands.client.core import ClientCore
from driftlands.conformance.state import plain, plain_rows
from driftlands.tide import Tide, TideConfig, TideState, as_vector
from tests.support.stage import JOIN_CODE, key_for
from tests.support.stepped_browser import SteppedBrowser
from transport.join_code import routing_hint
from transport.schema import FAMILIES


def play(player, script):
    """`player` is driven as `ClientCore` is, and can `see` what a step expects."""
    tick, sent = 0, []
    player.open(0.0)
    for step in script["steps"]:
        for message in step["receive"]:
            player.receive(bytes.fromhex(message), tick / script["tick_rate"])
        player.move, player.aim = step.get("move", player.move), step.get("aim", player.aim)
        player.pressed = step.get("press", [])
        for _ in range(step["ticks"]):
            tick += 1
            player.step(tick / script["tick_rate"])
        sent = [message.hex() for message in iter(player.outgoing, None)]
        if "expect" in step:
            yield {key: sent if key == "sent" else player.see(key) for key in step["expect"]}


class PythonPlayer(ClientCore):
    move, aim, pressed = (0, 0), (1, 0), ()

    def __init__(self):
        super().__init__(key_for("Ada"), "Ada", JOIN_CODE)

    def step(self, now_s):
        self.receive(b"", now_s)  # so that a press happens at this tick's time
        self.body.walk(*self.move)
        self.body.aim = tuple(self.aim)
        for action in self.pressed:
            {"strike": self.strike, "dash": self.dash}.get(action, lambda a=action: self.spark(a))()
        self.pressed = ()
        super().step(now_s)

    def spark(self, action):
        self.fire(int(action.removeprefix("spark")) - 1)

    def see(self, key):
        mirror, shots = self.mirror, self.sparks.projectiles.values()
        return {
            "rows": lambda: plain_rows(mirror.rows.values()),
            "bag": lambda: [[each.item, each.count, each.gear] for each in mirror.bag],
            "lands": lambda: sorted([at, x.epoch, x.cycle] for at, x in mirror.layouts.items()),
            "at": lambda: self.body.position,
            "strike_wait_s": lambda: self.strike_cooldown_s,
            "dash_wait_s": lambda: self.dash_cooldown_s,
            "spark_waits_s": lambda: [self.sparks.cooldown_s(socket) for socket in range(4)],
            "shots_deg": lambda: [math.degrees(math.atan2(*x.direction[::-1])) for x in shots],
            "chests": lambda: [chest.id for chest in self.chests_in_reach()],
        }[key]()


class Python:
    def __init__(self, _request):
        pass

    def records(self, _schema, samples):
        for sample in samples:
            layout = FAMILIES[sample["family"]][sample["kind"]]
            message = layout.decode(bytes.fromhex(sample["bytes"]))
            encoded = layout.encode(message).hex()
            yield {
                "kind": type(message).__struct_config__.tag,
                "fields": plain(message),
                "bytes": encoded,
            }

    def play(self, scripts):
        return [list(play(PythonPlayer(), script)) for script in scripts]

    def tide(self, vectors):
        for each in vectors:
            inputs = msgspec.convert([each["config"], each["state"]], tuple[TideConfig, TideState])
            yield as_vector(Tide(int(each["seed"], 16), *inputs).evaluate(each["t"]))

    def hints(self, codes):
        return map(routing_hint, codes)


class BrowserPlayer(SteppedBrowser):
    READINGS = {  # noqa: RUF012
        "rows": """Object.fromEntries(Object.entries(session.mirror.rows)
          .filter(([, table]) => table.size)
          .map(([name, table]) =>
            [name, [...table.values()].map(({type, givenName, ...row}) => row)]))""",
        "bag": "session.mirror.bag.map(({item, count, gear}) => [item, count, gear])",
        "lands": "session.mirror.lands.map(({row}) => [row.socket, row.epoch, row.cycle]).sort()",
        "chests": """async () => (await import("/js/play/targets.js"))
          .structuresNear(session.mirror, session.body.at)
          .flatMap(({row, definition}) => (definition.kind === "chest" ? row.instance : []))""",
    }

    def see(self, key):
        if key in self.READINGS:
            return self.run_js(self.READINGS[key])
        seen = self.seen
        return {
            "at": seen["at"],
            "strike_wait_s": seen["strike_wait_ms"] / 1000,
            "dash_wait_s": seen["dash_wait_ms"] / 1000,
            "spark_waits_s": [wait / 1000 for wait in seen["waits_ms"]],
            "shots_deg": [math.degrees(effect["facing"]) for effect in seen["effects"]],
        }[key]


def in_few_frames(script):
    """A frame costs a call into the browser, so a run of steps with no input or check is one."""
    steps, waiting = [], []
    for step in script["steps"]:
        waiting += step["receive"]
        if step.keys() - {"receive", "ticks"}:
            steps.append(step | {"receive": waiting, "ticks": max(1, step["ticks"])})
            waiting = []
    return script | {"steps": steps}


class Browser:
    def __init__(self, request):
        self._run_js = request.getfixturevalue("run_js")

    def _ask(self, source, *arguments):
        """JSON text both ways, as on the wire."""
        script = f"async (json) => JSON.stringify(await ({source})(...JSON.parse(json)))"
        return json.loads(self._run_js(script, json.dumps(arguments)))

    def records(self, schema, samples):
        source = """async (schema, samples) => {
          const { Codec, toHex } = await import("/js/net/codec.js");
          const codec = new Codec(schema);
          return samples.map(({ family, kind, bytes }) => {
            const body = Uint8Array.from(bytes.match(/../g) ?? [], (pair) => parseInt(pair, 16));
            const message = codec[family].decode(kind, body);
            const again = codec[family].encode(message);
            const fields = Object.entries(message).slice(1).map(
              ([key, it]) => [key, it instanceof Uint8Array ? toHex(it) : it]);
            const written = toHex(again.payload);
            return { kind: again.kind, fields: Object.fromEntries(fields), bytes: written };
          });
        }"""
        return self._ask(source, schema, samples)

    def play(self, scripts):
        return [list(play(BrowserPlayer(self._run_js), in_few_frames(each))) for each in scripts]

    def tide(self, vectors):
        source = """async (vectors) => {
          const { Tide } = await import("/js/tide.js");
          return vectors.map((it) => new Tide(it.seed, it.config, it.state).evaluate(it.t));
        }"""
        return self._ask(source, vectors)

    def hints(self, codes):
        source = "async (codes) => codes.map((await import('/js/net/hint.js')).routingHint)"
        return self._ask(source, codes)


class CSharp:
    def __init__(self, request):
        self._probe = request.getfixturevalue("dotnet").probe

    def records(self, _schema, samples):
        return self._probe("records", samples)

    def play(self, scripts):
        return self._probe("scripts", scripts)

    def tide(self, vectors):
        return self._probe("tide", vectors)

    def hints(self, codes):
        links = self._probe("links", [f"cove/#{code}" for code in codes])
        return [int(socket.split("?hint=")[1]) for socket, _ in links]
