"""What each client is sent: at most one message a tick, with land layouts behind all else."""

from collections import deque

import msgspec

from driftlands.content.model import Content
from driftlands.rules.replication import StateChanges
from driftlands.world.fields import NOBODY
from transport.codec import encode_document, encode_record, encode_state
from transport.records import MAX_HOST_MESSAGE_BYTES, NO_OWNER, Despawn, DocumentKind, Spawn

_SCENE = 0  # a world is one scene


class Outbox:
    """Encoded records. The session bounds `size`."""

    def __init__(self) -> None:
        self._in_order: deque[bytes] = deque()
        self._layouts: deque[bytes] = deque()
        self._taken = 0
        self._snapshot_ends = 0
        self.size = 0

    def add(self, records: list[bytes]) -> None:
        self._in_order.extend(records)
        self.size += sum(map(len, records))

    def add_layouts(self, chunks: list[bytes]) -> None:
        self._layouts.extend(chunks)
        self.size += sum(map(len, chunks))

    def add_snapshot(self, chunks: list[bytes]) -> None:
        self.add(chunks)
        self._snapshot_ends = self._taken + len(self._in_order)

    @property
    def snapshot_is_sent(self) -> bool:
        return self._taken >= self._snapshot_ends

    def next_message(self) -> bytes:
        if self.size <= MAX_HOST_MESSAGE_BYTES and not self._layouts:
            everything = b"".join(self._in_order)
            self._taken += len(self._in_order)
            self._in_order.clear()
            self.size = 0
            return everything
        message: list[bytes] = []
        room = _fill(message, self._in_order, MAX_HOST_MESSAGE_BYTES)
        self._taken += len(message)
        if not self._in_order:
            room = _fill(message, self._layouts, room)
        self.size -= MAX_HOST_MESSAGE_BYTES - room
        return b"".join(message)


def _fill(message: list[bytes], queue: deque[bytes], room: int) -> int:
    while queue and len(queue[0]) <= room:
        room -= len(queue[0])
        message.append(queue.popleft())
    return room


def state_records(content: Content, tick: int, state: StateChanges) -> list[bytes]:
    records = list(map(encode_record, map(Despawn, state.despawned)))
    for body in state.spawned:
        prefab = content.prefabs.get(body.prefab).id
        owner = NO_OWNER if body.owner == NOBODY else body.owner
        records.append(encode_record(Spawn(body.id, prefab, _SCENE, owner)))
    return records + encode_state(tick, state.rows)


def layout_chunks(content: Content, state: StateChanges) -> list[bytes]:
    return [
        chunk
        for layout in state.layouts
        for chunk in document_chunks(content, DocumentKind.LAND_LAYOUT, msgspec.json.encode(layout))
    ]


def document_chunks(content: Content, kind: DocumentKind, document: bytes) -> list[bytes]:
    return encode_document(kind, document, content.netcode.snapshot_chunk_bytes)
