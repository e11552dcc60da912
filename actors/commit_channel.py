"""The commit channel: the only writer of the world, once a tick. `ticker` is its inbox."""

from actors import messages as m
from driftlands.content.model import Content
from driftlands.rules.commands import Commands
from driftlands.rules.drain import drain
from driftlands.rules.replication import Replicator
from driftlands.rules.snapshot import snapshot
from driftlands.save.history import Deed, deeds_in
from driftlands.save.reader import build_world
from driftlands.save.tables import SavedWorld
from driftlands.save.writer import DocumentWriter
from driftlands.world.inputs import Arrived
from driftlands.world.proposals import Notice
from driftlands.world.rows import Life


class HostCommitChannel:
    def __init__(self, saved: SavedWorld, content: Content) -> None:
        self._world = build_world(saved, content)
        self.view = self._world.view
        self._commands = Commands(self._world)
        self._replicator = Replicator(self.view)
        self._writer = DocumentWriter(self.view)
        self._notices: tuple[Notice, ...] = ()
        self._lands_are_building = False
        self._last_tide: m.TideReport | None = None
        self._lazy_ticks = self.view.ticks(content.saving.lazy_flush_s)
        self._saved_tick = 0

    def announce(self, utc: int) -> m.Tick:
        return m.Tick(self.view.tick + 1, utc, self._notices)

    def unmoved_tide(self, utc: int) -> m.TideReport | None:
        """What the tide clock would say, if it can have no news. It too is then left asleep."""
        last = self._last_tide
        is_unmoved = last and not last.edges and last.utc == utc and last.state is self.view.tide
        return last if is_unmoved else None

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
        self._last_tide = tide
        self._notices, self._lands_are_building = tuple(changes.notices), land.building
        rejections, self._commands.rejections = tuple(self._commands.rejections), []
        state = self._replicator.changes(changes.touched, inputs.saving_ok)
        resting = not session.connected and self._is_settled()
        deeds = deeds_in(changes.journal, self.view, inputs.utc) if changes.journal else ()
        urgent = self._writer.mark(changes.touched) or bool(deeds)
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
            save=self._save(urgent or resting, session.save_now, deeds),
            entities=len(world.bodies),
            resting=resting,
        )

    def save_request(self, *, prompt: bool, deeds: tuple[Deed, ...] = ()) -> m.SaveRequest:
        self._saved_tick = self.view.tick
        return m.SaveRequest(self.view.tick, self._writer.document(), prompt, deeds)

    def _save(self, urgent: bool, demanded: bool, deeds: tuple[Deed, ...]) -> m.SaveRequest | None:
        overdue = self.view.tick - self._saved_tick >= self._lazy_ticks
        if demanded or (self._writer.dirty and (urgent or overdue)):
            return self.save_request(prompt=demanded, deeds=deeds)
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
