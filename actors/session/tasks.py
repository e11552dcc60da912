"""The trio side of the session: its inbox's task, and a listener for each client."""

from collections.abc import Callable
from functools import partial

import trio

from actors.messages import CommitInbound, Flush, Tick, TimedFlush
from actors.session.actor import Session
from actors.session.connection import Hangup
from actors.session.tally import TickTally
from driftlands.world.journal import Event
from transport.records import Close
from transport.websocket import LOST, BadMessage, Peer, PeerGone


async def run(
    session: Session,
    inbox: trio.MemoryReceiveChannel[Tick | TimedFlush],
    commit: trio.MemorySendChannel[CommitInbound],
    tick_rate: int,
    log: Callable[[Event], None],
    on_flush: Callable[[Flush], None],
) -> None:
    """Ends when the inbox is closed and empty, so that the last drain is always delivered."""
    tally = TickTally()
    async for message in inbox:
        if isinstance(message, Tick):
            _read_clients(session)
            commit.send_nowait(session.step())
            continue
        session.deliver(message.flush)
        on_flush(message.flush)
        tally.count(message, trio.current_time())
        if len(tally) >= tick_rate or message.flush.resting or message.last:
            log(tally.summary())
            tally = TickTally()


def _read_clients(session: Session) -> None:
    for connection in list(session.seats.connections.values()):
        if isinstance(connection.link, _SocketLink):
            connection.link.poll()


class _SocketLink:
    """A websocket as a `Link`. The transport's writer task wakes only if the peer falls behind."""

    def __init__(self, session: Session, peer: Peer, talking: trio.CancelScope) -> None:
        self._session, self._peer, self._talking = session, peer, talking
        self.send, self.poll = peer.send_nowait, peer.poll
        self.close: Close | None = None
        self.connection = session.open(self)

    @property
    def backlog_bytes(self) -> int:
        return self._peer.backlog_bytes

    def hang_up(self, close: Close) -> None:
        self.close = close
        self._talking.cancel()

    def ping(self) -> None:
        sent_s = trio.current_time()
        self._peer.ping(lambda: self._session.pong(self.connection, trio.current_time() - sent_s))


async def serve(session: Session, peer: Peer, first_message: bytes) -> None:
    """Read one client's messages into the session, until either side hangs up."""
    with trio.CancelScope() as talking:
        link = _SocketLink(session, peer, talking)
        connection, reason = link.connection, "fault"
        try:
            session.receive(connection, first_message)
            await peer.listen(partial(session.receive, connection))
        except BadMessage as bad:
            session.seats.refuse(connection, Hangup(Close.PROTOCOL_ERROR, bad.rule))
        except PeerGone as gone:
            reason = "connection_lost" if gone.code == LOST else "left"
        finally:
            session.seats.release(connection, reason)
    if link.close:
        await peer.close(link.close, link.close.words)
