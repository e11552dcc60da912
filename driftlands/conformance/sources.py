"""The vectors that are kept by hand, in `clients/`. A wheel has them in this package."""

import json
from pathlib import Path

_PACKAGE = Path(__file__).parent
_IN_WHEEL = _PACKAGE / "pinned"
_FOLDER = _IN_WHEEL if _IN_WHEEL.is_dir() else _PACKAGE.parents[1] / "clients"

VECTORS = json.loads((_FOLDER / "vectors.json").read_bytes())
TIDE_VECTORS = json.loads((_FOLDER / "tide-vectors.json").read_bytes())
