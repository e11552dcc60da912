"""Our framing, held to that of wsproto, which trio-websocket is built on."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from wsproto import ConnectionType
from wsproto.connection import Connection
from wsproto.events import BytesMessage, Ping

from transport.frames import BadFrame, FrameReader, frame

SIZES = st.sampled_from([0, 1, 5, 125, 126, 127, 65535, 65536])
MESSAGES = SIZES.map(lambda size: (bytes(range(251)) * 262)[:size])


def end(is_client):
    return Connection(ConnectionType.CLIENT if is_client else ConnectionType.SERVER)


@given(MESSAGES, st.booleans())
def test_the_library_reads_what_we_frame(message, from_client):
    receiver = end(not from_client)
    receiver.receive_data(frame(message, masked=from_client))
    assert list(receiver.events()) == [BytesMessage(message)]


@given(
    st.lists(st.lists(MESSAGES, min_size=1, max_size=3), max_size=3),
    st.booleans(),
    st.lists(st.integers(1, 9), max_size=30),
)
def test_we_read_what_the_library_frames_however_it_is_cut(messages, from_client, cuts):
    sender, data, sent = end(from_client), b"", []
    for fragments in messages:
        for number, fragment in enumerate(fragments, 1):
            sent.append(ping := sender.send(Ping(b"?")))
            is_last = number == len(fragments)
            data += ping + sender.send(BytesMessage(fragment, message_finished=is_last))
        sent.append(b"".join(fragments))

    reader, read = FrameReader(masked=from_client, max_message_bytes=3 * 65536), []
    for cut in [*cuts, len(data)]:
        reader.feed(data[:cut])
        data = data[cut:]
        while (each := reader.next_message()) is not None or (each := reader.next_control()):
            read.append(each)
    assert read == sent


def test_an_oversize_message_is_refused_at_its_header_and_never_held():
    data = frame(bytes(101), masked=True) + frame(bytes(100), masked=True)
    reader = FrameReader(masked=True, max_message_bytes=100)
    reader.feed(data[:6])
    with pytest.raises(BadFrame, match="at most 100 bytes"):
        reader.next_message()
    reader.feed(data[6:50])
    assert reader.unread == b""
    reader.feed(data[50:])
    assert reader.next_message() == bytes(100)
