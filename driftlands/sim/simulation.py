"""One run: faults, players, the host and the invariants, tick by tick."""

import hashlib
import math
import traceback
from collections import Counter
from collections.abc import Callable

import msgspec

from actors.messages import Flush, Restarted
from driftlands.content.model import Content
from driftlands.rules.catalogue import TABLES
from driftlands.sim import faults, mischief
from driftlands.sim.disk import PowerLoss
from driftlands.sim.host import Host
from driftlands.sim.invariants import EACH_BOOT, Broken, Durability, Invariant, check_service
from driftlands.sim.rig import Rig
from driftlands.world.journal import TideTurn
from driftlands.world.outcomes import CommandRejected

_OFF_S = (0.1, 3.0)
_STEPS_IN_A_BOOT = 40
_BOOT_POWER_LOSS_CHANCE = 0.3


class Violation(msgspec.Struct, frozen=True):
    """`tick` counts from the start of the run. Any exception breaks the invariant "exception"."""

    invariant: str
    tick: int
    detail: str


class Report(msgspec.Struct, frozen=True):
    """A run ends at its first violation, and `ticks` is how far it got."""

    seed: int
    ticks: int
    state_hash: str
    faults: dict[str, int]
    outcomes: dict[str, int]
    rejections: dict[str, int]
    closes: dict[str, int]
    tide: dict[str, int]
    violations: list[Violation]


def simulate(
    content: Content, seed: int, ticks: int, on_tick: Callable[[], None] = lambda: None
) -> Report:
    simulation, violations = _Simulation(content, seed), []
    clock = simulation.rig.clock
    try:
        simulation.rig.install_world()
        for _ in range(ticks):
            simulation.step()
            on_tick()
    except Broken as broken:
        violations.append(Violation(broken.invariant, clock.ticks, broken.detail))
    except Exception:
        violations.append(Violation("exception", clock.ticks, traceback.format_exc()))
    return simulation.report(seed, violations)


def _by_name(counts: Counter[str]) -> dict[str, int]:
    return dict(sorted(counts.items()))


class _Simulation:
    def __init__(self, content: Content, seed: int) -> None:
        self.rig = Rig(content, seed)
        self._faults = Counter[str]()
        self._outcomes = Counter[str]()
        self._rejections = Counter[str]()
        self._tide = Counter[str]()
        self._history = hashlib.sha256()
        self._deck = faults.deal(self.rig)
        self._next_fault_s = self._next_mischief_s = 0.0
        self._durability = Durability()
        self._invariants: list[Invariant] = []

    def step(self) -> None:
        rig = self.rig
        rig.clock.advance()
        now_s = rig.clock.now_s
        for player in rig.players:
            player.act(rig.host, now_s)
        try:
            if rig.host:
                self._make_trouble(rig.host, now_s)
                self._run(rig.host, now_s)
            elif now_s >= rig.off_until_s:
                self._boot()
        except PowerLoss:
            self._go_dark(now_s)

    def report(self, seed: int, violations: list[Violation]) -> Report:
        closes = sum((player.closes for player in self.rig.players), Counter[str]())
        return Report(
            seed,
            self.rig.clock.ticks,
            self._state_hash(),
            faults=_by_name(self._faults),
            outcomes=_by_name(self._outcomes),
            rejections=_by_name(self._rejections),
            closes=_by_name(closes),
            tide=_by_name(self._tide),
            violations=violations,
        )

    def _state_hash(self) -> str:
        """Of every save that was made, and of the whole world as it stands."""
        state = self._history.copy()
        if host := self.rig.host:
            tables = [list(host.view.table(kind).values()) for kind in TABLES]
            state.update(msgspec.json.encode([host.view.tick, host.view.tide, tables]))
        return state.hexdigest()[:16]

    def _make_trouble(self, host: Host, now_s: float) -> None:
        if now_s < self._next_fault_s and now_s < self._next_mischief_s:
            return
        rig, dice = self.rig, self.rig.dice
        pipes = [bot.pipe for bot in rig.bots if bot.pipe and bot.client.ready]
        if not pipes:
            return
        if now_s >= self._next_fault_s:
            self._next_fault_s = now_s + dice.uniform(*faults.GAP_S)
            fault = next(self._deck)
            self._faults[fault.__name__] += 1
            fault(rig, host, dice.choice(pipes))
        else:
            self._next_mischief_s = now_s + dice.uniform(*mischief.GAP_S)
            [prank] = dice.choices(list(mischief.WEIGHTS), list(mischief.WEIGHTS.values()))
            self._faults[prank.__name__] += 1
            prank(dice.choice(pipes), dice)

    def _run(self, host: Host, now_s: float) -> None:
        host.run_ticks()
        disk = self.rig.disk
        disk.full = now_s < self.rig.disk_full_until_s
        self._durability.flushed(host.run_disk(), disk_is_well=not disk.full)
        check_service(host, self.rig.players)

    def _drained(self, flush: Flush) -> None:
        self._count(flush)
        for invariant in self._invariants:
            invariant.drained(flush)
        self._durability.drained(flush)

    def _watch(self, message: object) -> None:
        self._durability.saw(message)
        if isinstance(message, Restarted) and self.rig.host:
            self._invariants = [invariant(self.rig.host) for invariant in EACH_BOOT]

    def _count(self, flush: Flush) -> None:
        for told in flush.told:
            self._outcomes[type(told.outcome).__name__] += 1
        for rejection in flush.rejections:
            self._outcomes[CommandRejected.__name__] += 1
            self._rejections[rejection.reason.name] += 1
        for event in flush.journal:
            if isinstance(event, TideTurn):
                self._tide[event.kind] += 1
        if flush.save:
            self._history.update(b"".join(flush.save.document.tables.values()))

    def _boot(self) -> None:
        rig = self.rig
        if rig.dice.random() < _BOOT_POWER_LOSS_CHANCE:
            rig.disk.lose_power_at(rig.dice.randint(1, _STEPS_IN_A_BOOT))
        rig.host = host = self._durability.reopen(
            lambda: Host(rig.content, rig.disk, rig.clock, self._drained, self._watch)
        )
        rig.disk.lose_power_at(None)
        self._invariants = [invariant(host) for invariant in EACH_BOOT]

    def _go_dark(self, now_s: float) -> None:
        rig = self.rig
        if rig.host is None:
            self._faults["power_loss_in_boot"] += 1
        rig.host, rig.off_until_s = None, now_s + rig.dice.uniform(*_OFF_S)
        rig.disk.full, rig.disk_full_until_s = False, -math.inf  # a host will not start otherwise
        for player in rig.players:
            if player.pipe:
                player.pipe.let_go()
