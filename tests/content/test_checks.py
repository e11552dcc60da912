import json

import pytest

from driftlands.config_files import check_content, load_content
from driftlands.content.checks import limits, references
from driftlands.world.outcomes import CarrySync, ItemsLost
from transport.codec import COMMANDS, OUTCOMES, layout_of

SHIPPED = json.loads(load_content().resolved)
HOME, SOCKET = SHIPPED["home"], SHIPPED["home"]["sockets"][0]
LUNGE = SHIPPED["enemies"]["rusher"]["attacks"][0]
LABELLED = {"labels": ["networked-prefabs"]}


def setting(path, value):
    for key in reversed(path.split(".")):
        value = {key: value}
    return value


def socket_with(**keys):
    return [{**SOCKET, **keys}, *HOME["sockets"][1:]]


ERRORS = [
    ("player.default_frame", "harponer", "default_frame: 'harponer' is not in frames.json; did"),
    ("player.prefab", "prefabs/x", "prefab: 'prefabs/x' is not a spawnable prefab"),
    ("items.rope", None, "recipes.json: rope.output: 'rope' is not in items.json"),
    ("nodes.reeds", None, "lands.json: bog.nodes.reeds: 'reeds' is not in nodes.json"),
    ("enemies.husk", None, "bog.enemies.husk: 'husk' is not in"),
    ("sparks.wisp", None, "frames.json: harpooner.sparks[1]: 'wisp' is not in"),
    ("lands.bog", None, "tide.json: pool: names 'bog'"),
    ("tide.window_s", 0, "window_s: must be from 1"),
    ("recipes.glass", None, "beacon.cost.glass: can never be had: no land has a node or enemy"),
    ("recipes.plank.inputs.plank", 1, "plank.inputs.plank: can never be had: every recipe"),
    ("structures.forge.cost.iron_ingot", 1, "glass.station_tier: no station of at least tier 2"),
    ("structures.workbench.tier", 3, "copper_ingot.station_tier: no station of exactly tier 1"),
    ("structures.wall.cost.stone_pick", 1, "wall.cost.stone_pick: is gear"),
    ("recipes.stone_pick.count", 2, "stone_pick.count: must be 1"),
    ("lands.bog.nodes.reeds", None, "bog.nodes: yield 0 fibre"),
    ("lands.bog.nodes.reeds", 400, "bog.nodes: only"),
    ("lands.grove.rock", 1, "grove.nodes: only"),
    ("combat.landing_safe_radius", 50, "bog.enemies: only 0 of 9"),
    ("sparks.hook.prefab", "prefabs/zone", "hook.prefab: must be 'prefabs/projectile'"),
    ("sparks.hook.leash", None, "hook.leash: is needed for a Spark that reels"),
    ("sparks.brine.period_s", 0, "brine.period_s: is needed for a zone Spark"),
    ("sparks.beam.windup_s", 1.1, "beam.windup_s: is 55 ticks"),
    ("player.strike.windup_s", 2, "strike.windup_s: is 100 ticks"),
    ("structures.chest.slots", None, "chest.slots: is needed for a chest"),
    ("structures.wall.tier", 1, "wall.tier: is only for a station"),
    ("items.stone_pick.gear.tier", 4, "stone_pick.gear.tier: is past the 3 tiers"),
    ("items.stone_pick.stack", 5, "stone_pick.stack: must be 1"),
    ("items.stone_pick.raw", True, "stone_pick.raw: must be false"),
    ("gear.tiers", [{"baseline": {}, "traits": 0, "hone_cost": {}}], "no baseline for a tool"),
    ("nodes.reeds.item", "stone_pick", "reeds.item: 'stone_pick' is gear"),
    ("netcode.max_command_payload_bytes", 16, "max_command_payload_bytes: must be at least"),
    ("netcode.max_outcome_payload_bytes", 90, "must be at least 91"),
    ("client.min_buffer_ms", 999, "min_buffer_ms: must be at most max_buffer_ms"),
    ("home.terrain", [*HOME["terrain"], "~"], "terrain[23]: has 1 cells"),
    ("home.terrain", [*HOME["terrain"], "?" * 27], "terrain[23]: has '?'"),
    ("home.terrain", [], "respawn: is not on"),
    ("home.origin", [120, 0], "world_half_extent: is too small"),
    ("home.placeable", [[5, 5], [0, 0]], "placeable: must go from"),
    ("home.world_half_extent", 40, "the edge of the world"),
    ("home.sockets", [SOCKET], "sockets: is more than the 1 in home.json"),
    ("home.sockets", [SOCKET, SOCKET], "sockets[1]: a land of the pool's greatest length (44)"),
    ("home.sockets", socket_with(facing="west"), "would run into home"),
    ("home.sockets", socket_with(deposit=[30, 0]), "sockets[0].deposit: is not on home"),
    ("home.sockets", socket_with(position=[17, 0]), "sockets[0].position: must be beside home"),
    ("home.sockets", socket_with(landing=[5, 0]), "sockets[0].landing: must be out at sea"),
    ("prefabs.format_version", 2, "has format 2"),
]
WARNINGS = [
    ("tide.gap_s", 158_402, "window_s: is shorter than"),
    ("lands.bog.nodes.reeds", 1, "yield 8 fibre, and a first tool, chest and station need 40, so"),
    ("tide.pool", ["bog", "cinder", "fjord", "grove", "hollow"], "leads to coral,"),
    ("structures.chest", None, "has no chest that can be made by hand"),
    ("enemies.rusher.attacks", [{**LUNGE, "telegraph_s": 0.3}], "attacks[0].telegraph_s"),
    ("sparks.blink.damage", 5, "blink.damage: does nothing"),
    ("items.iron_pick.gear.power", 0.1, "wear would improve it"),
    ("items.coral.raw", False, "coral_fan.item: 'coral' is gathered"),
    ("combat.landing_safe_radius", 0, "landing_safe_radius: is under"),
    ("netcode.heartbeat_ms", 30_000, "heartbeat_ms: is not below"),
    ("netcode.max_records_per_s", 50, "will count as a flood"),
    ("prefabs.entries.song", LABELLED, "entries.song: has no root"),
]


def report(overrides):
    content, problems = check_content(overrides=overrides)
    return content, "\n".join(map(str, problems))


@pytest.mark.parametrize(("path", "value", "expected"), ERRORS, ids=[row[0] for row in ERRORS])
def test_a_mistake_is_an_error_that_names_its_key(path, value, expected):
    content, text = report(setting(path, value))
    assert expected in text
    assert content is None


@pytest.mark.parametrize(("path", "value", "expected"), WARNINGS, ids=[row[0] for row in WARNINGS])
def test_a_doubtful_value_is_only_a_warning(path, value, expected):
    content, text = report(setting(path, value))
    assert expected in text
    assert content is not None


def test_a_faulty_entry_neither_hides_other_errors_nor_echoes():
    overrides = {"items": {"stone": {"stack": 0}}, "nodes": {"reeds": {"item": "fiber"}}}
    _, problems = check_content(overrides=overrides)
    assert [problem.key for problem in problems] == ["stone.stack", "reeds.item"]


def test_a_wrong_value_or_key_does_not_hide_a_mistake_beside_it():
    overrides = {"nodes": {"reeds": {"swings": 0, "item": "x"}}, "tide": {"gap": 1, "sockets": 0}}
    _, problems = check_content(overrides=overrides)
    assert {each.key for each in problems} == {"reeds.swings", "reeds.item", "gap", "sockets"}


def test_first_costs_may_be_refined_by_hand():
    _, text = report(setting("structures.chest.cost", {"rope": 40, "fibre": None}))
    assert "a first tool, chest and station need 154" in text


def test_all_eight_sockets_can_be_used():
    lands = {f"copy{number}": SHIPPED["lands"]["ruins"] for number in range(9)}
    tide = {"sockets": 8, "pool": [*SHIPPED["lands"], *lands]}
    assert check_content(overrides={"lands": lands, "tide": tide})[1] == []


def test_content_too_big_for_the_wire_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_CHUNKS", 2)
    assert "snapshot_chunk_bytes: is too small" in report({})[1]
    monkeypatch.setattr(references, "UNKNOWN", 20)
    assert "entries, and the wire can number only 20" in report({})[1]


def test_the_sizes_that_the_checks_assume_are_the_codecs():
    bags = layout_of(CarrySync), layout_of(ItemsLost)
    others = [each for each in OUTCOMES.values() if each not in bags]
    assert max(each.max_size for each in COMMANDS.values()) == limits.LARGEST_COMMAND_BYTES
    assert max(each.max_size for each in others) == limits.LARGEST_OUTCOME_BYTES
    assert {bag.max_size for bag in bags} == {1 + 14 * limits.BAG_SLOT_BYTES}
