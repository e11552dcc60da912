"""Ctrl-C reaches a whole pipeline. The host then logs its last lines, and they must be read."""

import contextlib
import signal
from collections.abc import Callable, Iterator
from types import FrameType

_KEYBOARD = [getattr(signal, name) for name in ("SIGINT", "SIGBREAK") if hasattr(signal, name)]


class Interrupts:
    """Holds a request to stop until `allowed`, so that no file is left with half a row."""

    def __init__(self, on_first: Callable[[], None] | None) -> None:
        """With `on_first`, the first Ctrl-C is the host's, and only calls that."""
        self._on_first = on_first
        self._must_stop = False
        self._is_allowed = False

    @contextlib.contextmanager
    def installed(self) -> Iterator["Interrupts"]:
        previous = {n: signal.signal(n, self._handle) for n in (*_KEYBOARD, signal.SIGTERM)}
        try:
            yield self
        finally:
            for number, handler in previous.items():
                signal.signal(number, handler)

    @contextlib.contextmanager
    def allowed(self) -> Iterator[None]:
        """A block that may end in KeyboardInterrupt."""
        self._is_allowed = True
        try:
            if self._must_stop:
                raise KeyboardInterrupt
            yield
        finally:
            self._is_allowed = False

    def _handle(self, number: int, _frame: FrameType | None) -> None:
        on_first, self._on_first = self._on_first, None
        if on_first and number in _KEYBOARD:
            on_first()
            return
        self._must_stop = True
        if self._is_allowed:
            raise KeyboardInterrupt
