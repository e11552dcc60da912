"""What one connection can do to a whole host, on real sockets."""

import gc

import psutil
import pytest
import trio

from actors.session import intake
from actors.session.connection import Connection
from driftlands.world.commands import Discard
from driftlands.world.outcomes import CommandAccepted
from driftlands.world.rows import Transform
from tests.faults.hosts import (
    GOODBYE,
    SNAPSHOT_MARK,
    hello,
    ledger_process,
    local_host,
    ready,
    stock,
)
from tests.faults.ledger import CHEST, playing
from tests.support.loopback import BINARY, PATIENCE_S, TEXT, UPGRADE, frame, until
from tests.support.processes import count_descriptors
from tests.support.stage import content_with
from transport.codec import encode_command, encode_outcome, encode_record
from transport.records import MAX_CHAT_BYTES, MAX_HOST_MESSAGE_BYTES, Close, Ping, Said, Say


def player_bodies(world):
    prefab = world.view.content.player.prefab
    return [body for body in world.view.bodies.values() if body.prefab == prefab]


def closing(close, words=None):
    """What the host's close frame holds."""
    return close.to_bytes(2, "big") + (words or close.words).encode()


def connections_in_memory():
    gc.collect()
    return sum(type(each) is Connection for each in gc.get_objects())


@pytest.mark.parametrize("ending", ["reset", "goodbye", "last_command"])
async def test_the_late_end_of_a_half_open_socket_leaves_one_body_in_control(tmp_path, ending):
    async with local_host(stock(tmp_path), netcode={"seat_probe_s": 0.1}) as host:
        old = await host.raw_player("Ada")
        async with playing(host.link) as ada, playing(host.link, "Bo") as bo:
            stone, stones = ada.mirror.bag[0].item, ada.mirror.carried_counts()["stone"]
            if ending == "last_command":
                await old.send(frame(BINARY, encode_command(2, Discard(stone, 0, 5))))
            if ending == "reset":
                old.reset()
            else:
                await old.send(GOODBYE)
                assert closing(Close.SEAT_TAKEN) in await old.read_to_end()

            await ada.store(CHEST, "stone")
            await ada.walk_to(2.5, 0.5)
            await bo.wait_until(lambda: bo.mirror.player(ada.player_id).position[0] > 2)
            assert ada.mirror.carried_counts()["stone"] == stones - 1
            assert (len(player_bodies(host.world)), ada.disconnects) == (2, 0)
            assert [line["reason"] for line in host.logged("player_left")] == ["seat_taken"]


async def test_a_client_that_stops_reading_holds_nobody_up_and_can_rejoin(tmp_path):
    queue_bytes = 32_768
    netcode = {"send_queue_bytes": queue_bytes, "send_stall_s": 1, "chat_burst": 100_000}
    async with local_host(stock(tmp_path), netcode=netcode) as host, playing(host.link, "Bo") as bo:
        in_memory, said, backed_up_ticks = connections_in_memory(), [], set()
        await host.raw_player("Ada")
        *_, stalled = host.connections.values()
        while not host.logged("player_left"):
            for _ in range(12):
                said.append(f"{len(said):0{MAX_CHAT_BYTES}}")
                bo.say(said[-1])
            await bo.store(CHEST, "clay")
            assert stalled.link.backlog_bytes <= queue_bytes + MAX_HOST_MESSAGE_BYTES
            if stalled.behind:
                backed_up_ticks.add(bo.mirror.tick)
        del stalled

        assert host.logged("player_left", name="Ada", reason="too_slow")
        assert len(backed_up_ticks) > 1 and not bo.disconnects
        assert [each.what.text for each in bo.take_events() if type(each.what) is Said] == said
        host.raw_clients[0].reset()
        await until(lambda: connections_in_memory() == in_memory)
        async with playing(host.link) as ada:
            await ada.store(CHEST, "stone")


async def test_the_largest_land_docks_and_all_five_players_get_it(tmp_path):
    lands = {land: {"length": 96, "width": 96} for land in content_with().lands}
    tide = {"window_s": 6, "gap_s": 2, "preload_lead_s": 1, "eviction_grace_s": 1}
    clients, widths, done = [], [], []

    async def play(name):
        async with playing(host.link, name) as client:
            clients.append(client)
            await client.wait_until(lambda: len(clients) == 5)
            mirror = client.mirror
            known = {(land.socket, land.cycle) for land in mirror.docked.values()}
            await client.wait_until(
                lambda: {(land.socket, land.cycle) for land in mirror.docked.values()} - known
            )
            widths.extend(len(land.terrain[0]) for land in mirror.docked.values())
            assert len(mirror.rows[Transform]) > 5
            await client.mark(0, 0)
            done.append(name)
            await client.wait_until(lambda: len(done) == 5)

    with (
        ledger_process(tmp_path, {"lands": lands, "tide": tide}) as host,
        trio.fail_after(PATIENCE_S),
    ):
        async with trio.open_nursery() as nursery:
            for name in ("Ada", "Bo", "Cy", "Di", "Ed"):
                nursery.start_soon(play, name)
    assert min(widths) >= 96
    assert [client.disconnects for client in clients] == [0] * 5


VISIT = [
    (UPGRADE, b"\r\n\r\n"),
    (hello("Ada"), SNAPSHOT_MARK),
    (ready("Ada"), encode_outcome(0, CommandAccepted(1))),
    (frame(BINARY, encode_record(Say("Here at last"))), b"Here at last"),
    (GOODBYE, b"\x88\x02\x03\xe8"),
]
"""What a client sends, each with the part of the answer that it then waits for."""


@pytest.mark.parametrize("cut", ["close", "reset"])
async def test_a_cut_at_any_step_of_a_visit_leaves_no_task_descriptor_or_body(tmp_path, cut):
    def in_use():
        tasks = trio.lowlevel.current_statistics().tasks_living
        seats = len(host.connections) + len(host.world.view.seats)
        return tasks, count_descriptors(psutil.Process()), seats, player_bodies(host.world)

    async with local_host(stock(tmp_path)) as host:
        gc.collect()  # of descriptors that earlier tests left to it
        await trio.testing.wait_all_tasks_blocked()
        baseline = in_use()
        for last, (last_sent, last_answer) in enumerate(VISIT):
            for share, waits in ((0.5, False), (1, False), (1, True)):
                client = await host.raw()
                for sent, answer in VISIT[:last]:
                    await client.send(sent)
                    await client.read_until(answer)
                await client.send(last_sent[: int(share * len(last_sent))])
                if waits:
                    await client.read_until(last_answer)
                getattr(client, cut)()
                await trio.testing.wait_all_tasks_blocked()
                await until(lambda: in_use() == baseline)
        assert host.logged("player_joined")
        assert not host.logged("connection_fault") + host.logged("world_crashed")


PINGS = frame(BINARY, encode_record(Ping(1)) * 1000)
NESTED = b"[" * 8000
NESTED_CLOSE = closing(
    Close.PROTOCOL_ERROR, "The host could not understand this client: record 91's length says 23387"
)
MISDEEDS = {
    "no hello": (b"", closing(Close.TIMED_OUT)),
    "half a hello": (hello("Cy")[:20], closing(Close.TIMED_OUT)),
    "never ready": (hello("Cy"), closing(Close.TIMED_OUT)),
    "a wrong code": (hello("Cy", "WR0NGC0D"), closing(Close.UNKNOWN_JOIN_CODE)),
    "nested JSON": (frame(BINARY, NESTED), NESTED_CLOSE),
    "nested JSON once seated": (hello("Di") + frame(BINARY, NESTED), NESTED_CLOSE),
    "text once seated": (
        hello("Ed") + frame(TEXT, b"{}"),
        closing(Close.PROTOCOL_ERROR, "Messages"),
    ),
    "oversize once seated": (
        hello("Flo") + frame(BINARY, bytes(9000)),
        closing(Close.PROTOCOL_ERROR, "A message"),
    ),
    "a flood of records": (hello("Gus") + PINGS * 8, closing(Close.FLOODING)),
}


async def test_bad_guests_all_at_once_are_each_closed_and_a_player_plays_on(tmp_path):
    async def misbehave(sent, close):
        guest = await (await host.raw()).upgrade()
        await guest.send(sent)
        await guest.read_until(close)
        closed.append(close)

    netcode, closed = {"hello_timeout_s": 2, "ready_timeout_s": 3, "max_players": 8}, []
    async with (
        local_host(stock(tmp_path), netcode=netcode) as host,
        playing(host.link) as ada,
        trio.open_nursery() as nursery,
    ):
        for misdeed in MISDEEDS.values():
            nursery.start_soon(misbehave, *misdeed)
        for _ in range(20):
            await host.raw(UPGRADE[:10])
        while len(closed) < len(MISDEEDS):
            await ada.store(CHEST, "stone")
        assert list(host.connections) == [1]
        assert not ada.disconnects
        assert not host.logged("connection_fault") + host.logged("world_crashed")


async def test_a_bug_in_reading_one_clients_record_ends_only_that_connection(tmp_path, monkeypatch):
    async with local_host(stock(tmp_path)) as host, playing(host.link, "Bo") as bo:
        ada = await host.raw_player("Ada")
        monkeypatch.setattr(intake, "plain_text", lambda _: 1 / 0)
        await ada.send(frame(BINARY, encode_record(Say("boom"))))
        await until(lambda: host.logged("connection_fault"))
        await bo.wait_until(lambda: len(player_bodies(host.world)) == 1)
        await bo.store(CHEST, "clay")
        assert not bo.disconnects and not host.logged("world_crashed")
