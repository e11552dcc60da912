"""The browser's real connection and session, with no page around them, on a Stage."""

import json
from pathlib import Path

from tests.support.stage import JOIN_CODE, key_for
from transport import codec
from transport.records import OutcomeRecord, State, player_id
from transport.schema import wire_schema


class SteppedBrowser:
    """Is driven as `ClientCore` is. `seen` is what its last frame showed."""

    def __init__(self, run_js, schema=None):
        self.run_js, self.schema = run_js, schema or wire_schema()
        self.player_id = player_id(key_for("Ada"))
        self.move, self.aim, self.held, self.pressed = (0, 0), (3, 0), [], []
        self.seen, self.cues, self.refusals = None, [], []
        self._inbox, self._outbox = [], []

    def open(self, _now_s):
        ticket = {"key": key_for("Ada").hex(), "name": "Ada", "joinCode": JOIN_CODE}
        source = Path(__file__).with_name("stepped_client.js").read_text(encoding="utf-8")
        self.run_js(source, [self.schema, ticket])

    def receive(self, message, _now_s):
        self._inbox.append(list(message))

    def step(self, now_s):
        intent = {"move": self.move, "aim": self.aim, "held": self.held, "pressed": self.pressed}
        arguments = json.dumps([round(now_s * 1000), self._inbox, intent])
        self._inbox, self.pressed = [], []
        answer = self.run_js("(json) => step(...JSON.parse(json))", arguments)
        sent, cues, refusals, self.seen = json.loads(answer)
        self._outbox += map(bytes, sent)
        self.cues += cues
        self.refusals += refusals

    def outgoing(self):
        return self._outbox.pop(0) if self._outbox else None


class BrowserClient(SteppedBrowser):
    """One that has joined a Stage."""

    def __init__(self, run_js, stage, **link):
        super().__init__(run_js)
        self.stage = stage
        self.wire = stage.connect(self, **link)
        stage.until(lambda: self.seen and not run_js("session.mirror.charting"))

    def press(self, *actions):
        self.pressed = actions
        self.stage.step()

    def heard(self, kind):
        """Each outcome of a kind that has reached it, with its tick."""
        found = []
        for record in (r for m in self.wire.received for r in codec.decode_host_message(m)):
            if isinstance(record, State):
                tick = record.tick
            elif isinstance(record, OutcomeRecord):
                found.append((tick, codec.decode_outcome(record)))
        return [(tick, outcome) for tick, outcome in found if isinstance(outcome, kind)]
