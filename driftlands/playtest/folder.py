"""The output files. Nothing in the folder is touched until there is something to write."""

import contextlib
import os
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
    """Gathers rows in `pending`, and puts them on disk at each `flush`.

    On Windows, a CSV that is open in Excel cannot be written. Its rows then wait in a file beside
    it, and each flush tries again. `waiting` has those files, by the CSV that they belong in.
    """

    def __init__(self, path: Path, *, force: bool) -> None:
        self.path = path
        self.pending: dict[str, list[bytes]] = {table: [] for table in COLUMNS}
        self.rows = dict.fromkeys(COLUMNS, 0)
        self.waiting: dict[Path, Path] = {}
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
                path = self.path / f"{table}.csv"
                if rows or path in self.waiting:
                    self._append(path, b"\r\n".join([*rows, b""]))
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
            old = [self.path / name for name in FILES if (self.path / name).exists()]
            if busy := next(filter(_is_held_open, old), None):
                raise UserError(f"{busy} is open in another program. Close it, and try again.")
            for path in old:
                path.unlink()
        for table in COLUMNS:
            # Excel takes a file for UTF-8 only if it begins with a byte order mark.
            with (self.path / f"{table}.csv").open("xb") as file:
                file.write(",".join(header(table)).encode("utf-8-sig") + b"\r\n")
        self._is_begun = True

    def _append(self, path: Path, rows: bytes) -> None:
        try:
            with path.open("ab") as file:
                if path in self.waiting:
                    file.write(self.waiting[path].read_bytes())
                file.write(rows)
        except PermissionError:
            if not os.access(path, os.W_OK):
                raise
            mode = "ab" if path in self.waiting else "wb"
            with self.waiting.setdefault(path, path.with_suffix(".waiting")).open(mode) as file:
                file.write(rows)
        else:
            if path in self.waiting:
                self.waiting.pop(path).unlink()

    @contextlib.contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise UserError(
                f"Cannot write in --out {self.path}: {error.strerror}. "
                "Name a folder that you may write to, on a disk with room."
            ) from None


def _is_held_open(path: Path) -> bool:
    try:
        path.open("ab").close()
    except PermissionError:
        return os.access(path, os.W_OK)
    return False
