"""Each command is taken once, has its effect once, and is answered once."""

from collections import Counter

from actors.messages import Flush
from driftlands.rules.firing import FORK_BITS
from driftlands.sim.host import Host
from driftlands.sim.invariants.base import Broken, Invariant, differences
from driftlands.world import commands as c
from driftlands.world import outcomes as o
from driftlands.world.inputs import Submitted

# Each of these outcomes comes from one accepted command of its kind, and from nothing else.
_OUTCOME_OF: dict[type, type] = {
    c.SessionReady: o.PlayerJoined,
    c.DashStarted: o.PlayerDashed,
    c.CraftCommit: o.CraftCommitted,
    c.PlaceStructure: o.StructurePlaced,
    c.Demolish: o.StructureDemolished,
    c.Equip: o.EquipmentChanged,
    c.Hone: o.GearHoned,
    c.FireSpark: o.SparkFired,
    c.MarkMap: o.MapMarked,
}
_COUNTED = frozenset(_OUTCOME_OF.values())


def _is_fork_or_echo(outcome: o.Outcome) -> bool:
    return isinstance(outcome, o.SparkFired) and bool(outcome.spawn_id & FORK_BITS)


class CommandsOnce(Invariant):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._last_seq: dict[int, int] = {}
        self._unanswered: dict[tuple[int | None, int], tuple[c.Command, int]] = {}

    def drained(self, flush: Flush) -> None:
        for arrival in flush.inputs.session.arrivals:
            if isinstance(arrival, Submitted):
                self._take(arrival, flush.tick)
        for intent, _, _ in flush.rejections:
            self._answer(intent.connection, intent.client_seq)
        if flush.told:
            self._check_effects(flush)
        for command, tick in self._unanswered.values():
            if flush.resting or flush.tick - tick > self.content.netcode.max_resolve_ahead_ticks:
                raise Broken("commands", f"{command} was never answered")

    def _take(self, submitted: Submitted, tick: int) -> None:
        connection, seq = submitted.connection, submitted.client_seq
        if seq <= self._last_seq.get(connection, 0):
            raise Broken("commands", f"{submitted} reached the world twice, or out of order")
        self._last_seq[connection] = seq
        self._unanswered[connection, seq] = submitted.command, tick

    def _answer(self, connection: int | None, seq: int) -> c.Command:
        if (connection, seq) not in self._unanswered:
            raise Broken("commands", f"connection {connection} got a second answer to {seq}")
        return self._unanswered.pop((connection, seq))[0]

    def _check_effects(self, flush: Flush) -> None:
        owed, told = Counter[str](), Counter[str]()
        for outcome, _, connection in flush.told:
            if isinstance(outcome, o.CommandAccepted):
                if effect := _OUTCOME_OF.get(type(self._answer(connection, outcome.client_seq))):
                    owed[effect.__name__] += 1
            elif type(outcome) in _COUNTED and not _is_fork_or_echo(outcome):
                told[type(outcome).__name__] += 1
        if told != owed:
            raise Broken("commands", f"the count of {differences(told, owed)}")
