"""A PostgreSQL and an HAProxy of one's own, as child processes. scripts/fleet and the tests use it.

Each has a session of its own, so that Ctrl-C cannot stop it before the hosts have saved.
"""

import os
import re
import secrets
import shutil
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import psycopg

from driftlands.errors import UserError

HAPROXY_CONFIG = Path(__file__).resolve().parents[1] / "deploy/haproxy.cfg"
PATIENCE_S = 60
_PACKAGES = {"initdb": "postgresql", "postgres": "postgresql", "haproxy": "haproxy"}


class NotInstalled(UserError):
    pass


def find_program(name: str) -> str:
    """Debian keeps these off the PATH."""
    versions = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    path = os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin", *map(str, versions)])
    if found := shutil.which(name, path=path):
        return found
    package = _PACKAGES[name]
    raise NotInstalled(
        f"{name} is not installed. On Debian or Ubuntu: sudo apt-get install {package}. "
        f"With Homebrew: brew install {package}."
    )


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def is_listening(port: int, address: str = "127.0.0.1") -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((address, port)) == 0


def wait_until_up(process: subprocess.Popen[bytes], is_up: Callable[[], bool], log: Path) -> None:
    deadline_s = time.monotonic() + PATIENCE_S
    while not is_up():
        if process.poll() is not None or time.monotonic() > deadline_s:
            process.kill()
            last_words = log.read_text("utf-8", "replace").splitlines()[-5:]
            raise UserError("\n".join([f"A server did not start. {log} ends:", *last_words]))
        time.sleep(0.05)


def start_logged(command: Sequence[object], log: Path, **options: Any) -> subprocess.Popen[bytes]:
    with log.open("ab") as output:
        return subprocess.Popen(
            list(map(str, command)),
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
            **options,
        )


class Postgres:
    """On loopback, with a password. Its data is in `folder`, and is made if new."""

    def __init__(self, folder: Path, port: int, *flags: str) -> None:
        self._folder, self.port, self._flags = folder, port, flags
        self._programs = {name: find_program(name) for name in ("initdb", "postgres")}
        self._as: dict[str, Any] = {}
        if os.geteuid() == 0:  # It refuses to run as root.
            import pwd

            nobody = pwd.getpwnam("nobody")
            self._as = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}

    def url(self, database: str = "postgres") -> str:
        password = (self._folder / "password").read_text()
        return f"postgresql://driftlands:{password}@127.0.0.1:{self.port}/{database}"

    def __enter__(self) -> "Postgres":
        if not (self._folder / "data/PG_VERSION").exists():
            self._create()
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def start(self) -> None:
        command = [self._programs["postgres"], "-D", "data", "-p", self.port, "-h", "127.0.0.1"]
        log = self._folder / "log"
        command += ["-k", "", *self._flags]
        self.process = start_logged(command, log, cwd=self._folder, **self._as)
        wait_until_up(self.process, self._answers, log)

    def stop(self) -> None:
        self.process.send_signal(signal.SIGINT)  # its fast shutdown
        self.process.wait(PATIENCE_S)

    def _answers(self) -> bool:
        try:
            psycopg.connect(self.url()).close()
        except psycopg.OperationalError:
            return False
        return True

    def _create(self) -> None:
        folder = self._folder
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / "password").write_text(secrets.token_hex(16))
        for path in (folder, folder / "password") if self._as else ():
            shutil.chown(path, self._as["user"])
        command = [self._programs["initdb"], "-D", "data", "-U", "driftlands", "--no-locale"]
        command += ["-E", "UTF8", "--auth=scram-sha-256", "--pwfile=password", "--no-sync"]
        if start_logged(command, folder / "log", cwd=folder, **self._as).wait():
            advice = " PostgreSQL runs as nobody, who must be able to reach it." * bool(self._as)
            raise UserError(f"No database could be made in {folder}: see its log.{advice}")


class Balancer:
    """deploy/haproxy.cfg, with these ports in place of its examples."""

    def __init__(self, folder: Path, bind: str, port: int, host_ports: Sequence[int]) -> None:
        self._folder, self._bind, self.port = folder, bind, port
        self._program = find_program("haproxy")
        config = re.sub(r"(?m)^ +server .*\n", "", HAPROXY_CONFIG.read_text("utf-8"))
        servers = (f"    server host{n} 127.0.0.1:{each}\n" for n, each in enumerate(host_ports, 1))
        self._config = config.replace("bind :7777", f"bind {bind}:{port}") + "".join(servers)

    def __enter__(self) -> "Balancer":
        self.start()
        return self

    def start(self) -> None:
        config, log = self._folder / "haproxy.cfg", self._folder / "haproxy.log"
        config.write_text(self._config, "utf-8")
        # -dR: or it would share a port that is in use with another HAProxy.
        self.process = start_logged([self._program, "-db", "-dR", "-f", config], log)
        address = self._bind.replace("0.0.0.0", "127.0.0.1")
        wait_until_up(self.process, lambda: is_listening(self.port, address), log)

    def __exit__(self, *_: object) -> None:
        self.process.terminate()
        self.process.wait(PATIENCE_S)
