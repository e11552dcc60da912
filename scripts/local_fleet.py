"""Runs PostgreSQL, HAProxy and a host for each core on this machine, until Ctrl-C."""

import json
import os
import signal
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack
from pathlib import Path

import click
import filelock

from driftlands.cli.database import visit
from driftlands.cli.options import Folder, config_option, default_world, profile_option, tell
from driftlands.cli.terminal import quoted
from driftlands.config_files import load_content
from driftlands.errors import UserError
from driftlands.host.links import Links
from scripts import servers

DRIFTLANDS = [sys.executable, "-m", "driftlands"]
FIRST_WORLD = "island"
_RESTART_S = 1.0


def _default_folder() -> Path:
    """As root, PostgreSQL runs as a user who cannot reach root's home."""
    return Path("/var/lib/driftlands-fleet") if os.geteuid() == 0 else default_world("fleet")


class Hosts:
    """Their settings are in `environment`, which keeps the password from `ps`."""

    def __init__(self, count: int, logs: Path, environment: dict[str, str]) -> None:
        self.ports = [servers.free_port() for _ in range(count)]
        self._logs, self._environment = logs, environment
        self._processes: dict[int, subprocess.Popen[bytes]] = {}

    def keep_running(self) -> None:
        stopped = [n for n in range(len(self.ports)) if not self._is_running(n)]
        for n in stopped:
            if n in self._processes:
                tell(f"Host {n + 1} has stopped, and starts again. See {self._said(n)}")
            log = self._logs / f"host-{n + 1}.jsonl"
            command = [*DRIFTLANDS, "host", "--port", self.ports[n], "--log", log]
            self._processes[n] = servers.start_logged(command, self._said(n), env=self._environment)

    def wait_until_up(self) -> None:
        for n, process in self._processes.items():
            servers.wait_until_up(
                process, lambda n=n: servers.is_listening(self.ports[n]), self._said(n)
            )

    def stop(self) -> bool:
        """Whether all of them saved."""
        running = [self._processes[n] for n in self._processes if self._is_running(n)]
        for process in running:
            process.terminate()
        return not any([process.wait() for process in running])  # noqa: C419 (wait for each)

    def _is_running(self, n: int) -> bool:
        return n in self._processes and self._processes[n].poll() is None

    def _said(self, n: int) -> Path:
        return self._logs / f"host-{n + 1}.txt"


def _a_join_code(environment: dict[str, str]) -> tuple[str, str]:
    """A world's name and code. It makes the first."""
    with visit(environment["DRIFTLANDS_DATABASE"]) as worlds:
        if listed := worlds.listing():
            return listed[0].name, listed[0].join_code
    command = [*DRIFTLANDS, "world", "create", FIRST_WORLD, "--json"]
    done = subprocess.run(
        command, env=environment, capture_output=True, text=True, start_new_session=True
    )
    if done.returncode:
        raise UserError(done.stderr.strip().removeprefix("Error: "))
    return FIRST_WORLD, json.loads(done.stdout)["join_code"]


def _run(folder: Path, count: int, bind: str, port: int, settings: dict[str, str]) -> None:
    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: stop.set())
    links = Links(bind, port, tls=False, public_url=settings.get("DRIFTLANDS_PUBLIC_URL"))
    inherited = {key: value for key, value in os.environ.items() if "DRIFTLANDS_" not in key}
    environment = inherited | settings | {"DRIFTLANDS_TRUSTED_PROXY": "127.0.0.1"}
    environment["DRIFTLANDS_PUBLIC_URL"] = links.join_link("").removesuffix("/#")
    hosts = Hosts(count, folder / "logs", environment)
    postgres = servers.Postgres(folder / "postgres", servers.free_port())
    balancer = servers.Balancer(folder / "logs", bind, port, hosts.ports)
    try:
        socket.create_server((bind, port)).close()
    except OSError as error:
        cause = os.strerror(error.errno) if (error.errno or 0) > 0 else error.strerror
        raise UserError(f"Cannot listen on {bind}:{port}: {cause}. Try another --port.") from None
    (folder / "logs").mkdir(parents=True, exist_ok=True)
    with ExitStack() as running:
        running.enter_context(filelock.FileLock(folder / "fleet.lock", blocking=False))
        running.enter_context(postgres)
        environment["DRIFTLANDS_DATABASE"] = postgres.url()
        (url_file := folder / "database-url").touch(mode=0o600)
        url_file.write_text(postgres.url())
        name, code = _a_join_code(environment)
        if stop.is_set():
            return
        running.callback(hosts.stop)
        hosts.keep_running()
        hosts.wait_until_up()
        running.enter_context(balancer)
        tell(f"A fleet of {count} is up. Its database and logs are in {folder}")
        click.echo(f"Join {name} at {links.join_link(code)}")
        tell("For more worlds, in another terminal:")
        tell(f'  export DRIFTLANDS_DATABASE="$(cat {quoted(url_file)})"')
        tell("  scripts/run world create NAME")
        for line in (*links.advice(), "Ctrl-C saves and stops."):
            tell(line)
        while not stop.wait(_RESTART_S):
            for title, server in (("PostgreSQL", postgres), ("HAProxy", balancer)):
                if server.process.poll() is not None:
                    tell(f"{title} has stopped, and starts again.")
                    server.start()
            hosts.keep_running()
        if not hosts.stop():
            raise UserError(f"A host could not save. See {folder / 'logs'}")
    tell("Saved and stopped.")


@click.command(help=__doc__)
@click.option("--data", type=Folder(), default=_default_folder, help="The database and the logs.")
@click.option("--hosts", type=click.IntRange(1, 18), help="How many. The default is one a core.")
@click.option("--bind", default="127.0.0.1", show_default=True, help="0.0.0.0 lets others in.")
@click.option("--port", type=click.IntRange(0, 65535), default=7777, help="0 picks a free one.")
@click.option("--public-url", help="The address to put in join links.")
@profile_option
@config_option
def main(
    data: Path,
    hosts: int | None,
    bind: str,
    port: int,
    public_url: str | None,
    profile: str | None,
    config_dir: Path | None,
) -> None:
    given = {"PUBLIC_URL": public_url, "PROFILE": profile, "CONFIG": config_dir}
    settings = {f"DRIFTLANDS_{key}": str(value) for key, value in given.items() if value}
    count = hosts or min(os.cpu_count() or 1, 18)  # PostgreSQL allows 100 connections.
    try:
        load_content(profile, config_dir)
        _run(data.resolve(), count, bind, port or servers.free_port(), settings)
    except filelock.Timeout:
        raise click.ClickException(f"A fleet is already running from {data}.") from None
    except (UserError, OSError) as error:
        raise click.ClickException(str(error)) from None


if __name__ == "__main__":
    main(prog_name="scripts/fleet")
