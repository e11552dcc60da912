"""The commit channel: the only writer of the world, once a tick. It never waits on a send."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

import trio

from actors import messages as m
from actors.land_lifecycle import NOTHING_TO_DO
from actors.observe.events import TicksSkipped
from actors.pacing import Alarm, Pacer
from driftlands.content.model import Content
from driftlands.rules.commands import Commands
from driftlands.rules.drain import drain
from driftlands.rules.replication import Replicator
from driftlands.save.reader import build_world
from driftlands.save.tables import SavedWorld
from driftlands.save.writer import DocumentWriter, snapshot
from driftlands.world.inputs import Arrived
from driftlands.world.journal import Event
from driftlands.world.proposals import Notice
from driftlands.world.rows import Life

R = TypeVar("R", bound=m.ActorMessage)


class HostCommitChannel:
    def __init__(self, saved: SavedWorld, content: Content) -> None:
        self._world = build_world(saved, content)
        self.view = self._world.view
        self._commands = Commands(self._world)
        self._replicator = Replicator(self.view)
        self._writer = DocumentWriter(self.view)
        self._notices: tuple[Notice, ...] = ()
        self._lands_are_building = False
        self._lazy_ticks = self.view.ticks(content.saving.lazy_flush_s)
        self._saved_tick = 0

    def announce(self) -> m.Tick:
        return m.Tick(self.view.tick + 1, self._notices)

    def needs_lands(self, tide: m.TideReport) -> bool:
        """Whether the land actor has work. Most ticks it has none, and is left asleep."""
        return bool(tide.edges) or self._lands_are_building

    def step(
        self, inputs: m.TickInputs, tide: m.TideReport, land: m.LandReport, combat: m.CombatReport
    ) -> m.Flush:
        world, session = self._world, inputs.session
        world.begin(world.tick + 1)
        drain(
            world,
            self._commands,
            tide.state,
            land.proposals,
            combat.proposals,
            session.poses,
            session.arrivals,
        )
        changes = world.end()
        self._notices, self._lands_are_building = tuple(changes.notices), land.building
        rejections, self._commands.rejections = tuple(self._commands.rejections), []
        state = self._replicator.changes(changes.touched, inputs.saving_ok)
        resting = not session.connected and self._is_settled()
        urgent = self._writer.mark(changes.touched)
        return m.Flush(
            tick=world.tick,
            inputs=inputs,
            state=state,
            told=tuple(changes.told),
            rejections=rejections,
            refused_poses=tuple(changes.refused_poses),
            journal=tuple(changes.journal),
            touched=changes.touched,
            joining=self._joining(session),
            save=self._save(urgent or resting, session.save_now),
            entities=len(world.bodies),
            resting=resting,
        )

    def save_request(self, *, prompt: bool) -> m.SaveRequest:
        self._saved_tick = self.view.tick
        return m.SaveRequest(self.view.tick, self._writer.document(), prompt)

    def _save(self, urgent: bool, demanded: bool) -> m.SaveRequest | None:
        overdue = self.view.tick - self._saved_tick >= self._lazy_ticks
        if demanded or (self._writer.dirty and (urgent or overdue)):
            return self.save_request(prompt=demanded)
        return None

    def _joining(self, session: m.SessionReport) -> m.Joining | None:
        joiners = tuple(each.connection for each in session.arrivals if isinstance(each, Arrived))
        if not joiners:
            return None
        return m.Joining(joiners, snapshot(self.view), self._replicator.baseline())

    def _is_settled(self) -> bool:
        return not (self._commands.pending or self.view.effects) and all(
            vitals.life is Life.ALIVE for vitals in self.view.vitals.values()
        )


class Outboxes(NamedTuple):
    session: trio.MemorySendChannel[m.Tick | m.TimedFlush]
    tide: trio.MemorySendChannel[m.Tick]
    combat: trio.MemorySendChannel[m.Tick]
    land: trio.MemorySendChannel[m.TideReport]
    flusher: trio.MemorySendChannel[m.SaveRequest]


class Mail:
    """Sorts the inbox by kind, so that the order in which trio ran the senders cannot matter."""

    def __init__(self, inbox: trio.MemoryReceiveChannel[m.CommitInbound], saving_ok: bool) -> None:
        self._inbox = inbox
        self._held: dict[type, m.ActorMessage] = {}
        self.saving_ok = saving_ok
        self.save_lag_s = 0.0

    async def wait_for(self, *kinds: type) -> None:
        """Until a message of one of these kinds is held."""
        while self._held.keys().isdisjoint(kinds):
            try:
                message = self._inbox.receive_nowait()
            except trio.WouldBlock:
                message = await self._inbox.receive()
            if isinstance(message, m.SaveReport):
                self.saving_ok = message.error is None
                self.save_lag_s = max(self.save_lag_s, message.lag_s)
            else:
                self._held[type(message)] = message

    async def take(self, kind: type[R]) -> R:
        await self.wait_for(kind)
        message = self._held.pop(kind)
        assert isinstance(message, kind)
        return message

    def holds(self, kind: type) -> bool:
        return kind in self._held


async def run(
    channel: HostCommitChannel,
    mail: Mail,
    out: Outboxes,
    alarm: Alarm,
    log: Callable[[Event], None],
) -> None:
    """Sleep until woken, tick until there is nothing to do, and so on until stopped."""
    pacer = Pacer(channel.view.content.netcode)
    while True:
        await mail.wait_for(m.Wake, m.Stop)
        if not mail.holds(m.Wake):
            return
        await mail.take(m.Wake)
        pacer.start(trio.current_time())
        resting = False
        while not resting:
            if skipped := pacer.advance(trio.current_time()):
                log(TicksSkipped(skipped))
            await alarm.sleep_until(pacer.due_s)
            stopping = mail.holds(m.Stop)
            resting = await _tick(channel, mail, out, pacer.due_s, stopping)
            if stopping:
                return


async def _tick(
    channel: HostCommitChannel, mail: Mail, out: Outboxes, due_s: float, last: bool
) -> bool:
    began_s, tick = trio.current_time(), channel.announce()
    out.session.send_nowait(tick)
    out.tide.send_nowait(tick)
    out.combat.send_nowait(tick)
    tide, land = await mail.take(m.TideReport), NOTHING_TO_DO
    if channel.needs_lands(tide):
        out.land.send_nowait(tide)
        land = await mail.take(m.LandReport)
    combat, session = await mail.take(m.CombatReport), await mail.take(m.SessionReport)

    flush = channel.step(m.TickInputs(tide.utc, session, mail.saving_ok), tide, land, combat)

    if save := channel.save_request(prompt=True) if last else flush.save:
        out.flusher.send_nowait(save)
    out.session.send_nowait(m.TimedFlush(flush, due_s, began_s, mail.save_lag_s, last))
    mail.save_lag_s = 0.0
    return flush.resting
