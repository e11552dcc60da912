"""Where each actor's messages wait."""

from typing import Generic, TypeVar

import trio

from actors import messages as m

Message = TypeVar("Message")

# A tick waits for its replies, so no actor has more than two messages in another's inbox.
_FROM_ACTORS = 16


class Inbox(Generic[Message]):
    """A memory channel, to which nobody ever waits to `post`."""

    def __init__(self, size: int) -> None:
        sending, self.messages = trio.open_memory_channel[Message](size)
        self.post = sending.send_nowait


class Inboxes:
    """They last as long as the world is hosted. Each connection has one question out at most."""

    def __init__(self, max_connections: int) -> None:
        open_to_questions = _FROM_ACTORS + max_connections
        self.session = Inbox[m.ToSession](open_to_questions)
        self.flusher = Inbox[m.ToFlusher](open_to_questions)
        self.supervisor = Inbox[m.ToSupervisor](open_to_questions)
        self.commit = Inbox[m.ToCommit](_FROM_ACTORS)
        self.tide = Inbox[m.Tick](_FROM_ACTORS)
        self.combat = Inbox[m.Tick](_FROM_ACTORS)
        self.lands = Inbox[m.TideReport](_FROM_ACTORS)
