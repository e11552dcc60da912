"""What scripts/run and scripts/test do: make an environment in the checkout, and run in it.

This file needs only the standard library. Standard output belongs to the command, which is often
piped, so all that is said here goes to standard error.
"""

import contextlib
import hashlib
import json
import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
PINNED = ["-c", "constraints.txt", "-e"]
# What pip is asked for in each environment. A report has its own, so that a host at the other end
# of the pipe never waits for matplotlib. That is not pinned, since a pin may have no build for the
# newest Python, and would need a compiler.
INSTALLS = {
    "run": [[*PINNED, "."]],
    "report": [[*PINNED, "."], ["--prefer-binary", "-e", ".[report]"]],
    "fleet": [[*PINNED, ".[postgres]"]],
    "test": [[*PINNED, ".[test,lint]"]],
}
MIN_BRANCH_PERCENT = 90
LOCKS = ROOT / ".venv-lock"
LOCK_TIMEOUT_S = 1800


def main(purpose: str, *arguments: str) -> NoReturn:
    """Each purpose is a script's, but `tool NAME` runs a program of the test environment."""
    if purpose == "fleet":
        become(prepare("fleet") / "python", str(ROOT / "scripts/local_fleet.py"), *arguments)
    if purpose == "run":
        programs = prepare(environment_for(arguments))
        become(programs / "driftlands", *(arguments or ["host"]))
    programs = prepare("test")
    if purpose == "tool":
        become(programs / arguments[0], *arguments[1:])
    if not Path.cwd().is_relative_to(ROOT) or not arguments:
        os.chdir(ROOT)
    if arguments:
        become(programs / "pytest", *arguments)
    sys.exit(run_whole_suite(programs))


def environment_for(arguments: tuple[str, ...]) -> str:
    if "--report" in arguments:
        return "report"
    names_a_database = any(each.partition("=")[0] == "--database" for each in arguments)
    return "fleet" if names_a_database or os.environ.get("DRIFTLANDS_DATABASE") else "run"


def run_whole_suite(programs: Path) -> int:
    report = ROOT / ".coverage.json"
    coverage = ["--cov", "--cov-report=term", f"--cov-report=json:{report}"]
    # Otherwise xdist keeps the files with few tests for last, and those are the slow ones.
    workers = ["-n", "3", "--dist=loadfile", "--no-loadscope-reorder"]
    if failure := subprocess.call([programs / "pytest", *workers, *coverage]):
        return failure
    # Coverage's own threshold counts statements too, which flatters the figure.
    totals = json.loads(report.read_text("utf-8"))["totals"]
    percent = 100 * totals["covered_branches"] / totals["num_branches"]
    print(f"Branches of the pure packages covered: {percent:.1f}% (needs {MIN_BRANCH_PERCENT}%).")
    return 0 if percent >= MIN_BRANCH_PERCENT else 1


def prepare(purpose: str) -> Path:
    """Bring the environment up to date, and return the folder of its programs."""
    environment = ROOT / f".venv-{purpose}"
    programs = environment / ("Scripts" if sys.platform == "win32" else "bin")
    stamp = environment / "installed-from"
    wanted = fingerprint()
    with only_installer(LOCKS / purpose):
        if not stamp.exists() or stamp.read_text("utf-8") != wanted:
            print(f"Setting up {environment}. This is needed only once.", file=sys.stderr)
            set_up(
                [sys.executable, "-m", "venv", "--clear", environment],
                "Python could not make an environment. On Debian or Ubuntu, install python3-venv.",
            )
            pip = [f"{programs}/python", "-m", "pip", "--disable-pip-version-check", "--quiet"]
            for packages in INSTALLS[purpose]:
                set_up(
                    [*pip, "install", *packages],
                    "The packages could not be installed. Check the network, and try again.",
                )
            stamp.write_text(wanted, "utf-8")
    return programs


def fingerprint() -> str:
    """Changes when the environment must be made again. One cannot be moved, so the path counts."""
    digest = hashlib.sha256(os.fsencode(ROOT) + sys.version.encode())
    for name in ("pyproject.toml", "constraints.txt"):
        digest.update((ROOT / name).read_bytes())
    return digest.hexdigest()


def set_up(command: list[str | Path], advice: str) -> None:
    if subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit(advice)


@contextlib.contextmanager
def only_installer(path: Path) -> Iterator[None]:
    """Both ends of a pipeline start at once. The system frees this lock if its holder dies."""
    deadline = time.monotonic() + LOCK_TIMEOUT_S
    LOCKS.mkdir(exist_ok=True)
    with path.open("a") as lock:
        while not try_lock(lock.fileno()):
            if time.monotonic() > deadline:
                sys.exit(f"Another set-up in {ROOT} has not finished. Stop it, and try again.")
            time.sleep(0.05)
        yield


def try_lock(descriptor: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True


def become(program: Path, *arguments: str) -> NoReturn:
    """Give way to the program, so that signals and the exit status are its own."""
    if sys.platform == "win32":  # no exec here; the console sends its signals to both of us
        for number in (signal.SIGINT, signal.SIGBREAK):
            signal.signal(number, lambda *_: None)
        sys.exit(subprocess.call([program, *arguments]))
    os.execv(program, [str(program), *arguments])


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        sys.exit(f"Cannot set up in {ROOT}: {error}.")
