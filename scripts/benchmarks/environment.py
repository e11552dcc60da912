"""Makes what `scripts/run` would for the Python that runs this, and prints it as JSON."""

import compileall
import hashlib
import json
import os
import platform
import sys
import sysconfig
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
import bootstrap


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Driftlands needs Python 3.11 or later.")
    purpose = "bench-" + hashlib.sha256(os.fsencode(Path(sys.executable).resolve())).hexdigest()[:8]
    bootstrap.INSTALLS[purpose] = bootstrap.INSTALLS["run"]
    programs = bootstrap.prepare(purpose)
    # A host that compiles its source as it starts keeps more memory than one that is in use does.
    for package in ("driftlands", "actors", "transport"):
        compileall.compile_dir(bootstrap.ROOT / package, quiet=2)
    options = sysconfig.get_config_var("CONFIG_ARGS") or ""
    described = {
        "program": str(programs / "python"),
        "version": platform.python_version(),
        "pgo": "--enable-optimizations" in options,
        "lto": "--with-lto" in options and "--with-lto=no" not in options,
    }
    print(json.dumps(described))


if __name__ == "__main__":
    main()
