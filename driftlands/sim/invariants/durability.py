"""Changes reach the disk in time, and those reported durable are there after a power cut."""

import math
from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple

from actors.messages import Flush
from driftlands.errors import UserError
from driftlands.save.envelope import Document
from driftlands.sim.host import Host
from driftlands.sim.invariants.base import Broken, differences
from driftlands.tide import Tide
from driftlands.world import entries as e
from driftlands.world.view import WorldView

_KEPT_WHOLE = (e.Structure, e.Chest, e.Gear, e.LearnedRecipe, e.SeenTemplate, e.Origin, e.Diff)
_PROMPT = frozenset((*_KEPT_WHOLE, e.Player, e.Counters, e.Access))


class _Moment(NamedTuple):
    """What a save must keep of one drain, read from the world and not from the save's bytes."""

    document: Document | None
    now_s: float
    t: int
    tables: dict[type, dict[Any, Any]]


def _lasting(view: WorldView) -> dict[type, dict[Any, Any]]:
    players = {
        each.id: (each.name, each.frame, each.equipment, each.bag, [s.spark for s in each.sockets])
        for each in view.players.values()
    }
    tables: dict[type, dict[Any, Any]] = {kind: dict(view.table(kind)) for kind in _KEPT_WHOLE}
    return tables | {
        e.Player: players,
        e.Counters: {None: view.counters},
        e.Access: {None: view.access},
    }


class Durability:
    """A reopened world is, to the last item, that of the last durable save or of a later one."""

    _host: Host
    _latest: _Moment

    def __init__(self) -> None:
        self._moments: deque[_Moment] = deque()  # the last durable one, then those on their way
        self._excused_until_s = -math.inf

    def reopen(self, boot: Callable[[], Host]) -> Host:
        try:
            self._host = boot()
        except UserError as error:
            raise Broken("durability", f"the world does not open: {error}") from None
        opened = self._now()
        losses = [self._loss(moment, opened) for moment in self._moments]
        if losses and all(losses):
            raise Broken("durability", f"against the last durable save, {losses[0]}")
        self._moments, self._latest = deque([opened]), opened
        return self._host

    def restarted(self) -> None:
        """Nothing that players were told is lost in a crash, and nothing half done is kept."""
        restarted = self._now()
        if loss := self._loss(self._latest, restarted):
            raise Broken("durability", f"after a restart, {loss}")
        self._latest = restarted

    def drained(self, flush: Flush) -> None:
        if flush.save:
            self._latest = self._now(flush.save.document)
            self._moments.append(self._latest)
        elif not _PROMPT.isdisjoint(flush.touched) and (
            _lasting(self._host.view) != self._latest.tables
        ):
            raise Broken("durability", "a drain changed what must last, and asked for no save")

    def flushed(self, landed: Document | None, *, disk_is_well: bool) -> None:
        host, moments = self._host, self._moments
        now_s, saving = host.clock.now_s, host.content.saving
        while landed and moments[0].document is not landed:
            moments.popleft()
        if not disk_is_well or now_s < host.disk_stuck_until_s:
            self._excused_until_s = now_s + saving.retry_s
        if len(moments) > 1:
            waited_ms = (now_s - max(moments[1].now_s, self._excused_until_s)) * 1000
            if waited_ms > saving.flush_deadline_ms:
                raise Broken("durability", f"a save has waited {waited_ms:.0f} ms for a good disk")

    def _now(self, document: Document | None = None) -> _Moment:
        view = self._host.view
        return _Moment(document, self._host.clock.now_s, view.t, _lasting(view))

    def _loss(self, saved: _Moment, opened: _Moment) -> str | None:
        """How the opened world differs from a saved one, apart from lands that have since left."""
        if opened.t < saved.t:
            return f"t is {opened.t}, not {saved.t}"
        view = self._host.view
        is_live = Tide(view.seed, view.content.tide, view.tide).is_docking_live
        diffs = {
            (epoch, socket, cycle, node): diff
            for (epoch, socket, cycle, node), diff in saved.tables[e.Diff].items()
            if is_live(epoch, socket, cycle, opened.t)
        }
        for kind, table in (saved.tables | {e.Diff: diffs}).items():
            if opened.tables[kind] != table:
                return f"{kind.__name__} {differences(opened.tables[kind], table)}"
        return None
