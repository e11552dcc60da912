import json

import pytest
from click.testing import CliRunner
from jsonschema import Draft202012Validator

from driftlands.cli.main import main
from driftlands.config_files import load_content


def run(*arguments):
    return CliRunner().invoke(main, ["config", *map(str, arguments)])


@pytest.fixture
def copy(tmp_path):
    assert run("init", tmp_path / "mine").exit_code == 0
    return tmp_path / "mine"


def test_check_prints_warnings_and_prefabs_and_passes(tmp_path):
    (tmp_path / "prefabs.json").write_text('{"entries": {"x": {"labels": ["networked-prefabs"]}}}')
    result = run("check", "--profile", "playtest", "--config", tmp_path)
    assert result.exit_code == 0
    assert "5fb3c388  1  prefabs/player" in result.stdout
    assert "entries.x: has no root" in result.stderr


def test_check_fails_with_every_error_in_words_or_json(tmp_path):
    path = tmp_path / "player.json"
    path.write_text('{"bag_slots": 0, "\\ud800": 1}')
    words, data = run("check", "--config", tmp_path), run("check", "--config", tmp_path, "--json")
    assert (words.exit_code, data.exit_code) == (1, 1)
    assert "The config has 2 errors" in words.stderr
    report = json.loads(data.stdout)
    assert report["ok"] is False
    assert [(each["file"], each["key"]) for each in report["errors"]] == [
        (str(path), "bag_slots"),
        (str(path), "\\ud800"),
    ]


def test_a_fresh_copy_changes_nothing(copy):
    report = json.loads(run("check", "--config", copy, "--json").stdout)
    assert (report["ok"], report["warnings"]) == (True, [])
    assert report["data_hash"] == load_content().data_hash


def test_init_keeps_what_is_there_and_restores_what_is_not(copy):
    (copy / "tide.json").write_text("mine")
    (copy / "items.json").unlink()
    assert run("init", copy).exit_code == 0
    assert (copy / "tide.json").read_text() == "mine"
    assert (copy / "items.json").exists()


def test_init_says_when_it_cannot_write(tmp_path):
    (tmp_path / "file").touch()
    result = run("init", tmp_path / "file" / "inside")
    assert result.exit_code == 1
    assert "Cannot write in" in result.stderr


def test_the_schemas_accept_the_copy_and_overlays_and_refuse_mistakes(copy):
    validators = {}
    for path in copy.glob("*.json"):
        value = json.loads(path.read_text())
        schema = json.loads((copy / value["$schema"]).read_text())
        Draft202012Validator.check_schema(schema)
        validators[path.stem] = Draft202012Validator(schema)
        validators[path.stem].validate(value)
    enemies = validators["enemies"]
    assert enemies.is_valid({"husk": {"hp": 5}, "dummy": None})
    assert not enemies.is_valid({"husk": {"hp": 0}})
    assert not enemies.is_valid({"husk": {"health": 5}})
    assert validators["lands"].is_valid({"bog": {"enemies": {"husk": None}}})
