"""The enemies that ask for an answer of their own."""

from driftlands.world.outcomes import Blocked, DamageAbsorbed, Mended, SwingLanded
from driftlands.world.rows import Phase
from tests.support.scenes import Scene, pinned

TOUGH = {"harpooner": {"hp": 60000}}


def strike_from(scene, client, dx):
    x, y = scene.enemy_at
    scene.put(client, x + dx, y)
    client.body.aim_at(x, y)
    scene.accepted(client.strike())


def test_a_bulwark_stops_most_of_a_hit_from_the_front_and_none_from_behind():
    scene = Scene(pinned(frames=TOUGH), enemies=[("bulwark", 45, 0)])
    ada, bo = scene.join("Ada", at=(43.5, 0.5)), scene.join("Bo")
    scene.until(lambda: scene.enemy.phase is Phase.TELEGRAPH)
    strike_from(scene, ada, -1.5)
    strike_from(scene, bo, 1.5)
    assert [hit.damage for hit in scene.heard(ada, SwingLanded)] == [2, 10]
    assert scene.heard(ada, Blocked) == [Blocked(scene.enemy.id)]


def test_a_staggered_bulwark_drops_its_shield():
    scene = Scene(pinned(frames=TOUGH), enemies=[("bulwark", 45, 0)])
    ada = scene.join(at=(43.5, 0.5))
    scene.until(lambda: scene.enemy.phase is Phase.TELEGRAPH)
    with scene.arranging() as world:
        world.update(scene.enemy, phase=Phase.STAGGERED)
    strike_from(scene, ada, -1.5)
    assert [hit.damage for hit in scene.heard(ada, SwingLanded)] == [10]


def test_a_burrower_can_be_hit_only_once_it_has_come_up():
    scene = Scene(pinned(frames=TOUGH), enemies=[("burrower", 45, 0)])
    ada = scene.join(at=(44.5, 0.5))
    scene.until(lambda: scene.enemy.phase is Phase.TELEGRAPH)
    strike_from(scene, ada, -1)
    assert not scene.heard(ada, SwingLanded)
    scene.until(lambda: scene.enemy.phase is Phase.RECOVER)
    assert len(scene.heard(ada, DamageAbsorbed)) == 1
    scene.wait(0.5)
    strike_from(scene, ada, -1)
    assert len(scene.heard(ada, SwingLanded)) == 1


def test_a_mender_heals_the_worst_hurt_to_full_but_never_a_boss_or_its_own_kind():
    kinds = ["mender", "dummy", "dummy", "leviathan", "mender"]
    asleep = {"leviathan": {"sight": 0}, "mender": {"mend_hp": 20}}
    row = [(kind, 45 + n, 0) for n, kind in enumerate(kinds)]
    scene = Scene(pinned(frames=TOUGH, enemies=asleep), enemies=row)
    ids, before = list(scene.view.enemies), [10, 495, 470, 100, 10]
    with scene.arranging() as world:
        for enemy, hp in zip(ids, before, strict=True):
            world.update(world.enemies[enemy], hp=hp)
    ada = scene.join(at=(39.5, 0.5))
    scene.wait(12)
    assert [mended.patient for mended in scene.heard(ada, Mended)] == [ids[2], ids[2], ids[1]]
    assert [scene.view.enemies[enemy].hp for enemy in ids] == [10, 500, 500, 100, 10]
