"""`--database` on the command line, and scripts/fleet."""

import itertools
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
import trio

from actors.storage.folder import WorldFolder
from driftlands.errors import UserError
from driftlands.fleet import schema
from driftlands.fleet.database import Database
from driftlands.fleet.host import authority
from driftlands.host.settings import Settings, write_settings
from driftlands.save.history import Deed
from scripts import local_fleet, servers
from tests.fleet.trials import in_thread, look_in
from tests.support.fleet import PATIENT, needs, reserved_port, sql
from tests.support.operating import CODE, cli, cli_json, make_world, player_row, refusal
from tests.support.processes import PATIENCE_S

SECRET = "hunter2"


@pytest.fixture
def world(url, monkeypatch):
    """`driftlands world ... --json`, with the database in the environment."""
    monkeypatch.setenv("DRIFTLANDS_DATABASE", url)
    return lambda *arguments: cli_json("world", *arguments)


def tables_in(url):
    return sql(url, "SELECT tablename FROM pg_tables WHERE schemaname = 'driftlands'")


def test_create_list_show_check_restore_and_reset_tide(world):
    assert world("list") == {"worlds": []}
    made = world("create", "cove", "--seed", "c0ffee")
    world("create", "atoll", "--join-code", CODE.lower())
    assert world("list")["worlds"] == [
        {"name": "atoll", "join_code": CODE, "host": None},
        {"name": "cove", "join_code": made["join_code"], "host": None},
    ]
    assert int(world("show", "cove")["seed"], 16) == 0xC0FFEE
    assert world("check", "cove")["ok"]
    assert "reset-tide" in world("reset-tide", "cove")["archive"]
    assert "restore" in world("restore", "cove", "start")["archive"]
    assert len(world("restore", "cove")["files"]) == 4
    assert "is taken" in refusal("world", "create", "cove")
    assert "has that join code" in refusal("world", "create", "reef", "--join-code", CODE)
    assert "no world named 'reef'" in refusal("world", "show", "reef")
    assert "give a world's name" in refusal("world", "show", "~/our-island")
    assert "No host is running" in refusal("admin", "status", "--world", "cove")


def test_create_and_list_work_on_folders_too(tmp_path):
    made = cli_json("world", "create", tmp_path / "cove")
    assert cli_json("world", "list", tmp_path)["worlds"] == [made | {"host": None}]
    assert "already" in refusal("world", "create", tmp_path / "cove")


def test_a_world_goes_into_the_database_and_out_again_whole(world, tmp_path):
    players = (player_row("ab" * 16, "Ada", stone=7),)
    before = WorldFolder(make_world(tmp_path / "before", players=players))
    before.archive(int(time.time()) - 9000, "named-mine")
    before.add_history([Deed(1, "take", "ab" * 16, "Ada", "stone", 7)])
    write_settings(before, Settings(name="The Cove", difficulty="harsh"))
    before.write_part("token", b'"private"')

    assert world("import", before.path, "cove")["join_code"] == CODE
    world("export", "cove", f"{tmp_path}/after/")
    after = WorldFolder(tmp_path / "after")
    assert after.load().document == before.load().document
    assert after.find("mine", 0)[1:] == before.find("mine", 0)[1:]
    assert after.history() == before.history()
    assert after.read_part("settings") == before.read_part("settings")
    assert after.read_part("token") is None

    world("export", "cove", tmp_path / "cove.zip")
    assert world("import", tmp_path / "cove.zip", "twin")["join_code"] != CODE
    assert world("show", "twin")["items"] == {"stone": 7}


def test_a_database_that_cannot_be_used_is_explained_without_its_password(url):
    commands = itertools.cycle([["host", "--port", "0"], ["world", "create", "cove"]])

    def said(bad_url):
        words = refusal(*next(commands), "--database", bad_url)
        assert SECRET not in words and url.split(":")[2].partition("@")[0] not in words
        return words

    with reserved_port() as port:
        assert "refused" in said(f"postgresql://ada:{SECRET}@127.0.0.1:{port}/game")
    assert "password authentication failed" in said(re.sub(r":\w+@", f":{SECRET}@", url))
    assert "does not exist" in said(f"{url}-not")
    assert tables_in(url) == []
    assert "Cannot use the database a..b" in said(f"postgresql://ada:{SECRET}@a..b/game")

    cli("world", "list", "--database", url)
    sql(url, "UPDATE driftlands.schema_version SET version = 99")
    assert "Upgrade Driftlands" in said(url)
    assert (
        sql(url, "SELECT name FROM driftlands.worlds UNION SELECT id FROM driftlands.hosts") == []
    )


@pytest.mark.parametrize(
    "slip",
    [
        *(f"postgresql://ada:{it}@db/game" for it in ("a@#", "a/#", "#%zz", "#/a?b", "#%ff")),
        *(f"postgresql://db{it}" for it in ("/game&password=#", ";password=#", "?password=a@#")),
        *("", "postgres://ada:#", "postgres://ada%3A#@db/game", "mysql://ada:#@db/game"),
    ],
)
def test_a_url_whose_password_could_be_taken_for_a_name_is_refused_unquoted(slip):
    with pytest.raises(UserError, match="must look like") as refused:
        Database(slip.replace("#", SECRET), PATIENT)
    assert SECRET not in str(refused.value) and refused.value.__context__ is None


@pytest.mark.parametrize("words", ["{}", "host {}", "world show {}", "host --world={}"])
def test_a_url_without_its_flag_is_not_quoted_back(words):
    said = refusal(*words.format(f"postgresql://ada:{SECRET}@db/game").split())
    assert "goes after --database" in said and SECRET not in said


def test_a_missing_extra_comes_with_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg_pool", None)
    assert "pip install" in refusal("world", "list", "--database", "unused")


def test_hosts_that_start_together_migrate_once_and_a_failed_step_changes_nothing(url, monkeypatch):
    def start(_=None):
        with Database(url, PATIENT):
            pass

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(start, range(4)))
    before, steps = tables_in(url), schema.STEPS
    monkeypatch.setattr(schema, "STEPS", [*steps, "CREATE TABLE later (n int)", "SELECT 1 / 0"])
    with pytest.raises(UserError, match=r"division by zero\. Nothing was changed"):
        start()
    assert tables_in(url) == before
    schema.STEPS.pop()
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(start, range(4)))
    assert ("later",) in tables_in(url)
    assert sql(url, "SELECT * FROM driftlands.schema_version") == [(len(steps) + 1,)]


@pytest.mark.parametrize("flag", ["--world=cove", "--seed=1", "--sandbox", "--record=evening"])
def test_flags_for_one_folder_are_refused(flag):
    assert "does not go with --database" in refusal("host", "--database", "unused", flag)


def test_an_advertised_address_may_leave_out_its_port():
    typed = ("10.0.0.5", "host-3:81", "fd00::5", "[fd00::5]:81")
    meant = ["10.0.0.5:7777", "host-3:81", "[fd00::5]:7777", "[fd00::5]:81"]
    assert [authority(each, 7777) for each in typed] == meant
    for slip in ("http://host-3", "host:port", "a@b"):
        with pytest.raises(UserError, match="is not like"):
            authority(slip, 7777)


async def test_the_script_prints_a_link_restarts_what_dies_and_stops_it_all_at_ctrl_c():
    needs("postgres"), needs("haproxy")
    with tempfile.TemporaryDirectory() as folder:
        await trio.Path(folder).chmod(0o755)
        command = [sys.executable, local_fleet.__file__, "--data", folder, "--port=0", "--hosts=1"]
        options = {"stdout": subprocess.PIPE, "text": True, "start_new_session": True}
        with subprocess.Popen(command, **options) as script:  # noqa: ASYNC220
            try:
                link = (await in_thread(script.stdout.readline)).split()[-1]
                await look_in(link, "Ada")
                started = psutil.Process(script.pid).children
                [balancer] = [each for each in started() if each.name() == "haproxy"]
                balancer.kill()
                await look_in(link, "Ada")
                children = started()
            finally:
                os.killpg(script.pid, signal.SIGINT)
            assert script.wait(PATIENCE_S) == 0
        assert len(children) == 3 and not any(child.is_running() for child in children)
        assert '"saved":true' in await trio.Path(folder, "logs/host-1.jsonl").read_text()


def test_a_missing_program_comes_with_how_to_install_it(monkeypatch):
    monkeypatch.setattr(servers.shutil, "which", lambda *_, **__: None)
    with pytest.raises(UserError, match="apt-get install postgresql"):
        servers.find_program("initdb")
