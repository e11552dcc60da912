"""Changes reach the disk in time, and outlast a power cut or a crash. A rollback loses nothing."""

import math
from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec.structs import astuple

from actors.messages import Flush, KeepSnapshot, Restarted, RollBack, SaveRequest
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
    """What a save must keep of one drain, read from the world and not from the save's bytes.

    The first after a rollback has the document that it `displaced`.
    """

    document: Document
    now_s: float
    t: int
    tables: dict[type, dict[Any, Any]]
    displaced: Document | None = None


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


def _taken_back(present: _Moment, past: _Moment) -> _Moment:
    """Time, who may join and the next ids stay as they are."""
    (now,), (then,) = (moment.tables[e.Counters].values() for moment in (present, past))
    counters = e.Counters(*map(max, astuple(now), astuple(then)))
    kept = {e.Access: present.tables[e.Access], e.Counters: {None: counters}}
    return present._replace(tables=past.tables | kept)


def _bytes_of(document: Document) -> bytes:
    return b"".join(document.tables.values())


def _missed(tables: dict[type, dict[Any, Any]]) -> object:
    """All but what may wait for the next save: wear on what is worn, and swings at nodes."""
    players = {
        player: (name, frame, [piece and piece.gear for piece in worn], bag, sparks)
        for player, (name, frame, worn, bag, sparks) in tables[e.Player].items()
    }
    return tables | {e.Player: players, e.Diff: {}}


class Durability:
    """A reopened world is, to the last item, that of the last durable save or of a later one."""

    _host: Host
    _latest: _Moment

    def __init__(self) -> None:
        self._moments: deque[_Moment] = deque()  # the last durable one, then those on their way
        self._excused_until_s = -math.inf
        self._snapshots: dict[bytes, _Moment] = {}
        self._going_back_to: _Moment | None = None
        self._displaced: Document | None = None

    def reopen(self, boot: Callable[[], Host]) -> Host:
        try:
            self._host = boot()
        except UserError as error:
            raise Broken("durability", f"the world does not open: {error}") from None
        opened = self._now(self._host.world.flusher.newest)
        losses = [self._loss(moment, opened) for moment in self._moments]
        if losses and all(losses):
            raise Broken("durability", f"against the last durable save, {losses[0]}")
        if losses:
            self._reach(losses.index(None))
        self._moments, self._latest, self._going_back_to = deque([opened]), opened, None
        return self._host

    def saw(self, message: object) -> None:
        newest = self._moments[-1]
        match message:
            case SaveRequest():
                self._latest = self._now(message.document)
                self._moments.append(self._latest._replace(displaced=self._displaced))
                self._displaced = None
            case KeepSnapshot():
                self._snapshots[_bytes_of(newest.document)] = newest
            case RollBack(past) if not self._going_back_to:
                self._going_back_to = self._snapshots.get(_bytes_of(past.document))
                if not self._going_back_to:
                    raise Broken("rollback", f"{past.name} is not the world as it was kept")
            case Restarted():
                self._restarted(newest.document)

    def _restarted(self, newest: Document) -> None:
        """A crash loses nothing that players were told, and keeps nothing half done."""
        restarted, past = self._now(newest), self._going_back_to
        if past is None:
            if loss := self._loss(self._latest, restarted):
                raise Broken("durability", f"after a restart, {loss}")
        elif loss := self._loss(_taken_back(self._latest, past), restarted):
            raise Broken("rollback", f"after a rollback, {loss}")
        self._latest, self._going_back_to = restarted, None
        self._displaced = newest if past else None

    def drained(self, flush: Flush) -> None:
        if flush.save or _PROMPT.isdisjoint(flush.touched):
            return
        if _missed(_lasting(self._host.view)) != _missed(self._latest.tables):
            raise Broken("durability", "a drain changed what must last, and asked for no save")

    def flushed(self, landed: Document | None, *, disk_is_well: bool) -> None:
        host, moments = self._host, self._moments
        now_s, saving = host.clock.now_s, host.content.saving
        if landed:
            self._reach([moment.document is landed for moment in moments].index(True))
        if not disk_is_well or now_s < host.disk_stuck_until_s:
            self._excused_until_s = now_s + saving.retry_s
        if len(moments) > 1:
            waited_ms = (now_s - max(moments[1].now_s, self._excused_until_s)) * 1000
            if waited_ms > saving.flush_deadline_ms:
                raise Broken("durability", f"a save has waited {waited_ms:.0f} ms for a good disk")

    def _reach(self, index: int) -> None:
        """That moment is on disk, and so must be the world that any rollback up to it displaced."""
        moments, folder = self._moments, self._host.folder
        displaced = [moments[at].displaced for at in range(1, index + 1) if moments[at].displaced]
        for _ in range(index):
            moments.popleft()
        if displaced:
            names = [each.name for each in folder.candidates() if "rollback" in each.name]
            if displaced[-1] not in [folder.find(name, 0).document for name in names]:
                raise Broken(
                    "rollback", "the world was rolled back with no snapshot of the present"
                )

    def _now(self, document: Document) -> _Moment:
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
