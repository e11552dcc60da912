"""The loop: a batch of lines in, their rows on disk, and only then the next batch."""

from collections.abc import Callable
from pathlib import Path

from driftlands.playtest.folder import OutputFolder
from driftlands.playtest.reader import Parser, line_batches
from driftlands.playtest.runs import Runs
from driftlands.playtest.summary import Summary
from driftlands.playtest.tables import ROW_MAKERS, encode_row, text

_MAX_NAMES = 4096


class Conversion:
    """One log on its way into one folder and, if there is to be a report, into a summary."""

    def __init__(self, out: Path, *, force: bool, summarise: bool) -> None:
        self.folder = OutputFolder(out, force=force)
        self.summary = Summary()
        self._summarise = summarise
        self.parser = Parser()
        self.runs = Runs()
        self._names: dict[tuple[str, str], str] = {}

    def consume(self, read: Callable[[], bytes]) -> None:
        """Convert all that `read` gives. It alone may raise KeyboardInterrupt."""
        try:
            for lines in line_batches(read):
                self._add(lines)
                if self.runs.listed:
                    self.folder.flush()
                if self.runs.is_changed:
                    self._describe()
        except KeyboardInterrupt:
            self._describe()
            raise
        self._describe()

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
            f"The log ends before the host's last line, in run {unfinished}.": unfinished,
            f"The log holds {runs.current.run} runs: see the run column.": runs.current.run > 1,
        }
        return [caveat for caveat, applies in caveats.items() if applies]

    def _describe(self) -> None:
        self.runs.is_changed = False
        if self.runs.listed:
            self.folder.write_run(self.runs.describe(self.parser, self.folder.rows))

    def _add(self, lines: list[str]) -> None:
        runs, pending = self.runs, self.folder.pending
        for event, stamp, unix_s in filter(None, map(self.parser.parse, lines)):
            elapsed_s = runs.follow(event, stamp, unix_s)
            if maker := ROW_MAKERS.get(type(event)):
                table, make_cells = maker
                player = getattr(event, "player", "")
                name = self._names.get((stamp.world, player), "")
                if (given := getattr(event, "name", name)) != name:
                    self._remember(stamp.world, player, name := given)
                cells = make_cells(event, text(player), text(name))
                pending[table].append(encode_row(runs.current.run, stamp, elapsed_s, cells))
            if self._summarise:
                self.summary.add(event, runs.current.run, elapsed_s)

    def _remember(self, world: str, player: str, name: str) -> None:
        """Most events give only an id. A player forgotten in play is named again in a second."""
        self._names[world, player] = name
        if len(self._names) > _MAX_NAMES:
            del self._names[next(iter(self._names))]
