"""Records, commands, outcomes and rows, to and from bytes. It does no I/O.

Decoding raises only `Malformed`, which is the peer's fault. Any other error is this end's bug.
"""

import struct
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby
from typing import Any, get_args

from driftlands.world.commands import Command
from driftlands.world.fields import Message
from driftlands.world.outcomes import Outcome
from driftlands.world.rows import Row
from transport.layout import Layout, Malformed, layout_of
from transport.records import (
    MAX_STATE_BYTES,
    Chunk,
    ClientRecord,
    DocumentKind,
    HostRecord,
    OutcomeRecord,
    State,
    Submit,
)

_HEADER = struct.Struct("<BH")  # of a record, and of a run of rows


@cache
def kind_of(cls: type[Any]) -> int:
    kind = cls.__struct_config__.tag
    assert isinstance(kind, int), f"{cls.__name__} is only a part of other messages"
    return kind


def _by_kind(union: Any) -> dict[int, Layout[Any]]:
    return {kind_of(cls): layout_of(cls) for cls in get_args(union)}


CLIENT_RECORDS = _by_kind(ClientRecord)
HOST_RECORDS = _by_kind(HostRecord)
COMMANDS = _by_kind(Command)
OUTCOMES = _by_kind(Outcome)
ROWS = _by_kind(Row)
_RECORDS = CLIENT_RECORDS | HOST_RECORDS


def name_of(kind: int, layouts: dict[int, Layout[Any]] = _RECORDS) -> str:
    return layouts[kind].cls.__name__ if kind in layouts else f"record {kind}"


def _body(message: Message) -> bytes:
    return layout_of(type(message)).encode(message)


def frames(data: bytes, layouts: dict[int, Layout[Any]] = _RECORDS) -> Iterator[tuple[int, bytes]]:
    """Split a message into records, or a State's body into runs: each one's kind and body."""
    offset, end = 0, len(data)
    while offset < end:
        start = offset + _HEADER.size
        if start > end:
            raise Malformed(f"{name_of(data[offset], layouts)}'s header is cut short")
        kind, length = _HEADER.unpack_from(data, offset)
        offset = start + length
        if offset > end:
            name = name_of(kind, layouts)
            raise Malformed(f"{name}'s length says {length} bytes, and {end - start} follow")
        yield kind, data[start:offset]


def encode_record(record: ClientRecord | HostRecord) -> bytes:
    body = layout_of(type(record)).encode(record)
    return _HEADER.pack(kind_of(type(record)), len(body)) + body


def decode_client_message(data: bytes) -> list[ClientRecord]:
    """The host knows every record that a client may send, so an unknown one is malformed."""
    records = []
    for kind, body in frames(data):
        if kind not in CLIENT_RECORDS:
            raise Malformed(f"record {kind} is not one that a client sends")
        records.append(CLIENT_RECORDS[kind].decode(body))
    if not records:
        raise Malformed("a message is empty")
    return records


def decode_host_message(data: bytes) -> list[HostRecord]:
    """Skips records from a later version."""
    return [HOST_RECORDS[kind].decode(body) for kind, body in frames(data) if kind in HOST_RECORDS]


def encode_command(client_seq: int, command: Command) -> bytes:
    return encode_record(Submit(kind_of(type(command)), client_seq, _body(command)))


def decode_command(submit: Submit) -> Command | None:
    """None for an unknown kind."""
    layout = COMMANDS.get(submit.kind)
    return layout.decode(submit.payload) if layout else None


def encode_outcome(owner: int, outcome: Outcome) -> bytes:
    return encode_record(OutcomeRecord(kind_of(type(outcome)), owner, _body(outcome)))


def decode_outcome(record: OutcomeRecord) -> Outcome | None:
    """None for a kind from a later version."""
    layout = OUTCOMES.get(record.kind)
    return layout.decode(record.payload) if layout else None


def encode_state(tick: int, rows: Iterable[Row]) -> list[bytes]:
    """As few State records as hold the rows, and at least one."""
    records, runs = [], b""
    for cls, group in groupby(rows, type):
        layout = layout_of(cls)
        encoded = layout.encode_each(group)
        per_run = (MAX_STATE_BYTES - _HEADER.size) // layout.max_size
        for start in range(0, len(encoded), per_run):
            run = b"".join(encoded[start : start + per_run])
            if len(runs) + _HEADER.size + len(run) > MAX_STATE_BYTES:
                records.append(encode_record(State(tick, runs)))
                runs = b""
            runs += _HEADER.pack(kind_of(cls), len(run)) + run
    return [*records, encode_record(State(tick, runs))]


def decode_rows(state: State) -> list[Row]:
    """Skips runs of rows from a later version."""
    rows = []
    for kind, body in frames(state.runs, ROWS):
        layout, offset = ROWS.get(kind), 0
        while layout and offset < len(body):
            row, offset = layout.read(body, offset)
            rows.append(row)
    return rows


def encode_document(kind: DocumentKind, document: bytes, chunk_bytes: int) -> list[bytes]:
    starts = range(0, len(document), chunk_bytes)
    return [
        encode_record(
            Chunk(kind, index, len(starts), len(document), document[at : at + chunk_bytes])
        )
        for index, at in enumerate(starts)
    ]
