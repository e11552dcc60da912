"""A bot takes a mutation from a shrine, fits it, and buys a friend's."""

from driftlands.client.bots import mutating
from driftlands.client.bots.actions import Actions
from driftlands.rules.building import erect
from driftlands.rules.inventory import set_bag
from driftlands.world.entries import Stack, Structure
from driftlands.world.mutations import FoundMutation
from tests.support.stage import Stage, content_with


def run_errands(stage, actions):
    """Returns the subject of each, until there is none left."""
    done = []
    while errand := mutating.errand(actions):
        done.append(errand[0])
        for _ in errand[1]:
            actions.now_s = stage.now_s
            actions.steer()
            stage.step()
    return done


def test_an_armed_bot_visits_the_shrine_and_at_home_fits_and_buys_from_a_surplus():
    stage = Stage(content_with("gym"))
    ada = stage.join()
    actions, me = Actions(ada, seed=1), ada.player_id
    ((x, y),) = ada.mirror.shrines(me)
    ada.body.place(x, y)
    assert run_errands(stage, actions) == []
    with stage.arranging() as world:
        world.update(world.players[me.hex()], equipment=(Stack("coral_blade", 1, 1), None, None))
    assert run_errands(stage, actions) == ["shrine"]
    (kept,) = ada.mirror.mutations(me)

    ada.body.place(0.5, 0.5)
    ware = "echo" if kept != "echo" else "haste"
    with stage.arranging() as world:
        erect(world, Structure(1, "lighthouse", 6, 0, 2, 2))
        world.put(FoundMutation(ware))
    for prices, errands in ((2, ["fit"]), (3, ["buy", "fit"])):
        with stage.arranging() as world:
            price = stage.content.mutations[ware].price
            bag = tuple(Stack(item, prices * count) for item, count in price.items())
            set_bag(world, world.players[me.hex()], bag)
        assert run_errands(stage, actions) == errands
    assert {name for at in range(4) for name in ada.mirror.fitted(me, at)} == {kept, ware}
