"""Loot, from the kill to the bag. Nothing is lost or doubled on the way."""

from collections import Counter
from pathlib import Path

import pytest

from driftlands.client.bots import Bot
from driftlands.content.definitions import Drop
from driftlands.rules.spoils import roll
from driftlands.world.journal import Economy
from driftlands.world.outcomes import LootTaken, PickupHealed
from tests.support.scenes import Scene, pinned
from tests.support.stage import content_with

AWAY = (30, 8)


def field(loot=None, prey=1, pickups=None, **overlays):
    """A row of targets that die of one strike, and leave their loot just where they stood."""
    target = {"title": "Target", "look": "dummy", "colour": "#ffffff", "prefab": "prefabs/enemy"}
    target |= {"radius": 0.4, "hp": 1, "stagger_meter": 1, "speed": 0, "sight": 0, "attacks": []}
    rules = {"most": 8, "reach": 1, "scatter": 0, "settle_s": 0.4, "fade_s": 60} | (pickups or {})
    content = pinned(
        enemies={"target": target | {"loot": loot or {"sinew": {"count": 5}}}},
        combat={"pickups": rules},
        items={"sinew": {"stack": 50}, "balm": {"heals": 20}},
        omens={name: {"spoils": 1} for name in pinned().omens},
        **overlays,
    )
    scene = Scene(content, enemies=[("target", 40 + 6 * n, 0) for n in range(prey)])
    return scene, scene.join()


def kill(scene, client, number=0):
    """Returns where it died, which is out of the killer's reach."""
    at = (40.5 + 6 * number, 0.5)
    scene.put(client, at[0] - 2, 0.5)
    scene.until(lambda: not client.strike_cooldown_s)
    scene.accepted(client.strike(at=at))
    return at


def lying(client):
    return [(each.item, each.count) for each in client.mirror.pickups()]


def ledger(scene):
    return [(each.kind, each.item, each.count) for each in scene.logged(Economy)]


def test_anyone_takes_a_kills_spoils_by_walking_near_and_learns_their_recipes():
    scene, ada = field(recipes={"gut": {"output": "rope", "inputs": {"sinew": 2}}})
    at = kill(scene, ada)
    scene.wait(1)
    bo = scene.join("Bo")
    assert lying(ada) == lying(bo) == [("sinew", 5)]
    assert "gut" not in ada.mirror.known_recipes()
    scene.put(bo, *at)
    assert (bo.mirror.carried_counts(), scene.bag(ada), lying(ada)) == ({"sinew": 5}, {}, [])
    assert "gut" in ada.mirror.known_recipes()
    land = scene.view.lands[0].layout.template
    assert scene.logged(Economy) == [
        Economy(kind, who.player_id.hex(), "sinew", 5, land, land, "target")
        for kind, who in (("drop", ada), ("loot", bo))
    ]
    scene.assert_mirrors_the_host(ada)


def test_a_sparks_kill_leaves_spoils_after_its_caster_has_gone():
    scene, ada = field()
    scene.put(ada, 35, 0.5)
    scene.accepted(ada.fire(0, at=(40.5, 0.5)))
    scene.drop(ada)
    scene.until(lambda: scene.view.pickups)
    assert scene.logged(Economy)[0].player == ada.player_id.hex()


@pytest.mark.parametrize(
    ("bo_off", "bo_has", "ada_gains", "bo_gains"),
    [(0.2, 0, 0, 5), (0.8, 0, 5, 0), (0.2, 48, 3, 2), (0.5, 0, None, None)],
)
def test_two_who_reach_it_on_one_tick_get_it_once(bo_off, bo_has, ada_gains, bo_gains):
    scene, ada = field(player={"bag_slots": 1})
    bo = scene.join("Bo", at=AWAY)
    scene.give(bo, sinew=bo_has)
    x, y = kill(scene, ada)
    scene.wait(1)
    ada.body.place(x - 0.5, y)
    bo.body.place(x + bo_off, y)
    scene.wait(1)
    gains = scene.bag(ada)["sinew"], scene.bag(bo)["sinew"] - bo_has
    assert gains in ([(0, 5), (5, 0)] if ada_gains is None else [(ada_gains, bo_gains)])
    assert len({event.tick for event in scene.events(ada, LootTaken)}) == 1
    assert lying(ada) == []


def test_what_a_full_bag_cannot_hold_stays_until_there_is_room():
    scene, ada = field(player={"bag_slots": 2})
    scene.give(ada, sinew=48, stone=1)
    scene.put(ada, *kill(scene, ada))
    scene.wait(2)
    assert (scene.bag(ada), lying(ada)) == ({"sinew": 50, "stone": 1}, [("sinew", 3)])
    scene.accepted(ada.discard(ada.mirror.carried()[1]))
    scene.step()
    assert (scene.bag(ada), lying(ada)) == ({"sinew": 53}, [])
    assert [count for kind, _, count in ledger(scene) if kind == "loot"] == [2, 3]


def test_a_balm_heals_only_the_standing_wounded_and_no_more_is_used_than_needed():
    scene, ada = field({"balm": {"count": 3}})
    scene.put(ada, *kill(scene, ada))
    scene.wait(1)
    scene.wound(ada, 0)
    scene.wait(1)
    assert lying(ada) == [("balm", 3)]
    scene.wound(ada, 75)
    assert (scene.vitals(ada).hp, scene.bag(ada), lying(ada)) == (100, {}, [("balm", 1)])
    assert [each.hp for each in scene.heard(ada, PickupHealed)] == [25]


def test_pickups_are_bounded_and_fade_even_while_nobody_plays():
    scene, ada = field(prey=3, pickups={"most": 2})
    places = [kill(scene, ada, number) for number in range(3)]
    assert [each.position for each in ada.mirror.pickups()] == places[1:]
    scene.jump_to(scene.utc + 55)
    assert len(lying(ada)) == 2
    scene.jump_to(scene.utc + 5)
    assert lying(ada) == []
    assert Counter(ledger(scene)) == {("drop", "sinew", 5): 3, ("fade", "sinew", 5): 3}


def test_a_land_that_leaves_mid_fight_takes_what_lies_and_leaves_what_is_carried():
    scene, ada = field(prey=4, pickups={"fade_s": 86400})
    bo = scene.join("Bo", at=AWAY)
    scene.put(ada, *kill(scene, ada, 0))
    scene.wait(1)
    kill(scene, ada, 1)
    last_chance = kill(scene, ada, 2)
    scene.wait(1)
    scene.put(ada, 56.5, 0.5)
    swing = ada.strike(at=(58.5, 0.5))
    scene.step(5)
    bo.body.place(*last_chance)
    scene.close_land()
    assert not scene.answer(swing).accepted
    assert (scene.bag(ada), scene.bag(bo), lying(ada)) == ({"sinew": 5}, {"sinew": 5}, [])
    assert Counter(kind for kind, _, _ in ledger(scene)) == {"drop": 3, "loot": 2, "fade": 1}
    scene.assert_mirrors_the_host(ada)


def test_a_crash_keeps_what_was_taken_and_forgets_what_lay():
    scene, ada = field(prey=2)
    scene.put(ada, *kill(scene, ada, 0))
    scene.wait(1)
    kill(scene, ada, 1)
    scene.wait(2)
    scene.restart(saving=False)
    scene.rejoin(ada)
    assert (scene.bag(ada), lying(ada)) == ({"sinew": 5}, [])


def test_a_restart_does_not_roll_the_same_luck():
    scene, table, rolls = Scene(), {"sinew": Drop(extra=999)}, []
    for _ in range(4):
        scene.restart()
        scene.utc += 1
        scene.step(3)
        rolls.append((scene.view.tick, roll(scene.view, table, source=1)[0].count))
    ticks, counts = map(set, zip(*rolls, strict=True))
    assert (len(ticks), len(counts)) == (1, 4)


@pytest.mark.parametrize("richness", [0.5, 1, 1.5, 5])
def test_a_table_yields_its_average_times_the_richness(richness):
    view, table = Scene().view, {"sinew": Drop(0.4, 1, 2), "fang": Drop(0)}
    fallen = [stack for source in range(3000) for stack in roll(view, table, source, richness)]
    assert {stack.item for stack in fallen} == {"sinew"}
    assert sum(stack.count for stack in fallen) / 3000 == pytest.approx(0.8 * richness, rel=0.08)


def test_a_bot_collects_spoils():
    scene, ada = field()
    kill(scene, ada)
    scene.put(ada, 35, 4)
    scene.before_step.append(Bot(ada, seed=1).step)
    scene.until(lambda: scene.bag(ada)["sinew"] == 5, within_s=5)


def test_the_manual_quotes_the_shipped_numbers():
    content = content_with()
    manual = (Path(__file__).parents[2] / "docs/voyage.md").read_text(encoding="utf-8")
    last = content.player.combo[-1]
    facts = [
        f"deals {last.damage:g} times the damage and staggers {last.stagger:g} times",
        f"pause of {content.player.combo_pause_s:g} seconds",
        f"takes {content.combat.punish:g} times",
        f"fade after {content.combat.pickups.fade_s / 60:g} minutes",
        f"heals {content.items['balm'].heals} as",
    ]
    assert [fact for fact in facts if fact not in " ".join(manual.split())] == []
