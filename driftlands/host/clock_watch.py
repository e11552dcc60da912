"""Notices a tide that stands still because the system clock was once far ahead."""

from collections.abc import Callable

from actors.observe.events import TideWaiting
from driftlands.tide import TideState, clock_ahead_warning


class ClockWatch:
    """One world's. The clock may be put right at any time, so `check` it while the world runs."""

    def __init__(
        self,
        read_utc: Callable[[], int],
        opening: TideState,
        tell: Callable[[str], None],
        log: Callable[[TideWaiting], None],
    ) -> None:
        self._read_utc, self._tell, self._log = read_utc, tell, log
        self._is_told = bool(clock_ahead_warning(opening, read_utc()))  # as the world was opened
        self._is_logged = False

    def check(self, tide: TideState) -> None:
        utc = self._read_utc()
        warning = clock_ahead_warning(tide, utc)
        if warning and not self._is_told:
            self._tell(warning)
        if warning and not self._is_logged:
            self._log(TideWaiting(tide.last_good_t - utc, warning))
        self._is_told = self._is_logged = bool(warning)
