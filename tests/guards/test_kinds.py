"""An archetype, attack style or mind is one module, and no other module asks which it has."""

import ast
import json
from pathlib import Path

import pytest

from driftlands.config_files import check_content
from driftlands.content.kinds import Kind, kinds_in
from driftlands.rules.archetypes import ARCHETYPES
from driftlands.rules.archetypes.base import Archetype
from driftlands.rules.enemies import hostiles_near
from driftlands.rules.kinds import KINDS
from driftlands.rules.minds.kinds import MINDS
from driftlands.world.outcomes import SwingLanded
from driftlands.world.rows import Phase
from tests.support.stage import Stage, content_with

ROOT = Path(__file__).parents[2]
TABLES = {"rules/archetypes/__init__.py", "rules/minds/styles/__init__.py"}


def decisions_by_name(source):
    """The lines that compare, match or look up the name of a kind."""

    def is_a_name(node):
        return getattr(node, "attr", getattr(node, "id", None)) in ("archetype", "style", "mind")

    def decides(node):
        match node:
            case ast.Compare(left, ops, others) if not isinstance(ops[0], ast.Is | ast.IsNot):
                return any(map(is_a_name, [left, *others]))
            case ast.Match(subject) | ast.Subscript(slice=subject):
                return is_a_name(subject)
            case ast.Call(ast.Attribute(attr="get"), [key, *_]):
                return is_a_name(key)

    return [getattr(node, "lineno", 0) for node in ast.walk(ast.parse(source)) if decides(node)]


def test_only_the_tables_decide_by_the_name_of_a_kind():
    found = {
        name: lines
        for package in ("driftlands", "actors", "transport")
        for path in (ROOT / package).rglob("*.py")
        if (name := path.relative_to(ROOT / package).as_posix()) not in TABLES
        and (lines := decisions_by_name(path.read_text(encoding="utf-8")))
    }
    assert found == {}


@pytest.mark.parametrize(
    "source",
    [
        'spark.archetype == "zone"',
        'attack.style in ("slam", "lob")',
        '"dummy" != enemy.mind',
        "COSTS[spark.archetype]",
        "COSTS.get(archetype)",
        'match spark.archetype:\n  case "cone": pass',
    ],
)
def test_the_guard_fires(source):
    assert decisions_by_name(source) == [1]


def test_a_module_joins_its_table_by_being_there(tmp_path, monkeypatch):
    (package := tmp_path / "tricks").mkdir()
    (package / "juggle.py").write_text(f"from {Kind.__module__} import Kind\nclass J(Kind): ...")
    monkeypatch.syspath_prepend(tmp_path)
    assert list(kinds_in("tricks", Kind)) == ["juggle"]
    (package / "tumble.py").write_text("")
    monkeypatch.syspath_prepend(tmp_path)  # which also empties the import system's listings
    with pytest.raises(TypeError, match="tumble must define one Kind"):
        kinds_in("tricks", Kind)


class Quake(Archetype):
    needs, reads, nearest = ("damage",), ("range",), "cone"

    def struck_at_once(self, world, cast):
        return [enemy for enemy, _, _ in hostiles_near(world, cast.origin, 100)]


def test_one_class_is_checked_played_and_shown_to_old_clients(monkeypatch):
    monkeypatch.setitem(ARCHETYPES, "quake", Quake)
    quake = {"title": "Quake", "description": "", "archetype": "quake", "colour": "#ffffff"}
    quake |= {"windup_s": 0, "cooldown_s": 1, "range": 1}
    (problem,) = check_content(overrides={"sparks": {"quake": quake}})[1]
    assert "quake.damage: is needed for a quake Spark" in str(problem)

    stage = Stage(content_with("gym", sparks={"quake": quake | {"damage": 1}}))
    sent = json.loads(stage.content.document)["sparks"]["quake"]
    assert (sent["archetype"], sent["true_archetype"]) == ("cone", "quake")
    ada = stage.join()
    assert ada.mirror.content.sparks["quake"].archetype == "quake"
    stage.answer(ada.socket(0, "quake"))
    stage.answer(ada.fire(0))
    hits = [event for event in ada.take_events() if isinstance(event.what, SwingLanded)]
    assert len(hits) == len(ada.mirror.enemies()) > 1


@pytest.mark.parametrize(("mind", "attacks"), [("hunter", True), ("dummy", False)])
def test_an_enemy_has_the_mind_that_it_names(mind, attacks):
    stage = Stage(content_with("gym", enemies={"husk": {"mind": mind}}))
    ada = stage.join()
    husk = next(enemy for enemy in ada.mirror.enemies() if enemy.kind == "husk")
    ada.body.place(*husk.position)
    phases = {stage.step() or ada.mirror.enemy(husk.id).phase for _ in range(50)}
    assert (Phase.TELEGRAPH in phases) == attacks


def test_each_enemy_has_one_default_mind():
    for enemy in content_with().enemies.values():
        assert sum(kind.is_default_for(enemy) for kind in MINDS.values()) == 1


@pytest.mark.parametrize(
    ("key", "overrides"),
    [
        ("archetype", {"sparks": {"beam": {"archetype": "sneeze"}}}),
        ("mind", {"enemies": {"husk": {"mind": "sneeze"}}}),
    ],
)
def test_an_unknown_kind_is_refused_with_the_choices(key, overrides):
    (problem,) = check_content(overrides=overrides)[1]
    assert f"{key}: must be one of {', '.join(KINDS[key])}, not 'sneeze'" in str(problem)
