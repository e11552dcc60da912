"""The one websocket frame that carries nearly all traffic: a whole binary message.

Making and reading it here takes a tenth of the time that a general parser does. Every other
frame, and any that arrives in pieces, is left to the library.
"""

import struct

_WHOLE_BINARY = 0x82
_MASKED = 0x80
_LONG = 126  # a u16 length follows


def unmasked_frame(message: bytes) -> bytes:
    """As a host sends it."""
    size = len(message)
    if size < _LONG:
        return b"%c%c%b" % (_WHOLE_BINARY, size, message)
    if size < 1 << 16:
        return struct.pack("!BBH", _WHOLE_BINARY, _LONG, size) + message
    return struct.pack("!BBQ", _WHOLE_BINARY, _LONG + 1, size) + message


def skim(data: bytes, max_size: int) -> tuple[list[bytes], bytes]:
    """The whole messages with which a client's bytes begin, and the bytes after them.

    What is left waits for the library's reader, and so misses the tick that is beginning.
    """
    messages = []
    while len(data) > 1 and data[0] == _WHOLE_BINARY:
        size, start = data[1] - _MASKED, 6
        if size == _LONG and (long_size := int.from_bytes(data[2:4])) >= _LONG:
            size, start = long_size, 8
        elif not 0 <= size < _LONG:
            break
        end = start + size
        if len(data) < end or size > max_size:
            break
        mask = (data[start - 4 : start] * (size // 4 + 1))[:size]
        plain = int.from_bytes(data[start:end]) ^ int.from_bytes(mask)
        messages.append(plain.to_bytes(size))
        data = data[end:]
    return messages, data
