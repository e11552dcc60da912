"""Runs commands, holds those that wind up, and gives each exactly one answer."""

from collections.abc import Callable
from typing import Any, NamedTuple

from driftlands.content.model import index_of
from driftlands.content.terrain import node_socket
from driftlands.rules import (
    building,
    crafting,
    ending,
    firing,
    gear,
    inventory,
    lighthouse,
    losses,
    mutations,
    presence,
    sandbox,
    shrines,
    sparks,
    strike,
    vitals,
)
from driftlands.rules.geometry import facing_of
from driftlands.rules.preconditions import Intent
from driftlands.rules.windups import Windup
from driftlands.world import commands as c
from driftlands.world.inputs import Submitted
from driftlands.world.outcomes import CommandAccepted, WindupStarted
from driftlands.world.reasons import Reason, Refused, require
from driftlands.world.rows import Life
from driftlands.world.tables import World
from driftlands.world.view import WorldView

RULES: dict[type, Callable[[World, Intent, Any], None]] = {
    c.StrikeResolve: strike.resolve,
    c.DashStarted: strike.dash,
    c.ReviveStart: vitals.start_revive,
    c.ReviveCancel: vitals.cancel_revive,
    c.InventoryTransfer: inventory.transfer,
    c.CraftCommit: crafting.craft,
    c.PlaceStructure: building.place,
    c.Demolish: building.demolish,
    c.Discard: inventory.discard,
    c.Equip: gear.equip,
    c.Hone: gear.hone,
    c.SocketSpark: sparks.socket_spark,
    c.ChooseFrame: sparks.choose_frame,
    c.FireSpark: firing.fire,
    c.UseDoor: building.use_door,
    c.MarkMap: presence.mark_map,
    c.GiveUp: vitals.give_up,
    c.DismissLoss: losses.dismiss,
    c.SupplyLens: lighthouse.supply,
    c.SetLens: lighthouse.set_lens,
    c.LightLighthouse: ending.light,
    c.GrantLens: lighthouse.grant,
    c.Give: sandbox.give,
    c.SpawnEnemy: sandbox.spawn,
    c.Heal: sandbox.heal,
    c.DockLand: sandbox.dock_land,
    c.FitMutation: mutations.fit,
    c.ConsultShrine: shrines.consult,
    c.TakeMutation: shrines.take,
    c.BuyMutation: mutations.buy,
    c.GrantMutation: mutations.grant,
}

_EVEN_WHEN_DOWN = (c.MarkMap, c.GiveUp, c.DismissLoss, c.Heal)
_ONLY_IN_A_SANDBOX = (c.Give, c.SpawnEnemy, c.Heal, c.DockLand, c.GrantLens, c.GrantMutation)

_WINDING_UP: dict[type, Callable[[WorldView, Intent, Any], Windup]] = {
    c.StrikeResolve: strike.wind_up,
    c.FireSpark: firing.wind_up,
}


class HalfApplied(RuntimeError):
    """A bug: a rule refused its command after it had changed something."""


class Rejection(NamedTuple):
    intent: Intent
    kind: str
    reason: Reason


class Commands:
    """The commands of one world. Pending windups are kept in the order of their arrival."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.pending: dict[tuple[str, int], Windup] = {}
        self.rejections: list[Rejection] = []

    def submit(self, submitted: Submitted) -> None:
        world = self._world
        seat = world.seats[submitted.connection]
        docking = world.places[seat.player].docking if seat.ready else None
        intent = Intent(
            seat.player, seat.slot, seat.connection, submitted.client_seq, world.tick, docking
        )
        self._answer(intent, submitted.command, self._receive)

    def resolve_due(self) -> None:
        for windup in list(self.pending.values()):
            if windup.due_tick <= self._world.tick:
                self._resolve(windup)

    def resolve_due_harvests(self, socket: int) -> None:
        """For a land that closes on this tick: these swings are paid first."""
        for windup in list(self.pending.values()):
            swing = windup.command
            if (
                windup.due_tick <= self._world.tick
                and isinstance(swing, c.StrikeResolve)
                and swing.target == c.Target.NODE
                and node_socket(swing.node) == socket
            ):
                self._resolve(windup)

    def _resolve(self, windup: Windup) -> None:
        del self.pending[windup.intent.player, windup.lane]
        self._answer(windup.intent, windup.command, self._run)

    def _answer(
        self, intent: Intent, command: c.Command, attempt: Callable[[Intent, c.Command], bool]
    ) -> None:
        """`attempt` returns False if the command is now winding up, to be answered later."""
        writes = self._world.changes.writes
        try:
            done = attempt(intent, command)
        except Refused as refusal:
            if self._world.changes.writes != writes:
                raise HalfApplied(f"{command} was refused after a write") from refusal
            self.rejections.append(Rejection(intent, type(command).__name__, refusal.reason))
        else:
            if done:
                accepted = CommandAccepted(intent.client_seq)
                self._world.tell(accepted, intent.slot, only=intent.connection)

    def _receive(self, intent: Intent, command: c.Command) -> bool:
        seat = self._world.seats[intent.connection]
        if isinstance(command, c.SessionReady):
            presence.join(self._world, seat)
            return True
        require(seat.ready, Reason.ActorDead)
        if isinstance(command, c.StrikeRevoke):
            self._revoke(intent, command)
            return True
        if type(command) in _WINDING_UP:
            return self._wind_up(intent, command)
        return self._run(intent, command)

    def _run(self, intent: Intent, command: c.Command) -> bool:
        if not isinstance(command, _EVEN_WHEN_DOWN):
            self._require_alive(intent)
        if isinstance(command, _ONLY_IN_A_SANDBOX):
            require(self._world.meta.sandbox, Reason.NotSandbox)
        RULES[type(command)](self._world, intent, command)
        return True

    def _require_alive(self, intent: Intent) -> None:
        require(self._world.vitals[intent.player].life is Life.ALIVE, Reason.ActorDead)

    def _wind_up(self, intent: Intent, command: c.Command) -> bool:
        world = self._world
        self._require_alive(intent)
        windup = _WINDING_UP[type(command)](world, intent, command)
        ticks = windup.due_tick - world.tick
        require((intent.player, windup.lane) not in self.pending, Reason.WindingUp)
        require(ticks <= world.content.netcode.max_resolve_ahead_ticks, Reason.TooFarAhead)
        if ticks == 0:
            return self._run(intent, command)
        self.pending[intent.player, windup.lane] = windup
        if windup.prelude:
            world.tell(windup.prelude, intent.slot)
        spark = index_of(world.content.index.sparks, windup.spark)
        world.tell(WindupStarted(spark, facing_of(*windup.aim), ticks), intent.slot)
        return False

    def _revoke(self, intent: Intent, revoke: c.StrikeRevoke) -> None:
        windup = self.pending.get((intent.player, strike.LANE))
        swing = windup.command if windup else None
        if not (windup and isinstance(swing, c.StrikeResolve) and swing.swing == revoke.swing):
            raise Refused(Reason.NothingToCancel)
        del self.pending[intent.player, strike.LANE]
        self.rejections.append(Rejection(windup.intent, type(swing).__name__, Reason.Revoked))
