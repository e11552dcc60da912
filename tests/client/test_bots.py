"""Bots play the shipped game from nothing, on a fast clock."""

from collections import Counter

import pytest

from driftlands.client.bots import Bot
from driftlands.rules.inventory import set_bag
from driftlands.tide import Tide, new_state
from driftlands.world.entries import Stack, Vitals
from driftlands.world.outcomes import SparkFired
from driftlands.world.rows import Life
from tests.support.stage import START_UTC, Stage, content_with

# Durations are in seconds, so the game is the same at the lowest tick rate, for less CPU.
COARSE = {"tick_rate": 20}


class Crew:
    def __init__(self, content, count, seed=1, **link):
        self.stage = Stage(content, seed=seed)
        self.clients = [self.stage.join(f"Bot {n + 1}", **link) for n in range(count)]
        self.mirror = self.clients[0].mirror
        self.stage.before_step += [Bot(c, seed + n).step for n, c in enumerate(self.clients)]
        self.outcomes, self.sparks = Counter(), set()

    def play_until(self, condition, minutes):
        for _ in range(round(minutes * 60)):
            self.stage.wait(1)
            for event in self.clients[0].take_events():
                self.outcomes[type(event.what).__name__] += 1
                if isinstance(event.what, SparkFired):
                    self.sparks.add(self.stage.content.index.sparks[event.what.spark])
            if condition():
                return
        pytest.fail(f"not so after {minutes} minutes: {self.built()}, {self.outcomes}")

    def built(self):
        kinds = self.stage.content.structures
        return Counter(kinds[each.kind].kind for each in self.mirror.structures())

    def tiers(self, slot):
        """Of each bot's gear in that slot."""
        items, worn = self.stage.content.items, [p.worn.get(slot) for p in self.mirror.players()]
        return [items[piece.item].gear.tier if piece else 0 for piece in worn]


def seed_with_only(content, template):
    """A seed whose new world starts with that land docked, and no other."""
    for seed in range(1000):
        tide = Tide(seed, content.tide, new_state(content.tide, START_UTC))
        if [each.template for each in tide.evaluate(START_UTC).sockets if each.docked] == [
            template
        ]:
            return seed
    raise AssertionError(f"no world starts with {template} alone")


def test_bots_go_from_an_empty_world_to_second_tier_gear_and_a_base():
    crew = Crew(content_with("playtest", netcode=COARSE), 3, seed=2)
    deeds = {
        "GearHoned",
        "StructureDemolished",
        "PlayerDashed",
        "MapMarked",
        "Said",
    }
    crew.play_until(
        lambda: (
            crew.tiers("tool") == [2, 2, 2]
            and 2 in crew.tiers("weapon")
            and set(crew.built()) >= {"chest", "station", "wall", "floor", "door", "lantern"}
            and deeds <= set(crew.outcomes)
        ),
        minutes=60,
    )
    assert crew.outcomes["CommandRejected"] < crew.outcomes["CommandAccepted"] / 10
    crew.stage.assert_mirrors_the_host(crew.clients[0])


def test_a_bot_revives_a_friend():
    crew = Crew(content_with(netcode=COARSE), 2)
    with crew.stage.arranging() as world:
        bled_out = world.tick + world.ticks(world.content.player.bleed_out_s)
        world.put(Vitals(crew.clients[0].player_id.hex(), 0, Life.DOWNED, bled_out))
    crew.play_until(lambda: crew.outcomes["PlayerRevived"], minutes=0.25)


@pytest.mark.parametrize("template", content_with().tide.pool)
def test_every_template_alone_gives_a_first_tool_chest_and_station(template):
    content = content_with(netcode=COARSE)
    crew = Crew(content, 1, seed_with_only(content, template))
    crew.play_until(
        lambda: crew.tiers("tool") == [1] and {"chest", "station"} <= set(crew.built()), minutes=15
    )
    assert [layout.template for layout in crew.mirror.layouts.values()] == [template]


@pytest.mark.parametrize("seed", range(8))
def test_any_half_minute_has_both_harvests_and_hits(seed):
    crew = Crew(content_with("playtest"), 3, seed, rtt_ms=180, jitter_ms=30)
    crew.play_until(lambda: {"HarvestResolved", "SwingLanded"} <= set(crew.outcomes), minutes=0.5)


def test_in_the_gym_they_use_every_spark_and_frame():
    crew = Crew(content_with("gym"), 3)
    crew.play_until(lambda: crew.sparks == set(crew.stage.content.sparks), minutes=1)
    open_frames = {name for name, frame in crew.stage.content.frames.items() if not frame.lenses}
    assert {player.frame for player in crew.mirror.players()} == open_frames


def test_a_bot_with_a_bag_full_of_junk_digs_itself_out():
    crew = Crew(content_with(netcode=COARSE), 1)
    with crew.stage.arranging() as world:
        (player,) = world.players.values()
        set_bag(world, player, (Stack("sand", 40),) * world.content.player.bag_slots)
    crew.play_until(lambda: crew.tiers("tool") == [1], minutes=5)


def test_bots_play_on_after_a_restart():
    crew = Crew(content_with(netcode=COARSE), 2)
    crew.play_until(lambda: crew.outcomes["HarvestResolved"], minutes=1)
    crew.stage.restart()
    for client in crew.clients:
        crew.stage.rejoin(client)
    crew.play_until(lambda: crew.tiers("tool") == [1, 1], minutes=5)


def test_the_same_seeds_give_the_same_play():
    def journal(bot_seed):
        stage = Stage(content_with("playtest", netcode=COARSE))
        stage.before_step.append(Bot(stage.join(), bot_seed).step)
        stage.wait(40)
        return stage.wires[0].received

    assert journal(1) == journal(1) != journal(2)
