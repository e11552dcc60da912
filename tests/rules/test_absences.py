"""What the game leaves out on purpose."""

import pytest

from driftlands.content.problems import ConfigError
from driftlands.world.ground import HOME
from driftlands.world.rows import LogRow
from tests.support.scenes import Scene, pinned
from tests.support.stage import Stage


def saved_tables(scene):
    return dict(scene.actors.commit.save_request(prompt=True).document.tables)


def test_a_structure_records_no_builder():
    def built_by(builder):
        scene = Scene()
        crew = {name: scene.join(name) for name in ("Ada", "Bo")}
        scene.build("chest", 2, 2, driftwood=4)
        scene.accepted(crew[builder].place("wall", 2, 0))
        tables, rows = saved_tables(scene), dict(scene.join("Cy").mirror.rows)
        del tables["logbook"], rows[LogRow]  # a story, which gives nobody any right
        return tables, rows

    assert built_by("Ada") == built_by("Bo")


def test_nobodys_crafts_are_counted():
    scene = Scene()
    ada = scene.join()
    before = saved_tables(scene)
    scene.give(ada, **scene.content.recipes["rope"].inputs)
    scene.accepted(ada.craft("rope"))
    scene.accepted(ada.discard(ada.mirror.carried()[0]))
    assert saved_tables(scene) == before


@pytest.mark.parametrize("seed", range(4))
def test_home_has_no_nodes_and_no_enemies(seed):
    stage = Stage(seed=seed)
    stage.step()
    points = [each.point for each in (*stage.view.nodes.values(), *stage.view.bodies.values())]
    assert points
    assert HOME not in {stage.view.ground.region_at(*point) for point in points}


@pytest.mark.parametrize(
    ("overlay", "key"),
    [
        ({"home": {"nodes": {"boulder": 1}}}, "nodes"),
        ({"items": {"stone_pick": {"gear": {"speed": 2}}}}, "speed"),
        ({"gear": {"traits": {"keen": {"speed": 2}}}}, "speed"),
        ({"gear": {"traits": {"keen": {"band": {"speed": 2}}}}}, "speed"),
    ],
)
def test_no_config_can_put_nodes_at_home_or_speed_on_gear(overlay, key):
    with pytest.raises(ConfigError, match=key):
        pinned(**overlay)


def test_an_enemys_hp_and_meter_are_not_on_the_wire():
    def heard_with(hp, stagger_meter):
        content = pinned(enemies={"husk": {"hp": hp, "stagger_meter": stagger_meter}})
        scene = Scene(content, enemies=[("husk", 40, 0)])
        ada = scene.join(at=(39, 0.5))
        scene.accepted(ada.strike(at=scene.enemy_at))
        scene.join("Bo")
        assert scene.enemy.hp == hp - 10
        return [wire.received for wire in scene.wires]

    assert heard_with(110, 40) == heard_with(7777, 999)
