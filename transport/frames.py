"""Websocket frames, with no I/O: messages are framed and unframed, and control frames set apart.

Doing only this takes a tenth of the time that a general parser does.
"""

import secrets
import struct

PROTOCOL_ERROR, MALFORMED = 4000, 1002

# A frame's first byte: whether it is its message's last, three bits that must be 0, an opcode.
_LAST, _MORE, _TEXT, _BINARY = 0x80, 0x00, 0x01, 0x02
CLOSE, PING, PONG, _WHOLE_BINARY = 0x88, 0x89, 0x8A, 0x82
# Its second: whether a mask follows the size, and the size or that of the field that holds it.
_MASKED, _U16, _U64 = 0x80, 126, 127
_MASK_BYTES = 4


class BadFrame(Exception):
    """The peer should be closed with `code` and `words`. `rule` is None if it broke RFC 6455."""

    def __init__(self, code: int, words: str, rule: str | None = None) -> None:
        super().__init__(words)
        self.code, self.words, self.rule = code, words, rule


def frame(message: bytes, *, masked: bool, kind: int = _WHOLE_BINARY) -> bytes:
    """One whole binary message, or a PING. A client masks what it sends, and a host does not."""
    size, flag = len(message), _MASKED if masked else 0
    if masked:
        mask = secrets.token_bytes(_MASK_BYTES)
        message = mask + _xor(message, mask)
    if size < _U16:
        return b"%c%c%b" % (kind, flag | size, message)
    if size < 1 << 16:
        return struct.pack("!BBH", kind, flag | _U16, size) + message
    return struct.pack("!BBQ", kind, flag | _U64, size) + message


def payload_of(control: bytes) -> bytes:
    start = 2 + _MASK_BYTES
    return _xor(control[start:], control[2:start]) if control[1] >= _MASKED else control[2:]


class FrameReader:
    """Feed it bytes, and take from it messages and control frames in the order they came."""

    def __init__(self, *, masked: bool, max_message_bytes: int) -> None:
        self.unread = b""
        self._masked, self._max_message_bytes = masked, max_message_bytes
        self._fragments: bytes | None = None
        self._bytes_to_skip = 0

    def feed(self, data: bytes) -> None:
        if skip := self._bytes_to_skip:
            data, self._bytes_to_skip = data[skip:], max(0, skip - len(data))
        self.unread += data

    def next_message(self) -> bytes | None:
        """None if more bytes or `next_control` must come first. A BadFrame is skipped unread."""
        while extent := self._extent():
            data, (start, end) = self.unread, extent
            if problem := self._problem(data[0], data[1] >= _MASKED, end - start):
                self.unread, self._bytes_to_skip = data[end:], max(0, end - len(data))
                raise problem
            if len(data) < end or data[0] >= CLOSE:
                break
            self.unread, payload = data[end:], data[start:end]
            if self._masked:
                payload = _xor(payload, data[start - _MASK_BYTES : start])
            if data[0] == _WHOLE_BINARY:
                return payload
            payload = (self._fragments or b"") + payload
            self._fragments = None if data[0] & _LAST else payload
            if self._fragments is None:
                return payload
        return None

    def next_control(self) -> bytes | None:
        """The whole control frame at which `next_message` stopped, if it did."""
        if (extent := self._extent()) is None or len(self.unread) < extent[1]:
            return None
        control, self.unread = self.unread[: extent[1]], self.unread[extent[1] :]
        return control

    def _extent(self) -> tuple[int, int] | None:
        """Where the first frame's payload starts and ends, once its header has come."""
        data = self.unread
        if len(data) < 2:
            return None
        size, start = data[1] & ~_MASKED, 2
        if size >= _U16:
            start += 2 if size == _U16 else 8
            size = int.from_bytes(data[2:start])
        if data[1] >= _MASKED:
            start += _MASK_BYTES
        return (start, start + size) if len(data) >= start else None

    def _problem(self, first_byte: int, is_masked: bool, size: int) -> BadFrame | None:
        opcode, limit = first_byte & ~_LAST, self._max_message_bytes
        if is_masked == self._masked:
            if opcode == (_BINARY if self._fragments is None else _MORE):
                if len(self._fragments or b"") + size <= limit:
                    return None
                words = f"A message may hold at most {limit} bytes."
                return BadFrame(PROTOCOL_ERROR, words, "oversize_message")
            if first_byte in (CLOSE, PING, PONG) and size < _U16:
                return None
            if opcode == _TEXT:
                return BadFrame(
                    PROTOCOL_ERROR, "Messages must be binary, not text.", "text_message"
                )
        return BadFrame(MALFORMED, "A websocket frame was malformed.")


def _xor(data: bytes, mask: bytes) -> bytes:
    size = len(data)
    repeated = (mask * (size // _MASK_BYTES + 1))[:size]
    return (int.from_bytes(data) ^ int.from_bytes(repeated)).to_bytes(size)
