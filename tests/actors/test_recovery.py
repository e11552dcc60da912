"""A recovery moves one character, and touches no other."""

import pytest
from msgspec.structs import replace

from actors.messages import ChangeAccess
from driftlands.client.core import ClientCore
from tests.support.scenes import Scene
from tests.support.stage import JOIN_CODE, key_for


def bag_of(scene, key, code=JOIN_CODE):
    client = scene.rejoin(ClientCore(key_for(key), key, code))
    scene.drop(client)
    scene.step()
    return dict(client.mirror.carried_counts())


def recover(scene, player, key, code):
    change = lambda access: replace(access, recoveries={code: player.player_id.hex()})  # noqa: E731
    scene.world.tell_session(ChangeAccess(change))
    return bag_of(scene, key, code)


def test_a_key_that_plays_already_hands_its_character_to_nobody():
    scene = Scene()
    ada, bo = scene.join("Ada"), scene.join("Bo")
    for client, stones in ((ada, 1), (bo, 2)):
        scene.give(client, stone=stones)
        scene.drop(client)

    assert recover(scene, ada, "Bo", "REC0VER1") == {"stone": 1}
    assert bag_of(scene, "Ada") == {}
    assert recover(scene, bo, "Cy", "REC0VER2") == {"stone": 2}
    assert bag_of(scene, "Bo") == {"stone": 1}
    assert recover(scene, ada, "Ada", "REC0VER3") == {"stone": 1}
    assert recover(scene, ada, "Ada", "REC0VER4") == {"stone": 1}
    assert [bag_of(scene, key) for key in ("Bo", "Cy")] == [{}, {"stone": 2}]


@pytest.mark.parametrize(
    ("name", "is_kept"),
    [("\u200b\u2060", False), ("\u3164 \u2800\ufe0f", False), ("👩\u200d🚀", True)],
)
def test_a_name_that_cannot_be_seen_is_replaced(name, is_kept):
    scene = Scene()
    player = scene.rejoin(ClientCore(key_for("Ada"), name, JOIN_CODE)).player_id.hex()
    assert scene.view.players[player].name == (name if is_kept else f"Drifter {player[:4]}")
