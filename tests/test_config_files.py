import json
import re

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from driftlands.config_files import MAX_FILE_BYTES, SHIPPED_DIR, check_content, load_content
from driftlands.config_schemas import overlay_schema
from driftlands.errors import UserError

SHIPPED = load_content()


def errors(folder, **files):
    for stem, data in files.items():
        (folder / f"{stem}.json").write_bytes(data if isinstance(data, bytes) else data.encode())
    with pytest.raises(UserError) as caught:
        load_content(config_dir=folder)
    return [line.strip() for line in str(caught.value).splitlines()[1:]]


def test_each_layer_overrides_those_before_it(tmp_path):
    (tmp_path / "tide.json").write_text('{"gap_s": 100, "preload_lead_s": 5}')
    tide = load_content("playtest", tmp_path, overrides={"tide": {"preload_lead_s": 6}}).tide
    assert (tide.sockets, tide.window_s, tide.gap_s, tide.preload_lead_s) == (2, 440, 100, 6)


def test_objects_merge_null_deletes_and_lists_are_replaced():
    content = load_content(
        overrides={
            "enemies": {"dummy": None, "husk": {"attacks": ()}},
            "nodes": {"coral_fan": {"regrow_s": None}},
        }
    )
    assert "dummy" not in content.index.enemies
    assert content.enemies["husk"].attacks == ()
    assert content.enemies["husk"].hp == SHIPPED.enemies["husk"].hp
    assert content.nodes["coral_fan"].regrow_s is None


def test_a_list_can_be_edited_without_repeating_it():
    boss = "leviathan"
    _, second, *rest = SHIPPED.enemies[boss].attacks
    edits = {
        "lands": {"fen": json.loads(SHIPPED.resolved)["lands"]["bog"]},
        "tide": {"pool": {"add": ["fen"], "remove": "Bog"}},
        "enemies": {boss: {"attacks": {"0": None, "1": {"damage": 1}}}},
        "frames": {"harpooner": {"sparks": {"0": None, "add": [None]}}},
    }
    content = load_content(overrides=edits)
    assert content.tide.pool == (*(name for name in SHIPPED.tide.pool if name != "bog"), "fen")
    assert content.enemies[boss].attacks == (replace(second, damage=1), *rest)
    assert content.frames["harpooner"].sparks == (*SHIPPED.frames["harpooner"].sparks[1:], None)
    for stem, edit in edits.items():
        jsonschema.validate(edit, overlay_schema(stem))


@pytest.mark.parametrize(
    ("stem", "text", "expected"),
    [
        ("tide", '{"pool": {"remove": ["bogg"]}}', "pool: has no 'bogg' to remove; did you mean"),
        ("tide", '{"pool": {"append": ["bog"]}}', "takes add, remove, or a place from 0 to 7"),
        ("tide", '{"pool": {"add": ["bog"]}}', "pool: names 'bog' 2 times"),
        ("enemies", '{"husk": {"attacks": {"5": {}}}}', "husk.attacks: is a list, so it takes"),
        ("enemies", '{"husk": {"attacks": {"0": {"damage": -1}}}}', "husk.attacks[0].damage: must"),
    ],
)
def test_a_bad_edit_of_a_list_is_blamed_on_its_own_file(tmp_path, stem, text, expected):
    (line,) = errors(tmp_path, **{stem: text})
    assert line.startswith(str(tmp_path))
    assert expected in line


def test_a_fault_under_a_key_in_capitals_is_blamed_on_its_own_file(tmp_path):
    (line,) = errors(tmp_path, enemies='{"Rusher": {"HP": "80"}}')
    assert line.startswith(f"{tmp_path / 'enemies.json'}: rusher.hp: must be")


def test_an_overlay_typed_by_hand_means_what_a_clean_one_does(tmp_path):
    (tmp_path / "enemies.json").write_text(
        """// Tougher, for Tuesday
        {"Husk": {"HP": 7, /* was more */ "look": "Rusher", "title": "Husk // the \\"Elder\\",}",
                  "attacks": {"0": {"style": "LOB",},},},}"""
    )
    husk = {"hp": 7, "look": "rusher", "title": 'Husk // the "Elder",}'}
    clean = load_content(
        overrides={"enemies": {"husk": husk | {"attacks": {"0": {"style": "lob"}}}}}
    )
    assert load_content(config_dir=tmp_path).resolved == clean.resolved != SHIPPED.resolved


def test_mappings_are_read_only_and_sorted():
    for mapping in (
        SHIPPED.items,
        SHIPPED.prefab_nodes,
        SHIPPED.lands["bog"].nodes,
        SHIPPED.gear.tiers[0].baseline,
    ):
        assert list(mapping) == sorted(mapping)
        with pytest.raises(TypeError):
            mapping["new"] = 1


def test_files_as_windows_saves_them_load_the_same(tmp_path):
    for path in SHIPPED_DIR.glob("*.json"):
        text = re.sub(r'(": \d+)([,}\n])', r"\1.0\2", path.read_text(encoding="utf-8"))
        (tmp_path / path.name).write_text(text, encoding="utf-8-sig", newline="\r\n")
    for litter in ("._tide.json", "tide.json~", "notes.txt"):
        (tmp_path / litter).write_bytes(b"\0")
    content = load_content(config_dir=tmp_path)
    assert (content.document, content.resolved) == (SHIPPED.document, SHIPPED.resolved)


BAD_FILES = {
    "UTF-16": ("{}".encode("utf-16"), "line 1: is not UTF-8"),
    "UTF-16 without a BOM": ("{}".encode("utf-16-le"), "is not UTF-8"),
    "ANSI": ('{\n"prefab": "é"}'.encode("cp1252"), "line 2: is not UTF-8"),
    "missing comma": ('{\n"a": 1\n"b": 2}', "line 2, column 7: is not valid JSON (Missing comma"),
    "after comments": ("{ /* one\ntwo */\n// three\nfour}", "line 4, column 1: is not valid"),
    "repeated in another case": ('{"radius": 0.2, "Radius": 0.3}', "radius: is given more"),
    "empty": ("", "is empty"),
    "a list": ("[]", "must hold one object"),
    "repeated key": ('{"strike": {"damage": 1, "damage": 2}}', "strike.damage: is given more"),
    "NaN": ('{"use_range": NaN}', "use_range: must be a finite number"),
    "overflow": ('{"bag_slots": 1' + "0" * 5000 + "}", "bag_slots: must be a finite number"),
    "deep": ('{"a":' * 50 + "1" + "}" * 50, "is nested more than"),
    "very deep": ("[" * 200_000, "is nested more than"),
    "huge": (" " * (MAX_FILE_BYTES + 1), "is larger than"),
    "misspelt": ('{"bag_slot": 5}', "bag_slot: is not a known key; did you mean 'bag_slots'?"),
    "fraction": ('{"bag_slots": 5.5}', "bag_slots: must be a whole number, not 5.5"),
    "quoted": ('{"bag_slots": "5"}', "bag_slots: must be a whole number, not '5'"),
    "out of range": ('{"bag_slots": 15}', "bag_slots: must be a whole number <= 14, not 15"),
    "deleted": ('{"bag_slots": null}', "bag_slots: is missing"),
    "terminal codes": ('{"\\u001b[2J": 1}', "\\x1b[2J: is not a known key"),
}


@pytest.mark.parametrize("case", BAD_FILES)
def test_a_bad_file_is_named_with_the_place_and_cause(tmp_path, case):
    data, expected = BAD_FILES[case]
    (line,) = errors(tmp_path, player=data)
    assert line.startswith(f"{tmp_path / 'player.json'}: ")
    assert expected in line


def test_every_error_is_named_at_once(tmp_path):
    lines = errors(
        tmp_path,
        tide="{,}",
        enemies='{"husk": {"hp": 0, "look": "crab", "colour": "red"}, "dumy": null}',
        home='{"origin": [1], "respawn": [true, "x"]}',
        items='{"stone": {"title": "\\ud800", "colour": "#123456\\n"}, "Big": 1}',
        nodes='{"reeds": {"item": "fiber"}}',
        recipe="{}",
    )
    expected = [
        "recipe.json: is not a config file's name; did you mean 'recipes.json'?",
        "tide.json: line 1",
        "origin: must list 2 values",
        "respawn[0]",
        "respawn[1]",
        "stone.title: holds half",
        "stone.colour: must be a colour",
        "Big: must be up to 32 lower-case",
        "Big: must be an object",
        "husk.look: must be one of rusher",
        "husk.colour: must be a colour",
        "husk.hp",
        "dumy: is not there to delete; did you mean 'dummy'?",
        "reeds.item: 'fiber' is not in items.json; did you mean 'fibre'?",
    ]
    for line, text in zip(lines, expected, strict=True):
        assert text in line


@pytest.mark.parametrize("name", ["Tide.json", "tide.JSON", "tide.json.txt"])
def test_a_misnamed_file_is_not_silently_ignored(tmp_path, name):
    (tmp_path / name).write_text("{}")
    assert "did you mean 'tide.json'?" in errors(tmp_path)[0]


def test_unknown_sources_are_named(tmp_path):
    with pytest.raises(UserError, match=r"no profile '\.\.'. Choose gym or playtest"):
        load_content("..")
    with pytest.raises(UserError, match="absent"):
        load_content(config_dir=tmp_path / "absent")
    with pytest.raises(UserError, match=r"tides\.json \(overrides\)"):
        load_content(overrides={"tides": {}})
    (tmp_path / "tide.json").mkdir()
    assert "cannot be read" in errors(tmp_path)[0]


VALUES = st.sampled_from(
    [None, True, -1, 0, 0.5, 3, 400, 1e300, "", "stone", [], [[]], {}, {"a": 1}]
)


@given(st.data())
def test_any_one_value_is_either_accepted_or_reported(data):
    tree = node = json.loads(SHIPPED.resolved)
    stem = key = data.draw(st.sampled_from(list(tree)))
    while isinstance(node[key], dict | list) and node[key] and data.draw(st.integers(0, 5)) < 5:
        node = node[key]
        key = data.draw(st.sampled_from(list(node) if isinstance(node, dict) else range(len(node))))
    node[key] = data.draw(VALUES)
    content, problems = check_content(overrides={stem: tree[stem]})
    assert (content is None) == any(not problem.is_warning for problem in problems)
