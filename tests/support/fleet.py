"""A real PostgreSQL, HAProxy and hosts, all on loopback and all started here."""

import itertools
import os
import signal
import socket
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psycopg
import pytest
from msgspec.structs import replace

from driftlands.config_files import load_content
from driftlands.fleet.collection import visiting
from driftlands.save.envelope import unseal
from driftlands.save.reader import from_document
from driftlands.save.reconcile import new_world
from driftlands.save.writer import to_document
from driftlands.world.entries import Meta
from scripts import servers
from tests.faults.ledger import OVERLAY, stocked_world
from tests.support.processes import PATIENCE_S, HostProcess, write_overlay
from transport.join_code import new_code

PATIENT = replace(load_content().fleet, lease_s=PATIENCE_S)
"""Limits under which no lease lapses, and no statement times out, on a busy machine."""
_numbers = itertools.count(1)


@contextmanager
def reserved_port():
    """Bound but not listening, it keeps the port for a server that comes and goes."""
    with socket.socket() as reserved:
        reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        reserved.bind(("127.0.0.1", 0))
        yield reserved.getsockname()[1]


@contextmanager
def running_postgres(*flags):
    """Not under pytest's own folder, which only its owner can reach."""
    with (
        tempfile.TemporaryDirectory() as folder,
        reserved_port() as port,
        servers.Postgres(Path(folder), port, *flags) as server,
    ):
        yield server


def needs(program):
    if sys.platform != "linux":
        pytest.skip("the fleet's tests need Linux")
    try:
        servers.find_program(program)
    except servers.NotInstalled as error:
        pytest.skip(str(error))


def new_database(postgres):
    """Its URL."""
    name = f"test{next(_numbers)}"
    sql(postgres.url(), f"CREATE DATABASE {name}")
    return postgres.url(name)


def sql(url, statement, values=None):
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement, values)
        return cursor.fetchall() if cursor.description else None


def eventually(condition):
    deadline_s = time.monotonic() + PATIENCE_S
    while not (value := condition()):
        assert time.monotonic() < deadline_s, "it never happened"
        time.sleep(0.1)
    return value


class FleetHost(HostProcess):
    def __init__(self, url, *arguments, port=0):
        arguments = ("--port", port, "--trusted-proxy", "127.0.0.1", *arguments)
        super().__init__(arguments, env={**os.environ, "DRIFTLANDS_DATABASE": url})

    def wait_until_ready(self):
        ready = self.wait_for("host_ready")
        self.port, self.id = ready["port"], ready["host"]
        return self

    def link_to(self, code):
        return f"http://127.0.0.1:{self.port}/#{code}"

    @contextmanager
    def frozen(self):
        self.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)


class Fleet:
    """`hosts` are today's, and `everyone` also has those that have ended."""

    def __init__(self, postgres, folder, host_ports, port, overlay):
        self.postgres, self.url, self.port = postgres, new_database(postgres), port
        self.overlay = write_overlay(folder / "overlay", **OVERLAY, **overlay)
        self.content = load_content(config_dir=self.overlay)
        self.everyone, self._ports = [], host_ports

    def start(self, port):
        self.everyone.append(FleetHost(self.url, "--config", self.overlay, port=port))
        return self.everyone[-1]

    def start_all(self):
        self.hosts = [host.wait_until_ready() for host in list(map(self.start, self._ports))]

    def replace(self, host):
        """Once it has ended, on the same port, as a service manager would."""
        host.wait()
        self.hosts[self.hosts.index(host)] = self.start(host.port).wait_until_ready()

    def link_to(self, code):
        return f"http://127.0.0.1:{self.port}/#{code}"

    def worlds(self):
        return visiting(self.url, PATIENT)

    def add_world(self, saved=None):
        """Its name and join code. Unless given, it is stocked for the ledger's clerks."""
        name = f"world-{next(_numbers)}"
        saved = saved or stocked_world(self.content, int(time.time()), new_code(), has_overlay=True)
        with self.worlds() as worlds, (store := worlds.create(name)).lock():
            store.write(to_document(saved, self.content.config_version))
        return name, saved.access.join_code

    def add_new_world(self, *, sandbox=False, seed=0xAA, t=None):
        meta = Meta(f"{seed:016x}", None, True, sandbox)
        return self.add_world(new_world(self.content, meta, new_code(), t or int(time.time())))

    def saved(self, name):
        query = "SELECT data FROM driftlands.saves JOIN driftlands.worlds ON id = world"
        [(data,)] = sql(self.url, f"{query} WHERE name = %s", [name])
        return from_document(unseal(data)[1])

    def holder_of(self, name):
        [(holder,)] = sql(self.url, "SELECT holder FROM driftlands.worlds WHERE name = %s", [name])
        return next((host for host in self.hosts if host.id == holder), None)

    def logged(self, event, **fields):
        return [line for host in self.everyone for line in host.logged(event, **fields)]


@contextmanager
def running_fleet(postgres, folder, hosts=3, **overlay):
    with ExitStack() as running:
        port, *host_ports = [running.enter_context(reserved_port()) for _ in range(hosts + 1)]
        fleet = Fleet(postgres, folder, host_ports, port, overlay)
        running.callback(lambda: [host.kill() for host in fleet.everyone])
        fleet.start_all()
        running.enter_context(servers.Balancer(folder, "127.0.0.1", port, host_ports))
        yield fleet
