"""A client that says exactly what a test tells it to, on a `Stage`."""

from collections import Counter

from msgspec.structs import replace

from actors.observe.events import Refusals
from driftlands.world.commands import SessionReady
from driftlands.world.outcomes import CommandAccepted, CommandRejected
from tests.support.stage import JOIN_CODE, key_for
from transport import codec
from transport.records import PROTOCOL, Hello, OutcomeRecord


def hello(who="Ada", **changes):
    return replace(Hello(PROTOCOL, key_for(who), JOIN_CODE.encode(), 0, who), **changes)


class Speaker:
    def __init__(self, stage, *first_message):
        self.stage, self.wire = stage, stage.connect()
        if first_message:
            self.say(*first_message)

    @classmethod
    def joined(cls, stage, who="Ada"):
        """With a body, having used client_seq 1."""
        speaker = cls(stage, hello(who))
        stage.step(2)
        speaker.say(codec.encode_command(1, SessionReady(bytes(16))))
        assert speaker.answers() == [(1, None)]
        speaker.wire.received.clear()
        return speaker

    def say(self, *parts):
        """Send records or bytes as one message, and let a tick pass."""
        encoded = (part if isinstance(part, bytes) else codec.encode_record(part) for part in parts)
        self.wire.send_up(b"".join(encoded))
        self.stage.step()

    def records(self, kind=object):
        decoded = (codec.decode_host_message(message) for message in self.wire.received)
        return [record for records in decoded for record in records if isinstance(record, kind)]

    def outcomes(self):
        return [codec.decode_outcome(record) for record in self.records(OutcomeRecord)]

    def answers(self):
        """Each answer's client_seq, and its reason or None."""
        return [
            (each.client_seq, getattr(each, "reason", None))
            for each in self.outcomes()
            if isinstance(each, CommandAccepted | CommandRejected)
        ]


def refusals(stage):
    """The counts that have reached the log, by action, rule and kind."""
    stage.session.log_figures()
    counts = Counter()
    for event in stage.log:
        if isinstance(event, Refusals):
            counts[event.action, event.rule, event.kind] += event.count
    return counts
