"""Only the commit channel writes the world, in a drain that never waits and never half-applies."""

import ast
from functools import cache
from pathlib import Path

import pytest
from msgspec.structs import replace

from driftlands.rules import commands
from driftlands.world.commands import Discard
from driftlands.world.entries import LearnedRecipe
from driftlands.world.outcomes import PlayerDashed
from driftlands.world.reasons import Reason, Refused
from driftlands.world.tables import WrittenOutsideDrain
from tests.support.scenes import Scene

ROOT = Path(__file__).parents[2]
IN_THE_DRAIN = ("driftlands/rules/", "driftlands/world/")
WRITERS = (*IN_THE_DRAIN, "driftlands/save/reader.py", "actors/commit_channel.py")
THINKERS = "driftlands/rules/minds/"  # these run in the combat actor
WAITING = ast.Await | ast.AsyncFunctionDef | ast.AsyncFor | ast.AsyncWith


@cache
def sources():
    return {
        path.relative_to(ROOT).as_posix(): ast.parse(path.read_text(encoding="utf-8"))
        for package in ("driftlands", "actors", "transport")
        for path in (ROOT / package).rglob("*.py")
    }


def names_in(tree):
    """Every name that is imported, and every attribute that is read, but not from `self`."""
    for node in ast.walk(tree):
        if isinstance(node, ast.alias):
            yield node.name
        elif isinstance(node, ast.Attribute) and getattr(node.value, "id", "") != "self":
            yield node.attr


def holders_of_a_world(trees):
    return [
        path
        for path, tree in trees.items()
        if (path.startswith(THINKERS) or not path.startswith(WRITERS))
        and {"World", "build_world", "_world", "_tables"}.intersection(names_in(tree))
    ]


def waits_in_the_drain(trees):
    """Rules never wait, and neither does a function that calls `drain`."""

    def calls_drain(function):
        called = (node.func for node in ast.walk(function) if isinstance(node, ast.Call))
        return any(getattr(each, "id", getattr(each, "attr", "")) == "drain" for each in called)

    def waits(tree, ways=WAITING):
        return any(isinstance(node, ways) for node in ast.walk(tree))

    return [
        path
        for path, tree in trees.items()
        if (path.startswith(IN_THE_DRAIN) and waits(tree))
        or any(
            calls_drain(node) and waits(node, WAITING | ast.Yield | ast.YieldFrom)
            for node in ast.walk(tree)
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
        )
    ]


def planted(path, old, new):
    text = ast.unparse(sources()[path])
    assert old in text
    return {path: ast.parse(text.replace(old, new, 1))}


def test_nothing_waits_in_the_drain():
    assert waits_in_the_drain(sources()) == []


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        ("driftlands/rules/drain.py", "commands.resolve_due()", "await commands.resolve_due()"),
        ("driftlands/rules/crafting.py", "def craft(", "async def craft("),
        ("actors/commit_channel.py", "def step(", "async def step("),
        ("actors/commit_channel.py", "changes = world.end()", "changes = yield world.end()"),
    ],
)
def test_a_planted_wait_is_caught(path, old, new):
    assert waits_in_the_drain(planted(path, old, new)) == [path]


def test_only_the_commit_channel_and_its_rules_can_hold_a_writable_world():
    assert holders_of_a_world(sources()) == []


@pytest.mark.parametrize(
    ("path", "line"),
    [
        ("actors/combat_state.py", "from driftlands.world.tables import World as Tables"),
        ("actors/supervisor.py", "actors.commit._world.put(entry)"),
        ("driftlands/host/opening.py", "reader.build_world(saved, content)"),
        ("driftlands/rules/minds/mind.py", "from driftlands.world.tables import World"),
    ],
)
def test_a_planted_holder_is_caught(path, line):
    assert holders_of_a_world({path: ast.parse(line)}) == [path]


@pytest.mark.parametrize(
    "write",
    [
        lambda world: world.put(LearnedRecipe("cake")),
        lambda world: world.update(world.lands[0], socket=0),
        lambda world: world.drop(world.lands[0]),
        lambda world: world.set(replace(world.counters, next_gear=9)),
        lambda world: world.edit_ground(),
        lambda world: world.take_network_ids(1),
        lambda world: world.tell(PlayerDashed()),
    ],
)
def test_the_world_is_sealed_between_drains(write):
    scene = Scene()
    with scene.arranging() as world:
        pass
    with pytest.raises(WrittenOutsideDrain):
        write(world)
    assert ("cake" in world.recipes, 0 in world.lands, world.counters.next_gear) == (False, True, 1)


@pytest.mark.parametrize(
    "write",
    [
        "view.put(None)",
        "view.recipes['cake'] = None",
        "del view.lands[0]",
        "view.table(type(view.lands[0])).clear()",
        "view.lands[0].stage = 3",
        "view.counters.next_gear = 9",
        "view.tick = 9",
        "view.ground.undock(0)",
        "view.content.items['cake'] = None",
    ],
)
def test_the_view_that_other_actors_get_has_no_way_to_write(write):
    with pytest.raises((TypeError, AttributeError)):
        exec(write, {"view": Scene().view})


def test_a_rule_that_refuses_after_a_write_stops_the_world(monkeypatch):
    def careless(world, intent, command):
        world.put(LearnedRecipe("cake"))
        raise Refused(Reason.Invalid)

    monkeypatch.setitem(commands.RULES, Discard, careless)
    scene = Scene()
    scene.join().discard("stone")
    with pytest.raises(commands.HalfApplied, match="Discard"):
        scene.step()
