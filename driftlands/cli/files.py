"""Files that a person names, to be read or made."""

from contextlib import suppress
from pathlib import Path

from actors.storage.parts import MAX_PART_BYTES
from driftlands.cli.options import print_json
from driftlands.cli.terminal import say
from driftlands.errors import UserError


def read_text(path: Path) -> str:
    try:
        return read_bytes(path, MAX_PART_BYTES).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise UserError(f"{path} is not UTF-8 (UTF-16, perhaps). Save it as UTF-8.") from None


def write_new(path: Path, data: bytes, as_json: bool) -> None:
    """Never over another, which may be the last copy of a world, and never in part."""
    try:
        with path.open("xb") as file:
            file.write(data)
    except FileExistsError:
        raise UserError(f"There is a {path} already. Name a new file.") from None
    except OSError as error:
        with suppress(OSError):
            path.unlink()
        raise UserError(f"Cannot write {path}: {error.strerror}.") from None
    if as_json:
        print_json({"file": str(path), "bytes": len(data)})
    else:
        say(f"Wrote {path}. It has the join code, so treat it like the link.")


def read_bytes(path: Path, most_bytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None
    if len(data) > most_bytes:
        raise UserError(f"{path} is larger than the {most_bytes >> 20} MiB that it may be.")
    return data
