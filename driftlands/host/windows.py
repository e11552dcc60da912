"""What a host must ask of Windows. Elsewhere these do nothing."""

import ctypes
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_CLOSE_LOGOFF_AND_SHUTDOWN_EVENTS = (2, 5, 6)
_TIMER_PERIOD_MS = 1


@contextmanager
def fine_timer() -> Iterator[None]:
    """Windows wakes a sleeper every 16 ms unless asked, which is most of a tick."""
    if sys.platform != "win32":
        yield
        return
    ctypes.windll.winmm.timeBeginPeriod(_TIMER_PERIOD_MS)
    try:
        yield
    finally:
        ctypes.windll.winmm.timeEndPeriod(_TIMER_PERIOD_MS)


@contextmanager
def finishing_before_the_console_closes(ask_to_stop: Callable[[], None]) -> Iterator[None]:
    """Windows ends the process as soon as a handler returns, so this one waits for the block."""
    if sys.platform != "win32":
        yield
        return
    finished = threading.Event()

    def on_event(event: int) -> bool:
        if is_ending := event in _CLOSE_LOGOFF_AND_SHUTDOWN_EVENTS:
            ask_to_stop()
            finished.wait()
        return is_ending

    handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)(on_event)
    ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
    try:
        yield
    finally:
        finished.set()
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, False)
