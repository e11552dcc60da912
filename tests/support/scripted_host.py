"""A host that says only what a test tells it to, over the real wire."""

import json

from driftlands.conformance.scene import Scene
from driftlands.world import outcomes
from driftlands.world.reasons import Reason
from tests.support.stage import content_with
from transport import codec, records


def shipped_document():
    return json.loads(content_with().document)


class ScriptedHost:
    """`client` has `ClientCore`'s `open`, `receive`, `step` and `outgoing`, and joins as Ada.

    `vector` is one of `clients/vectors.json`, with no steps. `commands` are those sent so far.
    """

    def __init__(self, client, content, vector):
        self.client, self.content = client, content
        self.tick, self.commands, self.records = 0, [], []
        scene = Scene(content, vector)
        client.open(0.0)
        self.say(*scene.welcome())
        self.step()
        self.commands.clear()  # of its SessionReady
        self.say(scene.body())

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
