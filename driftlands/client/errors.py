"""What can go wrong for a client. Each message is a sentence that a player can read."""

from driftlands.errors import UserError
from driftlands.world.reasons import Reason


class Disconnected(UserError):
    """There is no connection. `code` is the close code, or None if no host was reached."""

    def __init__(self, message: str, code: int | None = None) -> None:
        super().__init__(message)
        self.code = code


class Rejected(Exception):
    """A command changed nothing, for this `reason`."""

    def __init__(self, reason: Reason | int) -> None:
        unknown = f"The host refused that, for a reason ({reason}) that this client does not know."
        super().__init__(reason.words if isinstance(reason, Reason) else unknown)
        self.reason = reason


class NoPath(Exception):
    """The player cannot walk there."""
