"""Joining, the mirror, tickets and verbs."""

import math

import pytest

from driftlands.client import ClientCore, Reason
from driftlands.client.outbox import MAX_UNANSWERED
from driftlands.rules.inventory import set_bag
from driftlands.world.commands import MarkMap, Target
from driftlands.world.entries import Stack, Vitals
from driftlands.world.rows import LandRow, Life, Removed, Step, Transform
from tests.support.stage import JOIN_CODE, Stage, content_with, key_for
from transport import codec
from transport.layout import Malformed
from transport.records import Chunk, Close, DocumentKind, Said


def documents_sent(wire):
    records = [record for message in wire.received for record in codec.decode_host_message(message)]
    return {record.document for record in records if isinstance(record, Chunk)}


def test_content_is_fetched_once_and_again_when_it_changes():
    stage = Stage()
    ada = stage.join()
    stage.restart()
    stage.rejoin(ada)
    assert DocumentKind.CONTENT not in documents_sent(stage.wire_of(ada))

    stage.restart(content_with(player={"bag_slots": 3}))
    stage.connect(ada)
    assert stage.until(lambda: ada.close_code) == Close.CONFIG_VERSION
    stage.rejoin(ada)
    assert ada.mirror.content.player.bag_slots == 3
    stage.assert_mirrors_the_host(ada)


def test_the_mirror_follows_lands_as_they_come_and_go():
    stage = Stage(content_with("playtest"))
    ada, dockings = stage.join(), set()
    for _ in range(60):
        stage.utc += 25
        stage.step(5)
        stage.assert_mirrors_the_host(ada)
        dockings |= {(land.socket, land.cycle) for land in ada.mirror.docked.values()}
        row = [(x, 0) for x in range(-70, 70)]
        assert [*map(ada.mirror.ground.walkable, row)] == [*map(stage.view.ground.walkable, row)]
    assert len(dockings) >= 4


def test_a_body_waits_for_a_docked_lands_layout_and_a_late_layout_is_dropped():
    stage = Stage()
    ada = stage.join()
    socket, layout = next(iter(ada.mirror.docked.items()))
    row = ada.mirror.rows[LandRow][socket]
    ada.mirror.apply(1, [LandRow(socket, row.stage, row.epoch, row.cycle + 1, row.land)])
    ada.mirror.add_layout(layout)
    assert socket not in ada.mirror.layouts
    ada.body.walk(1, 0)
    stage.step(5)
    assert ada.body.position == (0.5, 0.5)

    ada.mirror.apply(2, [Removed(codec.kind_of(LandRow), socket)])
    stage.step(5)
    assert ada.body.x > 0.5


def test_a_strike_picks_an_enemy_over_a_node_over_nothing():
    stage = Stage(content_with("gym"))
    ada = stage.join()
    dummy = next(enemy for enemy in ada.mirror.enemies() if enemy.kind == "dummy")
    node = max(ada.mirror.nodes(), key=lambda node: math.dist(node.position, dummy.position))

    def referent(at):
        ada.body.place(at[0] - 0.5, at[1])
        command = ada.strike(at).command
        return command.target, command.node

    assert referent((0.5, 0.5)) == (Target.NOTHING, 0)
    assert referent(node.position) == (Target.NODE, node.id)
    ada.mirror.apply(1, [Transform(dummy.id, node.position[0] + 0.5, node.position[1], 0)])
    assert referent(node.position) == (Target.HOSTILE, 0)


def test_latency_leaves_out_the_windup():
    stage = Stage()
    ada = stage.join(rtt_ms=180)
    for ticket in (ada.strike(), ada.mark(0, 0)):
        assert stage.answer(ticket).latency_s == pytest.approx(0.2, abs=0.021)
    stage.wait(1.5)
    assert ada.rtt_s == pytest.approx(0.2, abs=0.021)


def test_no_ticket_outlives_its_connection():
    stage = Stage()
    ada = stage.join()
    waiting = ada.strike()
    stage.drop(ada)
    assert [t.lost for t in (waiting, ada.mark(0, 0), ada.fire(0), ada.dash())] == [True] * 4
    stage.rejoin(ada)
    assert stage.answer(ada.craft("stone_pick")).reason is Reason.MissingItems


def test_a_backlog_is_bounded_and_goes_in_messages_that_the_host_allows():
    stage = Stage()
    ada = stage.join()
    tickets = [ada.submit(MarkMap(0, 0)) for _ in range(MAX_UNANSWERED + 1)]
    assert (tickets[0].lost, tickets[1].answered) == (True, False)
    sizes = [len(message) for message in iter(ada.outgoing, None)]
    assert max(sizes) <= stage.content.netcode.server.max_message_bytes < sum(sizes)


def test_chat_comes_back_as_an_event_with_its_speakers_slot():
    stage = Stage()
    ada, bo = stage.join("Ada"), stage.join("Bo")
    ada.take_events()
    bo.say("Ahoy ⚓")
    stage.step()
    assert [(e.what, e.owner) for e in ada.take_events()] == [(Said(bo.player_id, "Ahoy ⚓"), 1)]


@pytest.mark.parametrize(
    ("mistake", "complaint"),
    [
        (lambda ada: ada.craft("pickaxe"), "'pickaxe' is not among the recipes: .*stone_pick"),
        (lambda ada: ada.unequip("hat"), "weapon, armour, tool"),
        (lambda ada: ada.fire(4), "0 to 3"),
        (lambda ada: ada.mark(math.inf, 0), "finite"),
        (lambda ada: ada.discard("stone", -1), "does not fit"),
        (lambda ada: ada.say("é" * 121), "240 bytes"),
        (lambda ada: ClientCore(b"short", "Bo", JOIN_CODE), "16 random bytes"),
        (lambda ada: ClientCore(key_for("Bo"), "é" * 33, JOIN_CODE), "64 bytes"),
    ],
)
def test_a_programmers_mistake_is_named_and_harms_nothing(mistake, complaint):
    stage = Stage()
    ada = stage.join()
    with pytest.raises(ValueError, match=complaint):
        mistake(ada)
    assert stage.answer(ada.mark(0, 0)).accepted


@pytest.mark.parametrize(
    "message",
    [
        codec.encode_record(Chunk(3, 1, 2, 4, b"{}")),
        codec.encode_record(Chunk(3, 0, 1, 3, b"{}")),
        codec.encode_record(Chunk(3, 0, 2, 1 << 31, b"{}")),
        codec.encode_record(Chunk(3, 0, 1, 2, b"{}")),
        codec.encode_record(Chunk(2, 0, 1, 2, b"\xff\xfe")),
        codec.encode_state(1, [Step(200, 1, 1, 0)])[0],
    ],
    ids=["out of order", "short", "huge", "no layout", "no JSON", "no such body"],
)
def test_a_host_that_breaks_the_protocol_is_malformed(message):
    with pytest.raises(Malformed):
        Stage().join().receive(message, 0)


def test_gear_and_chests_are_handled_by_name():
    stage = Stage()
    ada = stage.join()
    with stage.arranging() as world:
        bag = tuple(Stack(item, 50) for item in ("driftwood", "stone", "fibre"))
        set_bag(world, world.players[ada.player_id.hex()], bag)

    def does(ticket):
        assert stage.answer(ticket).accepted

    does(ada.craft("stone_pick"))
    pick = next(stack for stack in ada.mirror.carried() if stack.gear)
    assert ada.mirror.gear[pick.gear].crafter == ada.player_id
    does(ada.equip(pick))
    assert ada.mirror.player(ada.player_id).worn == {"tool": pick}
    does(ada.unequip("tool"))
    does(ada.place("chest", 2, 0))
    (chest,) = ada.mirror.chests()
    does(ada.store(chest.id, pick))
    does(ada.store(chest.id, "stone", 5))
    does(ada.take(chest.id, "stone"))
    assert [(s.item, s.count) for s in ada.mirror.chests()[0].contents] == [
        ("stone_pick", 1),
        ("stone", 4),
    ]
    rows = dict(ada.mirror.gear)
    assert stage.join("Bo").mirror.gear == rows


def test_the_downed_neither_move_nor_predict_and_can_be_revived():
    stage = Stage()
    ada, bo = stage.join("Ada"), stage.join("Bo")
    with stage.arranging() as world:
        world.put(Vitals(ada.player_id.hex(), 0, Life.DOWNED, world.tick + 1000))
    ada.body.walk(1, 0)
    assert {t.reason for t in (ada.strike(), ada.dash(), ada.fire(0))} == {Reason.ActorDead}
    stage.answer(bo.revive(ada.player_id))
    assert bo.mirror.player(ada.player_id).being_revived
    stage.answer(bo.stop_reviving(ada.player_id))
    assert not bo.mirror.player(ada.player_id).being_revived
    assert ada.body.position == (0.5, 0.5)

    bo.revive(ada.player_id)
    stage.until(lambda: bo.mirror.player(ada.player_id).position[0] > 1)
