"""The output files. Nothing in the folder is touched until there is something to write."""

import contextlib
import tempfile
from collections.abc import Iterator
from pathlib import Path

import msgspec

from driftlands.errors import UserError
from driftlands.playtest.tables import COLUMNS, header

RUN_FILE = "run.json"
REPORT_FILE = "report.html"
FILES = (*(f"{table}.csv" for table in COLUMNS), RUN_FILE, REPORT_FILE)


class OutputFolder:
    """Gathers rows in `pending`, and puts them on disk at each `flush`."""

    def __init__(self, path: Path, *, force: bool) -> None:
        self.path = path
        self.pending: dict[str, list[bytes]] = {table: [] for table in COLUMNS}
        self.rows = dict.fromkeys(COLUMNS, 0)
        self._force = force
        self._is_begun = False
        with self._writing():
            path.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=path).close()
        taken = next((name for name in FILES if (path / name).exists()), None)
        if taken and not force:
            raise UserError(
                f"--out {path} already holds {taken}. "
                "Name another folder, or add --force to replace that playtest."
            )

    def flush(self) -> None:
        with self._writing():
            if not self._is_begun:
                self._begin()
            for table, rows in self.pending.items():
                if rows:
                    self._write_rows(table, "ab", rows)
                    self.rows[table] += len(rows)
                    rows.clear()

    def write_run(self, description: object) -> None:
        self.write(RUN_FILE, msgspec.json.format(msgspec.json.encode(description)) + b"\n")

    def write(self, name: str, data: bytes) -> None:
        """Replace a whole file, so that a reader never meets half of it."""
        draft = self.path / f".{name}.tmp"
        with self._writing():
            draft.write_bytes(data)
            draft.replace(self.path / name)

    def _begin(self) -> None:
        if self._force:
            for name in FILES:
                (self.path / name).unlink(missing_ok=True)
        for table in COLUMNS:
            # Excel takes a file for UTF-8 only if it begins with a byte order mark.
            self._write_rows(table, "xb", [",".join(header(table)).encode("utf-8-sig")])
        self._is_begun = True

    def _write_rows(self, table: str, mode: str, rows: list[bytes]) -> None:
        with (self.path / f"{table}.csv").open(mode) as file:
            file.write(b"\r\n".join(rows) + b"\r\n")

    @contextlib.contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise UserError(
                f"Cannot write in --out {self.path}: {error.strerror}. "
                "Name a folder that you may write to, on a disk with room."
            ) from None
