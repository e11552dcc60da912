"""The protocol page's bytes are sent to a real host, which must answer with the page's."""

import re
from pathlib import Path

from driftlands.conformance.schema import published_schema
from tests.support.stage import Stage
from transport import codec
from transport.schema import FAMILIES

PAGE = (Path(__file__).parents[2] / "docs/protocol.md").read_text("utf-8")


def section(title):
    return re.search(rf"(?s)\n## {title}\n(.*?)\n## ", PAGE)[1]


def exchange():
    return re.findall(r"(?m)^\| (client|host) \| `(.+?)` \|", section("A worked exchange"))


def unanswered(lines):
    """The first of the host's lines that it does not say in its turn, or None."""
    stage = Stage(seed=1)
    wire = stage.connect()
    for speaker, data in lines:
        if speaker == "client":
            wire.received.clear()
            wire.send_up(bytes.fromhex(data))
            stage.wait(1)
            frames = (frame for message in wire.received for frame in codec.frames(message))
            heard = (
                bytes([kind]) + len(body).to_bytes(2, "little") + body for kind, body in frames
            )
            continue
        pattern = data.replace(" ", "").replace("?", ".").replace("…", "(..)*")
        if not any(re.fullmatch(pattern, record.hex()) for record in heard):
            return data
    return None


def test_the_host_answers_as_the_page_says():
    lines = exchange()
    assert [speaker for speaker, _ in lines].count("host") >= 10
    assert unanswered(lines) is None


def test_a_page_with_a_wrong_byte_would_fail():
    lines = [(who, data.replace("0000d441", "0000d442")) for who, data in exchange()]
    assert unanswered(lines) is not None


def test_the_page_explains_every_key_of_the_schema():
    def keys_of(field):
        inner = [*field.get("fields", ()), *filter(None, [field.get("of")])]
        return set(field).union(*map(keys_of, inner))

    schema = published_schema()
    keys = set(schema).union(*(keys_of(each) for name in FAMILIES for each in schema[name]))
    assert keys - set(re.findall(r"`(\w+)`", section("The schema"))) == set()
