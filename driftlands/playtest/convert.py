"""The loop: a batch of lines in, their rows on disk, and only then the next batch."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from msgspec.structs import replace

from actors.observe.events import HostStarted, LogEvent, SessionJoined
from driftlands.playtest.folder import OutputFolder
from driftlands.playtest.reader import Parser, Stamp, line_batches
from driftlands.playtest.runs import SEVERAL_CONFIGS, Runs, with_overlay
from driftlands.playtest.summary import Summary
from driftlands.playtest.tables import ROW_MAKERS, encode_row, text
from driftlands.world.journal import TideTurn

_MAX_REMEMBERED = 4096

K = TypeVar("K")
V = TypeVar("V")


class Conversion:
    """One log on its way into one folder and, if there is to be a report, into a summary."""

    def __init__(self, out: Path, *, force: bool, summarise: bool) -> None:
        self.folder = OutputFolder(out, force=force)
        self.summary = Summary()
        self._summarise = summarise
        self.parser = Parser()
        self.runs = Runs()
        self._played_with: dict[str, Any] | None = None
        self._has_several_configs = False
        self._names: dict[tuple[str, str], str] = {}
        self._dockings: dict[tuple[str, int], tuple[int, str]] = {}

    def consume(self, read: Callable[[], bytes]) -> None:
        """Convert all that `read` gives. It alone may raise KeyboardInterrupt."""
        try:
            for lines in line_batches(read):
                for entry in filter(None, map(self.parser.parse, lines)):
                    self.add(*entry)
                if self.runs.listed:
                    self.folder.flush()
                if self.runs.is_changed:
                    self.describe()
        except KeyboardInterrupt:
            self.describe()
            raise
        self.describe()

    def caveats(self) -> list[str]:
        """What a reader should know before trusting the totals."""
        runs, parser = self.runs, self.parser
        unfinished = ", ".join(str(run.run) for run in runs.listed if run.saved is None)
        caveats = {
            f"Lines skipped: {parser.skipped:,}; {parser.first_skip}.": parser.skipped,
            f"Lines that the host dropped, as its log was not read in time: {runs.lost_lines:,}. "
            "Totals are short.": runs.lost_lines,
            "The log begins in mid-run: its version and config are unknown.": (
                runs.listed[0].version is None
            ),
            SEVERAL_CONFIGS: self._has_several_configs,
            f"The log ends before the host's last line, in run {unfinished}.": unfinished,
            f"The log holds {runs.current.run} runs: see the run column.": runs.current.run > 1,
        }
        return [caveat for caveat, applies in caveats.items() if applies]

    def describe(self) -> None:
        """Write `run.json`."""
        self.runs.is_changed = False
        if self.runs.listed:
            self.folder.write_run(self.runs.describe(self.parser, self.folder.rows))

    def add(self, event: LogEvent, stamp: Stamp, unix_s: float) -> None:
        """One event, whose row reaches the disk when the folder is next flushed."""
        runs = self.runs
        elapsed_s = runs.follow(event, stamp, unix_s)
        if type(event) is HostStarted:
            self._played_with = None
        elif type(event) is SessionJoined:
            self._play_with(runs.overlay_of(stamp.world))
        if type(event) is TideTurn and event.kind == "dock":
            event = self._docked_once(event, stamp.world)
        if maker := ROW_MAKERS.get(type(event)):
            table, make_cells = maker
            player = getattr(event, "player", "")
            # Most events give only an id. A player forgotten in play is named again in a second.
            name = self._names.get((stamp.world, player), "")
            if (given := getattr(event, "name", name)) != name:
                _remember(self._names, (stamp.world, player), name := given)
            cells = make_cells(event, text(player), text(name))
            self.folder.pending[table].append(encode_row(runs.current.run, stamp, elapsed_s, cells))
        if self._summarise:
            self.summary.add(event, runs.current.run, elapsed_s)

    def _play_with(self, overlay: dict[str, Any]) -> None:
        if overlay != self._played_with and (config := self.runs.current.config):
            self._has_several_configs |= self._played_with is not None
            self._played_with = overlay
            self.summary.use_config(with_overlay(config, overlay))

    def _docked_once(self, dock: TideTurn, world: str) -> TideTurn:
        """A world that starts logs each land that is in, though the log may have seen it come."""
        if self._dockings.get((world, dock.socket)) == (dock.cycle, dock.template):
            return replace(dock, kind="resume")
        _remember(self._dockings, (world, dock.socket), (dock.cycle, dock.template))
        return dock


def _remember(memory: dict[K, V], key: K, value: V) -> None:
    memory[key] = value
    if len(memory) > _MAX_REMEMBERED:
        del memory[next(iter(memory))]
