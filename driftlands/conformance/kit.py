"""The conformance kit's files. docs/conformance.md has their format."""

from pathlib import Path

import msgspec

from driftlands.conformance.golden import golden_records
from driftlands.conformance.movement import movement_scripts
from driftlands.conformance.schema import published_schema
from driftlands.conformance.session import session_script
from driftlands.conformance.sources import VECTORS
from driftlands.conformance.tides import tide_vectors


def write_kit(folder: Path) -> list[Path]:
    """Raises OSError if the folder cannot be written."""
    folder.mkdir(parents=True, exist_ok=True)
    schema = published_schema()
    files = {
        folder / "schema.json": schema,
        folder / "records.json": golden_records(schema),
        folder / "session.json": [session_script()],
        folder / "movement.json": movement_scripts(),
        folder / "tide.json": tide_vectors(),
        folder / "hints.json": VECTORS["hints"],
    }
    for path, data in files.items():
        path.write_bytes(msgspec.json.format(msgspec.json.encode(data), indent=1) + b"\n")
    return list(files)
