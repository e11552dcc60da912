"""What an operator does: runs commands, and reads the host's pages."""

import http.client
import json
import time
from contextlib import closing

import trio
from click.testing import CliRunner
from msgspec.structs import replace
from prometheus_client.parser import text_string_to_metric_families

from actors.storage.folder import WorldFolder
from driftlands.cli.main import main
from driftlands.client import Disconnected, connect
from driftlands.config_files import load_content
from driftlands.host.inspection import inspect
from driftlands.save.reconcile import new_world
from driftlands.save.tables import SavedPlayer, Socket
from driftlands.world.entries import Meta, Stack
from tests.support.processes import PATIENCE_S, save_world

SEED, CODE = "d81f7a5d00c0ffee", "7K3M9QXA"
CONTENT = load_content()


def cli(*arguments, **options):
    """Run a command in this process. Anything that would be a traceback is raised."""
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **options)


def cli_json(*arguments):
    result = cli(*arguments, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def refusal(*arguments):
    result = cli(*arguments)
    assert result.exit_code != 0, result.output
    return result.stderr


def make_world(path, *, profile=None, has_overlay=False, t=None, config_version=1, **tables):
    content = load_content(profile) if profile else CONTENT
    saved = new_world(content, Meta(SEED, profile, has_overlay), CODE, t or int(time.time()))
    save_world(path, replace(saved, **tables), config_version)
    return path


def inspected(path):
    return inspect(WorldFolder(path))


def player_row(player, name, docking=None, **items):
    bag = tuple(Stack(item, count) for item, count in items.items())
    frame, sockets = next(iter(CONTENT.frames)), (Socket(None, 0, 0),) * 4
    return SavedPlayer(player, name, 0.5, 0.5, docking, frame, sockets, (None,) * 3, bag)


def files_in(path):
    return {each.name: (each.read_bytes(), each.stat().st_mtime_ns) for each in path.iterdir()}


def fetch(port, path, method="GET", body=None, headers=None, tls=None):
    kind = http.client.HTTPSConnection if tls else http.client.HTTPConnection
    options = {"context": tls} if tls else {}
    with closing(kind("127.0.0.1", port, timeout=PATIENCE_S, **options)) as connection:
        connection.request(method, path, body, headers or {})
        response = connection.getresponse()
        return response.status, response.read().decode()


def samples(page):
    """A metrics page, by name and label values."""
    return {
        (sample.name.removeprefix("driftlands_"), *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(page)
        for sample in family.samples
    }


def token_of(world):
    return json.loads((world / "admin.json").read_text())["token"]


async def turned_away(link, **options):
    """The close code that an attempt to join gets, or None if it is let in."""
    try:
        with trio.fail_after(PATIENCE_S):
            async with connect(link, name="Caller", **options):
                return None
    except Disconnected as ending:
        assert ending.code, ending
        return ending.code
