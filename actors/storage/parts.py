"""The small documents that lie beside a save, each a file that only its owner may read."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path

from actors.storage.disk import RealDisk
from driftlands.errors import UserError

MAX_PART_BYTES = 4 << 20


def read_part(folder: Path, name: str) -> bytes | None:
    path = folder / f"{name}.json"
    try:
        if path.stat().st_size > MAX_PART_BYTES:
            raise UserError(f"{path} is larger than {MAX_PART_BYTES >> 20} MiB.")
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise UserError(f"{path} cannot be read: {error.strerror}.") from None


def write_part(folder: Path, name: str, data: bytes | None) -> None:
    path, disk = folder / f"{name}.json", RealDisk()
    if data is None:
        path.unlink(missing_ok=True)
    else:
        descriptor, temporary = tempfile.mkstemp(prefix=f".{name}-", dir=folder)  # mode 0600
        try:
            with os.fdopen(descriptor, "wb") as file:
                file.write(data)
            disk.sync_file(Path(temporary))
            disk.replace(Path(temporary), path)
        finally:
            with suppress(OSError):
                Path(temporary).unlink()
    disk.sync_folder(folder)
