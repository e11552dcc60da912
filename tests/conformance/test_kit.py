"""Every client is held to the files that `driftlands schema --vectors` writes."""

import json
from pathlib import Path

import jsonschema
import pytest

from driftlands.world.commands import StrikeResolve, Target
from tests.conformance.clients import Browser, CSharp, Python
from tests.support.processes import run_driftlands
from transport import codec, records
from transport.schema import FAMILIES


@pytest.fixture(scope="module")
def kit(tmp_path_factory):
    run = run_driftlands("schema", "--vectors", tmp_path_factory.mktemp("kit") / "new folder")
    assert run.returncode == 0, run.stderr
    paths = map(Path, json.loads(run.stdout)["files"])
    return {path.stem: json.loads(path.read_bytes()) for path in paths}


@pytest.fixture(params=[Python, pytest.param(Browser, marks=pytest.mark.browser), CSharp])
def client(request):
    return request.param(request)


def words_for(command):
    if isinstance(command, StrikeResolve):
        node = f" {command.node}" if command.node else ""
        return f"StrikeResolve {Target(command.target).name}{node}"
    return type(command).__name__


def commands_in(messages):
    sent = (each for data in messages for each in codec.decode_client_message(bytes.fromhex(data)))
    return [words_for(codec.decode_command(x)) for x in sent if isinstance(x, records.Submit)]


def in_order(rows):
    return {
        name: sorted(table, key=lambda row: next(iter(row.values())))
        for name, table in rows.items()
    }


def assert_follows(script, answers):
    checks = [step["expect"] for step in script["steps"] if "expect" in step]
    for number, (expect, seen) in enumerate(zip(checks, answers, strict=True)):
        for key, expected in expect.items():
            found = {"sent": commands_in, "rows": in_order}.get(key, lambda it: it)(seen[key])
            wanted = (
                pytest.approx(expected, abs=script["tolerance"])
                if script["tolerance"]
                else expected
            )
            assert found == wanted, f"{script['name']}: {key}, at check {number}"


def heard_in(script):
    messages = (bytes.fromhex(data) for step in script["steps"] for data in step["receive"])
    return [record for message in messages for record in codec.decode_host_message(message)]


def test_every_layout_is_read_and_written_as_its_golden_bytes(kit, client):
    samples = kit["records"]
    assert {(each["family"], each["kind"]) for each in samples} == {
        (family, kind) for family, layouts in FAMILIES.items() for kind in layouts
    }
    for sample, answer in zip(samples, client.records(kit["schema"], samples), strict=True):
        assert answer == {key: sample[key] for key in ("kind", "fields", "bytes")}, sample["name"]


@pytest.mark.parametrize("file", ["session", "movement"])
def test_every_script_is_followed(kit, client, file):
    for script, answers in zip(kit[file], client.play(kit[file]), strict=True):
        assert_follows(script, answers)


def test_the_tide_is_worked_out(kit, client):
    assert any(each["state"]["pending"] for each in kit["tide"])
    assert list(client.tide(kit["tide"])) == [each["expect"] for each in kit["tide"]]


def test_a_balancer_is_given_the_same_hint(kit, client):
    assert list(client.hints(list(kit["hints"]))) == list(kit["hints"].values())


def test_a_client_that_misses_one_message_fails_the_session(kit):
    (script,) = kit["session"]
    check = next(at for at, step in enumerate(script["steps"]) if "expect" in step)
    steps = [*script["steps"][:check], script["steps"][check] | {"receive": []}]
    (answers,) = Python(None).play([script | {"steps": steps}])
    with pytest.raises(AssertionError, match="rows, at check 0"):
        assert_follows(script | {"steps": steps}, answers)


def test_the_session_has_play_in_it(kit):
    heard = heard_in(*kit["session"])
    inner = [codec.decode_outcome(x) for x in heard if isinstance(x, records.OutcomeRecord)]
    inner += [row for x in heard if isinstance(x, records.State) for row in codec.decode_rows(x)]
    assert {type(each).__name__ for each in (*heard, *inner)} >= {
        *("Despawn", "Step", "Removed", "StructureRow", "ChestRow", "NoneType"),
        *("CarrySync", "HarvestResolved", "CraftCommitted", "SwingLanded"),
    }


def test_each_document_fits_its_json_schema_and_a_wrong_one_does_not(kit):
    chunks = [each for each in heard_in(*kit["session"]) if isinstance(each, records.Chunk)]
    for kind in records.DocumentKind:
        own = [chunk for chunk in chunks if chunk.document == kind]
        document = json.loads(b"".join(chunk.data for chunk in own[: own[0].count]))
        validator = jsonschema.Draft202012Validator(kit["schema"]["documents"][kind.name])
        validator.validate(document | {"a_later_key": 1})
        assert not validator.is_valid(document | {next(iter(document)): []})


def test_a_folder_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "file").touch()
    run = run_driftlands("schema", "--vectors", tmp_path / "file/kit")
    assert run.returncode != 0
    assert "cannot be written to" in run.stderr and "Traceback" not in run.stderr
