"""What goes wrong with the network, the clock, the disk and the host.

Faults are dealt from a shuffled deck, so that a run of some minutes meets every kind. Each is
given a connection that is open, and ends by itself.
"""

import math
from collections.abc import Callable, Iterator

from msgspec.structs import replace

from actors.messages import ChangeAccess, KeepSnapshot, RollBack
from driftlands.errors import UserError
from driftlands.save.snapshots import reason_for
from driftlands.sim.disk import PowerLoss
from driftlands.sim.host import Host
from driftlands.sim.network import Pipe
from driftlands.sim.rig import Rig
from driftlands.tide import Tide

GAP_S = (0.5, 6.0)
_STEPS_IN_A_SAVE = 6
_STEPS_IN_A_ROLLBACK = 24
_YEAR_S = 365 * 86_400

Fault = Callable[[Rig, Host, Pipe], None]


def _soon_s(rig: Rig, least_s: float, most_s: float) -> float:
    return rig.clock.now_s + rig.dice.uniform(least_s, most_s)


def delay(rig: Rig, host: Host, pipe: Pipe) -> None:
    pipe.set_delay(rtt_s=rig.dice.uniform(0.1, 0.8), jitter_s=rig.dice.uniform(0, 0.2))


def stall(rig: Rig, host: Host, pipe: Pipe) -> None:
    pipe.up.stalled_until_s = pipe.down.stalled_until_s = _soon_s(rig, 0.2, 4)
    pipe.excused = True


def blackout(rig: Rig, host: Host, pipe: Pipe) -> None:
    """A stall that outlasts the host's patience."""
    patience_s = rig.content.netcode.disconnect_timeout_ms / 1000
    pipe.up.stalled_until_s = pipe.down.stalled_until_s = _soon_s(rig, patience_s, 2 * patience_s)
    pipe.excused = True


def stop_reading(rig: Rig, host: Host, pipe: Pipe) -> None:
    pipe.down.stalled_until_s = _soon_s(rig, 5, 25)
    pipe.excused = True


def disconnect(rig: Rig, host: Host, pipe: Pipe) -> None:
    pipe.cut(noticed_after_s=pipe.up.delay_s)


def cut_while_joining(rig: Rig, host: Host, pipe: Pipe) -> None:
    """The next connection lasts a moment, and must ask for the content again."""
    pipe.cut(noticed_after_s=0)
    pipe.client.cached_content = None
    player = next(player for player in rig.players if player.pipe is pipe)
    player.next_lasts_s = rig.dice.uniform(0, 0.4)


def half_open(rig: Rig, host: Host, pipe: Pipe) -> None:
    """The client starts again, and the host hears late, or never, that the old socket is dead."""
    pipe.cut(noticed_after_s=rig.dice.choice((rig.dice.uniform(1, 4), math.inf)))


def second_tab(rig: Rig, host: Host, pipe: Pipe) -> None:
    rig.second_tab.leaves_s = _soon_s(rig, 1, 5)


def everyone_leaves(rig: Rig, host: Host, pipe: Pipe) -> None:
    """For long enough that the world can fall asleep."""
    back_s = _soon_s(rig, 2, 8)
    for player in rig.players:
        player.away_until_s = back_s
    for each in host.pipes:
        each.cut(noticed_after_s=0)


def host_stall(rig: Rig, host: Host, pipe: Pipe) -> None:
    host.stalled_until_s = _soon_s(rig, 0.05, 1)


def crashed_rule(rig: Rig, host: Host, pipe: Pipe) -> None:
    """The next command empties every bag, and then raises."""
    host.next_rule_crashes = True


def snapshot(rig: Rig, host: Host, pipe: Pipe) -> None:
    host.world.inboxes.flusher.post(KeepSnapshot(reason_for("simulated"), rig.snapshots.append))


def rollback(rig: Rig, host: Host, pipe: Pipe) -> None:
    """To any snapshot that was asked for, or that an earlier rollback kept."""

    def answered(kept: str | UserError) -> None:
        if isinstance(kept, str):
            rig.snapshots.append(kept)

    on_disk = rig.disk.list_names(host.folder.path)
    if names := [name for name in rig.snapshots if name in on_disk]:
        past = host.folder.find(rig.dice.choice(names), rig.clock.utc)
        host.world.inboxes.supervisor.post(RollBack(past, answered))
    else:
        snapshot(rig, host, pipe)


def rollback_at_power_loss(rig: Rig, host: Host, pipe: Pipe) -> None:
    rollback(rig, host, pipe)
    rig.disk.lose_power_at(rig.dice.randint(1, _STEPS_IN_A_ROLLBACK))


def ban_a_stranger(rig: Rig, host: Host, pipe: Pipe) -> None:
    """It troubles no bot, and must outlast every restart and rollback."""
    banned = (rig.dice.randbytes(16).hex(),)
    host.world.tell_session(ChangeAccess(lambda access: replace(access, banned=banned)))


def clock_forward(rig: Rig, host: Host, pipe: Pipe) -> None:
    rig.clock.step_utc(rig.dice.randint(1, rig.dice.choice((30, 300, _YEAR_S))))


def clock_back(rig: Rig, host: Host, pipe: Pipe) -> None:
    rig.clock.step_utc(-rig.dice.randint(1, 20))


def tide_edge(rig: Rig, host: Host, pipe: Pipe) -> None:
    """Skip to the last moments before a land docks or closes."""
    view = host.view
    edge_t = Tide(view.seed, rig.content.tide, view.tide).evaluate(view.t).next_boundary
    rig.clock.step_utc(edge_t - rig.dice.randint(0, 2) - rig.clock.utc)


def full_disk(rig: Rig, host: Host, pipe: Pipe) -> None:
    rig.disk_full_until_s = _soon_s(rig, 0.5, 8)


def slow_disk(rig: Rig, host: Host, pipe: Pipe) -> None:
    host.disk_stuck_until_s = _soon_s(rig, 0.5, 5)


def power_loss_in_write(rig: Rig, host: Host, pipe: Pipe) -> None:
    rig.disk.lose_power_at(rig.dice.randint(1, _STEPS_IN_A_SAVE))


def power_loss(rig: Rig, host: Host, pipe: Pipe) -> None:
    rig.disk.lose_power()
    raise PowerLoss


DECK: tuple[Fault, ...] = (
    *(delay, stall, disconnect, half_open) * 2,
    blackout,
    stop_reading,
    cut_while_joining,
    second_tab,
    everyone_leaves,
    host_stall,
    crashed_rule,
    snapshot,
    rollback,
    rollback_at_power_loss,
    ban_a_stranger,
    clock_forward,
    clock_back,
    tide_edge,
    full_disk,
    slow_disk,
    power_loss_in_write,
    power_loss,
)


def deal(rig: Rig) -> Iterator[Fault]:
    while True:
        yield from rig.dice.sample(DECK, len(DECK))
