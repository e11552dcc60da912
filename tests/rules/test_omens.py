from collections import Counter

import pytest
from msgspec.structs import replace

from driftlands.content.layout import build_layout, finish
from driftlands.content.omens import omen_of
from driftlands.tide import Docking, Tide, hash64
from driftlands.world.journal import TideTurn
from driftlands.world.rows import Phase
from tests.support.operating import cli, cli_json
from tests.support.scenes import Scene
from tests.support.stage import START_UTC, Stage, content_with

CONTENT = content_with()


def under(omen, **scene):
    scene = Scene(**scene, omen=omen)
    return scene, scene.join(at=(40.5, 0.5))


def test_omens_come_about_as_often_as_their_weights():
    dockings = [Docking(0, 0, n, "bog", hash64(n)) for n in range(1800)]
    drawn = Counter(omen_of(CONTENT.omens, docking, None) for docking in dockings)
    share = len(dockings) / sum(omen.weight for omen in CONTENT.omens.values())
    assert len(drawn) >= 6
    for name, omen in CONTENT.omens.items():
        assert drawn[name] == pytest.approx(share * omen.weight, rel=0.25)


@pytest.mark.parametrize("seed", range(4))
def test_a_new_worlds_first_lands_are_calm_and_stay_so(seed):
    stage = Stage(seed=seed)
    for _ in range(2):
        stage.step()
        assert {land.layout.omen for land in stage.view.lands.values()} == {"calm"}
        stage.restart()


def test_the_forecast_the_log_and_clients_all_have_the_hosts_omen():
    stage = Stage(seed=5)
    stage.utc = later = START_UTC + 40 * 86_400
    ada = stage.join()
    omens = {socket: layout.omen for socket, layout in ada.mirror.docked.items()}
    assert set(omens.values()) - {"calm"}
    docks = [e for e in stage.log if isinstance(e, TideTurn) and e.kind == "dock"]
    assert {dock.socket: dock.omen for dock in docks[-len(omens) :]} == omens
    asked = ("tide", "--seed", stage.view.meta.seed, "--at", later)
    assert all(cli_json(*asked)["omens"][socket] == omen for socket, omen in omens.items())
    rows = [row.split() for row in cli(*asked).stdout.splitlines() if row.endswith("docked")]
    assert {int(row[1]): row[2] for row in rows} == omens


def test_an_omen_adds_to_a_land_and_moves_nothing():
    tide = Tide(1, CONTENT.tide, Stage().view.tide)

    def land(omen):
        only = replace(CONTENT, omens={omen: CONTENT.omens[omen]})
        return finish(build_layout(only, tide.docking(3)))

    calm, template = land("calm"), CONTENT.lands[tide.docking(3).template]
    kept = sum(template.enemies.values())
    for omen, doubled in (("unrest", template.roamers), ("tremors", template.hazards)):
        other = land(omen)
        assert replace(other, omen="calm", spawns=calm.spawns) == calm
        assert other.spawns[:kept] == calm.spawns[:kept]
        counts = [Counter(spawn.enemy for spawn in each.spawns) for each in (other, calm)]
        assert counts[0] - counts[1] == doubled


def test_bounty_yields_more_and_a_downpour_regrows_sooner():
    for omen, stone, has_regrown in (("bounty", 3, False), ("downpour", 2, True)):
        scene, ada = under(omen, nodes=[("boulder", 41, 0)])
        scene.accepted(ada.harvest(ada.mirror.nodes()[0]))
        scene.jump_to(scene.utc + 150)
        assert (scene.bag(ada)["stone"], not scene.view.diffs) == (stone, has_regrown)


@pytest.mark.parametrize(
    ("omen", "away", "notices"),
    [("calm", 5, True), ("slumber", 5, False), ("calm", 7, False), ("hunt", 7, True)],
)
def test_an_omen_sets_how_far_enemies_see(omen, away, notices):
    scene, _ = under(omen, enemies=[("husk", 40 + away, 0)])
    scene.step(3)
    assert (scene.enemy.phase is Phase.CHASE) == notices
