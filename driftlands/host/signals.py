"""Being asked to stop."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import trio

from driftlands.host.windows import finishing_before_the_console_closes

_STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")


class StopRequest:
    """Unlike trio's signal receiver, it can be polled during start-up, and asked twice."""

    def __init__(self) -> None:
        self.asked = False
        self._heard = trio.Event()
        self._loop: trio.lowlevel.TrioToken | None = None

    def ask(self, *_: object) -> None:
        self.asked = True
        if self._loop:
            with suppress(trio.RunFinishedError):
                self._loop.run_sync_soon(self._heard.set, idempotent=True)

    async def wait(self) -> None:
        self._loop = trio.lowlevel.current_trio_token()
        if not self.asked:
            await self._heard.wait()


@contextmanager
def stop_on_signals() -> Iterator[StopRequest]:
    stop, before = StopRequest(), {}
    for name in _STOP_SIGNALS:
        number = getattr(signal, name, None)
        # Under nohup, the host is meant to outlive its terminal.
        if number and not (name == "SIGHUP" and signal.getsignal(number) is signal.SIG_IGN):
            before[number] = signal.signal(number, stop.ask)
    try:
        with finishing_before_the_console_closes(stop.ask):
            yield stop
    finally:
        for number, handler in before.items():
            # Once asked, the process is on its way out, and one more Ctrl-C would only spoil that.
            signal.signal(number, signal.SIG_IGN if stop.asked else handler)
