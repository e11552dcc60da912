"""Each invariant is shown to fire, on a bug planted in the real code."""

import math

import pytest
from msgspec.structs import replace

from actors import messages, save_flusher
from actors.session import intake
from actors.session.actor import Session
from actors.session.delivery import Delivery
from actors.session.reading import Reading
from actors.session.seats import Seats
from actors.supervisor import Supervisor
from driftlands.rules import commands, inventory, lands, lighthouse, pickups, presence, replication
from driftlands.save import rollback, writer
from driftlands.sim import faults
from driftlands.sim.disk import FakeDisk
from driftlands.sim.simulation import simulate
from driftlands.tide import AuthorityClock, DockStarted, SoftClose
from driftlands.world import entries as e
from driftlands.world.commands import InventoryTransfer, MarkMap
from driftlands.world.inputs import Posed
from driftlands.world.journal import Economy
from driftlands.world.mutations import Collection
from driftlands.world.rows import ChestRow
from driftlands.world.tables import World

SEEDS, TICKS = (1, 2, 3, 4), 6000
BUGS = []


def bug(invariant, words, *deck):
    """`deck` holds the only faults that are dealt, so that the bug shows soon."""

    def register(plant):
        BUGS.append(pytest.param(plant, invariant, words, deck, id=plant.__name__))
        return plant

    return register


def wrap(patch, owner, name, wrapper):
    real = getattr(owner, name)
    patch.setattr(owner, name, lambda *args, **kwargs: wrapper(real, *args, **kwargs))


@bug("items", "against the outcomes")
def a_taken_item_stays_in_its_chest(patch):
    def transfer(world, intent, command):
        chest = world.chests.get(command.chest)
        inventory.transfer(world, intent, command)
        if not command.to_chest:
            world.put(chest)

    patch.setitem(commands.RULES, InventoryTransfer, transfer)


@bug("spoils", "against the log")
def a_taken_pickup_stays_on_the_ground(patch):
    def share_out(real, world, pickup, players):
        real(world, pickup, players)
        world.put(pickup)

    wrap(patch, pickups, "_share_out", share_out)


@bug("spoils", "no land is docked")
def pickups_outlast_their_land(patch):
    patch.setattr(pickups, "clear", lambda world, socket: None)
    patch.setattr(pickups, "hand_out", lambda world: None)
    patch.setattr(pickups, "fade_old", lambda world: None)


@bug("items", "against the log")
def spending_goes_unlogged(patch):
    def note(real, world, event):
        if not (isinstance(event, Economy) and event.kind == "spend"):
            real(world, event)

    wrap(patch, World, "note", note)


@bug("mutations", "not owned")
def a_gained_mutation_is_in_every_socket(patch):
    def put(real, world, entry):
        is_mine = isinstance(entry, Collection)
        return real(world, replace(entry, fitted=(entry.owned,) * 4) if is_mine else entry)

    wrap(patch, World, "put", put)


@bug("lighthouse", "a shard of its own")
def one_shard_fills_two_lenses(patch):
    wrap(
        patch, lighthouse, "_mount", lambda real, world, intent, _: real(world, intent, "halo_bell")
    )


@bug("durability", "", faults.power_loss)
def the_file_is_not_synced(patch):
    patch.setattr(FakeDisk, "sync_file", lambda disk, path: None)


@bug("durability", "", faults.power_loss)
def the_folder_is_not_synced(patch):
    patch.setattr(FakeDisk, "sync_folder", lambda disk, folder: None)


@bug("durability", "Chest", faults.power_loss_in_write)
def chests_are_never_marked_dirty(patch):
    patch.delitem(writer._SAVED, e.Chest)


@bug("durability", "asked for no save")
def players_wait_for_a_lazy_save(patch):
    patch.setitem(writer._SAVED, e.Player, writer._SAVED[e.Place])


@bug("durability", "has waited", faults.full_disk, *[faults.clock_back] * 4)
def a_failed_save_is_retried_late(patch):
    def finish(real, flusher, request, error, now_s):
        return real(flusher, request, error, now_s + (60 if error else 0))

    wrap(patch, save_flusher.SaveFlusher, "finish", finish)


@bug("durability", "after a restart", faults.crashed_rule)
def a_restart_keeps_a_half_done_drain(patch):
    def restart(real, supervisor, newest):
        real(supervisor, writer.DocumentWriter(supervisor.actors.view).document())

    wrap(patch, Supervisor, "_restart", restart)


ROLLBACKS = (faults.snapshot, faults.ban_a_stranger, faults.rollback)


@bug("rollback", "Access", *ROLLBACKS)
def a_rollback_lifts_a_ban(patch):
    wrap(
        patch,
        rollback,
        "restored",
        lambda real, now, then: replace(real(now, then), access=then.access),
    )


@bug("rollback", "after a rollback", *ROLLBACKS)
def a_rollback_keeps_todays_bags(patch):
    wrap(
        patch,
        rollback,
        "restored",
        lambda real, now, then: replace(real(now, then), players=now.players),
    )


@bug("rollback", "no snapshot of the present", *ROLLBACKS)
def a_rollback_does_not_keep_the_present(patch):
    def step(real, flusher, message):
        if getattr(message, "reason", "") != "rollback":
            real(flusher, message)

    wrap(patch, save_flusher.SaveFlusher, "step", step)


@bug("mirrors", "ChestRow", faults.disconnect)
def a_joiner_gets_chests_as_they_once_were(patch):
    first_seen = {}

    def baseline(real, replicator):
        state = real(replicator)
        state.rows[:] = [
            first_seen.setdefault(row.instance, row) if isinstance(row, ChestRow) else row
            for row in state.rows
        ]
        return state

    wrap(patch, replication.Replicator, "baseline", baseline)


@bug("mirrors", "", faults.disconnect)
def the_tick_after_a_snapshot_is_lost(patch):
    def start_syncing(real, delivery, joining, tick):
        real(delivery, joining, tick)
        for connection in map(delivery._seats.connections.get, joining.connections):
            if connection:
                outbox = connection.outbox
                outbox.add = lambda records, outbox=outbox: vars(outbox).pop("add")

    wrap(patch, Delivery, "_start_syncing", start_syncing)


@bug("commands", "twice")
def sequence_numbers_are_not_checked(patch):
    def check_submit(real, connection, submit, netcode):
        connection.last_seq = submit.client_seq - 1
        return real(connection, submit, netcode)

    wrap(patch, intake, "check_submit", check_submit)


@bug("commands", "MapMarked")
def a_rule_runs_twice(patch):
    def mark_twice(world, intent, command):
        timers = world.timers[intent.player]
        presence.mark_map(world, intent, command)
        world.put(timers)
        presence.mark_map(world, intent, command)

    patch.setitem(commands.RULES, MarkMap, mark_twice)


@bug("commands", "never answered")
def windups_never_end(patch):
    patch.setattr(commands.Commands, "resolve_due", lambda self: None)


@bug("one_body", "bodies", faults.disconnect)
def a_leaver_keeps_their_body(patch):
    patch.setattr(presence, "remove_body", lambda world, player: None)


@bug("one_body", "two seats", faults.half_open)
def a_key_in_use_is_seated_again(patch):
    patch.setattr(Seats, "holder_of", lambda seats, player: None)


@bug("finite", "Place")
def an_infinite_aim_is_let_through(patch):
    def check_pose(real, connection, pose, extent):
        if math.isfinite(pose.x + pose.y + pose.aim_x + pose.aim_y):
            return real(connection, pose, extent)
        return Posed(connection.number, 0, 0, math.inf, 0, pose.snap_count)

    wrap(patch, intake, "check_pose", check_pose)


@bug("absent_land", "is left at", faults.tide_edge)
def nobody_is_put_ashore(patch):
    patch.setattr(lands, "_put_ashore", lambda world, land, reason: None)


@bug("tide", "came after dock", faults.tide_edge)
def a_land_docks_twice(patch):
    def open_land(real, world, stage, layout):
        real(world, stage, layout)
        real(world, stage, layout)

    wrap(patch, lands, "open_land", open_land)


@bug("tide", "should be", faults.tide_edge)
def edges_are_missed(patch):
    def advance(real, clock, utc):
        return tuple(
            edge for edge in real(clock, utc) if type(edge) not in (DockStarted, SoftClose)
        )

    wrap(patch, AuthorityClock, "advance", advance)


@bug("tide", "t went from", faults.clock_back)
def time_follows_the_clock_back(patch):
    def advance(real, clock, utc):
        clock._t = min(clock.t, utc)
        return real(clock, utc)

    wrap(patch, AuthorityClock, "advance", advance)


@bug("bounds", "commands from one connection")
def commands_are_not_rationed(patch):
    def submit(real, reading, connection, record):
        connection.commands_this_tick = 0
        real(reading, connection, record)

    wrap(patch, Reading, "_submit", submit)


@bug("bounds", "send queue", faults.stop_reading)
def a_client_that_stops_reading_is_kept(patch):
    def send(real, delivery, connection):
        connection.behind = None
        real(delivery, connection)

    wrap(patch, Delivery, "_send", send)


@bug("bounds", "silence", faults.blackout)
def a_silent_client_is_kept(patch):
    def take_pulse(real, seats, connection, now_s):
        connection.last_pong_s = now_s
        real(seats, connection, now_s)

    wrap(patch, Seats, "_take_pulse", take_pulse)


@bug("bounds", "seats are taken", faults.disconnect)
def seats_are_never_given_up(patch):
    def leave(real, world, seat):
        real(world, seat)
        world.put(replace(seat, player=f"{seat.connection}", ready=False))

    wrap(patch, presence, "leave", leave)


@bug("service", "asleep")
def the_world_is_never_woken(patch):
    patch.setattr(messages, "Wake", lambda: messages.SaveReport(None, None, 0))


@bug("service", "given up", faults.crashed_rule)
def a_world_cannot_be_rebuilt(patch):
    patch.setattr(Supervisor, "_restart", lambda supervisor, newest: 1 / 0)


@bug("service", "TIMED_OUT")
def a_join_goes_unnoticed(patch):
    patch.setattr(Session, "_note_join", lambda session, player: None)


@bug("exception", "ZeroDivisionError")
def a_rule_raises(patch):
    patch.setitem(commands.RULES, MarkMap, lambda world, intent, command: 1 / 0)


@pytest.mark.parametrize(("plant", "invariant", "words", "deck"), BUGS)
def test_a_planted_bug_is_caught(hurried, monkeypatch, plant, invariant, words, deck):
    plant(monkeypatch)
    monkeypatch.setattr(faults, "DECK", deck or (faults.delay,))

    # Some bugs need the bots to get somewhere, which one seed's may not.
    violation = next(each for seed in SEEDS for each in simulate(hurried, seed, TICKS).violations)

    assert violation.invariant == invariant, violation
    assert words in violation.detail
