"""A websocket as a `Link`."""

from collections.abc import Sequence

import trio

from actors.session.connection import Gone, Hangup, Heard, Ponged
from transport.records import Close
from transport.websocket import LOST, BadMessage, Peer, PeerGone


class SocketLink:
    """What comes waits here until the session takes it, so that no message costs a task switch.

    More than `max_unread` messages between two ticks are a flood.
    """

    def __init__(self, peer: Peer, first_message: bytes, max_unread: int) -> None:
        self._peer, self._max_unread = peer, max_unread
        self._heard: list[Heard] = [first_message]
        self._listening = trio.CancelScope()
        self._farewell: tuple[Close, str] | None = None
        self._fault: Exception | None = None
        self._is_gone = False
        self.send = peer.send_nowait

    @property
    def backlog_bytes(self) -> int:
        return self._peer.backlog_bytes

    def take(self) -> Sequence[Heard]:
        if not self._is_gone:
            self._peer.poll()
        heard, self._heard = self._heard, []
        return heard

    def ping(self) -> None:
        sent_s = trio.current_time()
        self._peer.ping(lambda: self._heard.append(Ponged(sent_s, trio.current_time())))

    def hang_up(self, close: Close, words: str) -> None:
        self._farewell = close, words
        self._listening.cancel()

    def fail(self, fault: Exception) -> None:
        self._fault = fault
        self._listening.cancel()

    async def run(self) -> None:
        """Until either side hangs up. A fault is raised here, where it ends one connection."""
        ending: Heard = Gone("fault")
        try:
            with self._listening:
                await self._peer.listen(self._hear)
        except BadMessage as bad:
            ending = Hangup(Close.PROTOCOL_ERROR, bad.rule)
        except Hangup as flood:
            ending, self._farewell = flood, (flood.close, flood.close.words)
        except PeerGone as gone:
            ending = Gone("connection_lost" if gone.code == LOST else "left")
        finally:
            self._is_gone = True
            self._heard.append(ending)
        if self._fault:
            raise self._fault
        if self._farewell:
            await self._peer.close(*self._farewell)

    def _hear(self, message: bytes) -> None:
        if len(self._heard) > self._max_unread:
            raise Hangup(Close.FLOODING, "flood")
        self._heard.append(message)
