"""What a release wrote opens whole, and means what it meant."""

import csv
import json
import shutil

import pytest

from tests.releases.builds import PROGRAMS, TODAY
from tests.releases.surface import breaks
from tests.support.processes import write_overlay


def assert_same_with_additions(then, now):
    assert "\n".join(breaks(_keyed(then), _keyed(now), ("stored",))) == ""


def _keyed(value):
    """Lists become objects, so that their rows may gain keys while their length must stay."""
    if isinstance(value, list):
        return {"length": len(value)} | {str(n): _keyed(each) for n, each in enumerate(value)}
    if isinstance(value, dict):
        return {key: _keyed(each) for key, each in value.items()}
    return "null" if value is None else value


def seen_through(build, client, stored, world, *flags):
    """Host a copy of a world, and say what its players, its operator and its save then have."""
    shutil.copytree(stored, world)
    with build.hosting("--world", world, *flags) as host:
        players = build.json("admin", "status", "--world", world)["players"]
        looks = [
            json.loads(client.python(PROGRAMS / "player.py", "look", host.link, name))
            for name in ("Ada", "Łukasz")
        ]
        assert host.stop() == 0
    assert build.json("world", "check", world, *flags)["ok"]
    shown = build.json("world", "show", world, *flags)
    kept = {key: shown[key] for key in ("seed", "structures", "items")}
    return {"code": host.join_code, "players": players, "looks": looks, **kept}


def test_a_well_played_world_opens_whole(release, evening, tmp_path):
    then = seen_through(release, release, evening / "world", tmp_path / "then")
    assert len(then["structures"]) > 10 and any(each["banned"] for each in then["players"])
    assert all(look["worn"] and look["chests"] for look in then["looks"])
    now = seen_through(TODAY, release, evening / "world", tmp_path / "now")
    assert_same_with_additions(then, now)


def full_copy(release, folder):
    release.run("config", "init", folder)


def deletes_and_adds(release, folder):
    def shipped(file, entry):
        return json.loads((release.root / f"config/{file}.json").read_text("utf-8"))[entry]

    write_overlay(
        folder,
        enemies={"crab": shipped("enemies", "rusher") | {"title": "Crab"}},
        lands={"bog": None, "skerry": shipped("lands", "bog") | {"enemies": {"crab": 2}}},
        tide={"pool": [land.replace("bog", "skerry") for land in shipped("tide", "pool")]},
        recipes={"gravel": {"output": "sand", "count": 3, "inputs": {"stone": 1}}},
        structures={"lantern": None, "lamp": shipped("structures", "lantern")},
        sparks={"wisp": None, "lure": shipped("sparks", "wisp")},
        frames={"harpooner": {"sparks": ["hook", "lure", None, None]}},
    )


@pytest.mark.parametrize("write", [full_copy, deletes_and_adds])
def test_an_overlay_passes_and_keeps_its_meaning(release, played_world, tmp_path, write):
    write(release, overlay := tmp_path / "overlay")
    assert release.json("config", "check", "--config", overlay)["ok"]
    assert TODAY.json("config", "check", "--config", overlay, statuses=[0, 1])["errors"] == []
    flags = ["--config", overlay, "--accept-config-change"]
    with TODAY.hosting("--world", shutil.copytree(played_world, tmp_path / "w"), *flags) as host:
        assert json.loads(release.python(PROGRAMS / "player.py", "look", host.link, "Ada"))["worn"]
    in_force = host.logged("host_started")[0]["config"]
    for path in overlay.glob("*.json"):
        written = json.loads(path.read_text("utf-8"))
        deleted = {key for key, value in written.items() if value is None}
        assert not deleted & in_force[path.stem].keys()
        kept = {key: written[key] for key in written.keys() - deleted - {"$schema"}}
        assert_same_with_additions(kept, in_force[path.stem])


def test_a_log_gives_the_same_rows(evening, tmp_path):
    def rows(path):
        with path.open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    TODAY.run("playtest", evening / "log.jsonl", "--out", tmp_path, "--report")
    then = {path.name: rows(path) for path in evening.glob("csvs/*.csv")}
    assert all(then[f"{table}.csv"] for table in ("sessions", "rtt", "ticks", "drops", "tide"))
    assert_same_with_additions(then, {name: rows(tmp_path / name) for name in then})
    assert (tmp_path / "report.html").exists()


def test_a_recording_opens_and_replays_until_a_changed_rule(release, evening, tmp_path):
    then = release.json("replay", evening / "evening.rec")
    now = TODAY.json("replay", evening / "evening.rec", "--out", tmp_path, statuses=[0, 1])
    assert now["ticks"] == then["ticks"] or now["diverged_at"] is not None
    names = {each["name"] for each in TODAY.json("world", "show", tmp_path)["players"]}
    assert names >= {"Ada", "Łukasz", "Bo"}
