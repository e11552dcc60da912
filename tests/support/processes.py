"""A real `driftlands host` in a process of its own, and the other commands beside it."""

import json
import subprocess
import sys
import threading
from contextlib import contextmanager

from actors.storage.folder import WorldFolder
from driftlands.save.writer import to_document

DRIFTLANDS = [sys.executable, "-m", "driftlands"]
PATIENCE_S = 60


def run_driftlands(*arguments, **options):
    command = [*DRIFTLANDS, *map(str, arguments)]
    return subprocess.run(
        command, capture_output=True, text=True, timeout=PATIENCE_S * 2, **options
    )


def driftlands_after(code):
    """A `command` for `hosting` that first runs some Python in the host's process."""
    return [sys.executable, "-c", f"{code}\nfrom driftlands.cli.main import main\nmain()"]


def driftlands_at(utc):
    """A `command` for `hosting` whose clock runs on from then, and so has the same lands docked."""
    return driftlands_after(
        f"import time\nreal, late_s = time.time, time.time() - {utc}\n"
        "time.time = lambda: real() - late_s"
    )


def save_world(path, saved, config_version=1):
    """Put a `SavedWorld` (see `save.reconcile.new_world`) where a host will find it."""
    folder = WorldFolder(path)
    with folder.lock():
        folder.write(to_document(saved, config_version))


def write_overlay(path, **files):
    path.mkdir(exist_ok=True)
    for stem, overlay in files.items():
        (path / f"{stem}.json").write_text(json.dumps(overlay))
    return path


def count_descriptors(process):
    """Of a `psutil.Process`. Windows has handles in their place."""
    return process.num_handles() if sys.platform == "win32" else process.num_fds()


class HostProcess:
    """`events` fills with its log lines, and `said` with what it tells the person."""

    def __init__(self, arguments, command=DRIFTLANDS, **options):
        port = [] if "--port" in arguments else ["--port", "0"]
        self.process = subprocess.Popen(
            [*command, "host", *port, *map(str, arguments)],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            **options,
        )
        self.events, self.said = [], []
        self._changed = threading.Condition()
        self._open_pipes = 2
        self._reading, self._hung_up = threading.Event(), False
        self._reading.set()
        self._readers = [
            threading.Thread(
                target=self._read, args=(self.process.stdout, self.events, json.loads)
            ),
            threading.Thread(target=self._read, args=(self.process.stderr, self.said, str)),
        ]
        for reader in self._readers:
            reader.start()

    def _read(self, pipe, lines, parse):
        with pipe:
            for line in pipe:
                self._reading.wait()
                if self._hung_up or not line.endswith("\n"):  # the host ended in mid-line
                    break
                with self._changed:
                    lines.append(parse(line))
                    self._changed.notify_all()
        with self._changed:
            self._open_pipes -= 1
            self._changed.notify_all()

    def stall_pipes(self):
        self._reading.clear()

    def resume_pipes(self):
        self._reading.set()

    def close_pipes(self):
        """Each pipe is closed at its next line, as `head` would."""
        self._hung_up = True

    def logged(self, event, **fields):
        wanted = {"event": event, **fields}.items()
        return [line for line in list(self.events) if wanted <= line.items()]

    def wait_for(self, event, count=1, **fields):
        with self._changed:
            self._changed.wait_for(
                lambda: len(self.logged(event, **fields)) >= count or not self._open_pipes,
                PATIENCE_S,
            )
        lines = self.logged(event, **fields)
        assert len(lines) >= count, f"no {event} {fields}; the host said: {''.join(self.said)}"
        return lines[count - 1]

    def wait_until_ready(self):
        ready = self.wait_for("host_ready")
        self.port, self.worlds = ready["port"], ready["worlds"]
        self.link, self.join_code = self.worlds[0]["link"], self.worlds[0]["join_code"]

    def stop(self):
        """SIGTERM. Returns the exit status."""
        self.process.terminate()
        return self.wait()

    def kill(self):
        self.process.kill()
        return self.wait()

    def wait(self):
        """Until it ends. Returns the exit status."""
        status = self.process.wait(PATIENCE_S)
        self.resume_pipes()
        for reader in self._readers:
            reader.join()
        return status


@contextmanager
def hosting(*arguments, **options):
    """`with hosting("--world", tmp_path) as host:` gives `host.link`, on a free loopback port."""
    host = HostProcess(arguments, **options)
    try:
        host.wait_until_ready()
        yield host
    finally:
        host.kill()
