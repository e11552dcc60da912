import math
from collections import Counter
from itertools import combinations
from statistics import mean

import msgspec
import pytest
from msgspec.structs import replace

from driftlands.config_files import load_content
from driftlands.content.fnv import fnv1a_32
from driftlands.content.layout import build_layout, finish, layout
from driftlands.content.shapes import SHAPES
from driftlands.content.terrain import WALKABLE, dry_cells, node_socket
from driftlands.tide import Docking, hash64

CONTENT = load_content()
GYM = load_content("gym")
HOME = dict(dry_cells(*CONTENT.home.origin, CONTENT.home.terrain))
SQUARE = (0, 0), (1, 0), (0, 1), (1, 1)


def dock(template, socket=0, seed=0, content=CONTENT):
    return finish(build_layout(content, Docking(0, socket, 3, template, hash64(seed))))


def cells_of(land):
    return dict(dry_cells(land.x, land.y, land.terrain))


def walk_from_home(land):
    """Steps to each cell for a body two cells wide, worked out without the generator's code."""
    ground = {cell for cell, letter in (cells_of(land) | HOME).items() if letter in WALKABLE}
    fits = {(x, y) for x, y in ground if all((x + i, y + j) in ground for i, j in SQUARE)}
    queue, steps = [((0, 0), 0)], {}
    fits.remove((0, 0))
    for (x, y), count in queue:
        for i, j in SQUARE:
            steps.setdefault((x + i, y + j), count)
        for near in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if near in fits:
                fits.remove(near)
                queue.append((near, count + 1))
    return steps


@pytest.mark.parametrize("template", GYM.lands)
def test_every_docking_is_whole_reachable_and_safe_to_land_on(template):
    content = CONTENT if template in CONTENT.lands else GYM
    wanted = content.lands[template]
    for seed in range(16):
        socket = seed % 8
        land = dock(template, socket, seed, content)
        steps = walk_from_home(land)
        assert all(cell in steps for cell, letter in cells_of(land).items() if letter in WALKABLE)
        assert Counter(node.kind for node in land.nodes) == wanted.nodes
        omen = content.omens[land.omen]
        lists = [wanted.enemies, *[wanted.roamers] * omen.roamers, *[wanted.hazards] * omen.hazards]
        assert Counter(spawn.enemy for spawn in land.spawns) == sum(map(Counter, lists), Counter())
        spots = [(each.x, each.y) for each in land.nodes + land.spawns] + [land.lair, land.shrine]
        assert len(set(spots) & steps.keys()) == len(spots)
        landing = content.home.sockets[socket].landing
        nearest = min(math.dist(landing, (each.x, each.y)) for each in land.spawns)
        assert nearest > content.combat.landing_safe_radius + 2
        assert len({node.id for node in land.nodes}) == len(land.nodes)
        assert {node_socket(node.id) for node in land.nodes} == {socket}


@pytest.mark.parametrize("template", CONTENT.lands)
def test_starter_materials_are_near_and_prizes_are_far(template):
    for seed in range(4):
        land = dock(template, seed=seed)
        steps = walk_from_home(land)
        landing = steps[CONTENT.home.sockets[0].landing]
        walks = [(CONTENT.nodes[each.kind], steps[each.x, each.y]) for each in land.nodes]
        for item in CONTENT.recipes["stone_pick"].inputs:
            assert min(walk for node, walk in walks if node.item == item) - landing < 24
        prizes = [walk for node, walk in walks if node.regrow_s is None]
        prizes += [steps[each.x, each.y] for each in land.spawns if each.enemy == "leviathan"]
        assert min(prizes) > mean(walk for _, walk in walks)
        assert steps[land.lair] > max(
            steps[land.shrine], mean(steps[c] for c in cells_of(land) if c in steps)
        )
        assert math.dist(land.lair, land.shrine) > 6


def test_lands_at_all_eight_sockets_keep_clear_of_home_and_of_each_other():
    berths = [
        {cell for template in CONTENT.lands for cell in cells_of(dock(template, socket, socket))}
        for socket in range(8)
    ]
    for one, other in combinations([set(HOME), *berths], 2):
        assert not one & other


def test_a_land_depends_on_its_template_and_seed_alone():
    for template in CONTENT.lands:
        assert layout(CONTENT, template, 1) == layout(CONTENT, template, 1)
        assert len({layout(CONTENT, template, seed).terrain for seed in range(5)}) == 5


def test_the_generator_does_not_change_by_accident():
    """Saved harvests name nodes by number, and recordings replay on generated ground."""
    fixed = {"length": 40, "width": 33, "rock": 0.02}
    fixed |= {"nodes": {"reeds": 9, "giant_clam": 2}, "enemies": {"rusher": 5}}
    lands = {shape: replace(CONTENT.lands["bog"], shape=shape, **fixed) for shape in sorted(SHAPES)}
    tables = replace(CONTENT, lands=lands, combat=replace(CONTENT.combat, landing_safe_radius=8))
    made = [layout(tables, shape, 2**64 - 1) for shape in lands]
    layouts = [{key: getattr(x, key) for key in ("terrain", "nodes", "spawns")} for x in made]
    assert fnv1a_32(msgspec.json.encode(layouts)) == 0x7C2778B2


@pytest.mark.parametrize("size", [(16, 16), (16, 96), (96, 16), (96, 96)])
def test_every_shape_works_at_the_extremes_of_size(size):
    keys = {"length": size[0], "width": size[1]}
    lands = {name: replace(land, **keys) for name, land in CONTENT.lands.items()}
    content = replace(CONTENT, lands=lands)
    for template in lands:
        land = dock(template, content=content)
        assert {(node.x, node.y) for node in land.nodes} <= walk_from_home(land).keys()
        assert len(land.nodes) >= 10


def test_building_is_spread_over_steps_that_fit_in_the_preload_lead():
    ticks = CONTENT.netcode.ticks(1)
    for template in CONTENT.lands:
        steps = sum(1 for _ in build_layout(CONTENT, Docking(0, 0, 0, template, 0)))
        assert 25 < steps < ticks * CONTENT.combat.layout_steps_per_tick
