"""What the report needs of a log, in memory that does not grow with its length."""

import contextlib
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import msgspec
from msgspec.structs import replace

from actors.observe import events
from driftlands.content.definitions import Home
from driftlands.playtest.catalogue import Catalogue
from driftlands.playtest.runs import MAX_LISTED_RUNS
from driftlands.playtest.series import OTHERS, Measure, Series, Tally
from driftlands.playtest.story import Story
from driftlands.world.journal import Combat, Economy

MAX_PLAYERS = 256


@dataclass
class Player:
    name: str = ""
    rtt_ms: Measure = field(default_factory=Measure)
    warps: Series = field(default_factory=Series)
    frames_per_s: Measure = field(default_factory=Measure)
    deeds: Counter[str] = field(default_factory=Counter)
    feedback: events.PlayerFeedback | None = None

    @property
    def warps_per_minute(self) -> float | None:
        """Each sample is one second."""
        whole = self.warps.whole
        return whole.total / whole.count * 60 if whole.count else None


class Summary:
    """Runs lie end to end on one time axis, and worlds are pooled."""

    def __init__(self) -> None:
        self.players: dict[str, Player] = {}
        self.duration_s = 0.0
        self.run_starts_s: list[float] = []
        self.work_p50_ms, self.work_p99_ms, self.work_max_ms = Series(), Measure(), Series()
        self.late_p99_ms, self.save_lag_ms = Measure(), Series()
        self.story = Story()
        self.refusals = Tally()
        self.troubles: Counter[str] = Counter()
        self.home: Home | None = None
        self._run = 1
        self._run_start_s = 0.0

    def add(self, event: events.LogEvent, run: int, elapsed_s: float) -> None:
        if run != self._run:
            self._run, self._run_start_s = run, self.duration_s
            if run <= MAX_LISTED_RUNS:
                self.run_starts_s.append(self.duration_s)
        at_s = self._run_start_s + (elapsed_s if elapsed_s > 0 else 0)  # a clock may be set back
        if at_s > self.duration_s:
            self.duration_s = at_s
        self.story.add(event, run, elapsed_s, at_s)
        match event:
            case events.LinkStats():
                self._link(event, at_s)
            case events.TickStats():
                self._ticks(event, at_s)
            case Combat() | Economy() if event.player:
                self._player(event.player).deeds[event.kind] += 1
            case events.Refusals():
                self.refusals.add(event.action, f"{event.rule}: {event.kind}", event.count)
            case events.SessionJoined():
                self._player(event.player, event.name).deeds["join"] += 1
            case events.PlayerFeedback():
                self._player(event.player, event.name).feedback = event
            case events.HostStarted():
                self.use_config(event.config)
            case _:
                self._trouble(event)

    def roster(self) -> list[Player]:
        """By name, so that the same players have the same colours from one report to the next."""
        return sorted(self.players.values(), key=lambda player: player.name.casefold())

    def _player(self, player_id: str, name: str = "") -> Player:
        if player_id not in self.players and len(self.players) >= MAX_PLAYERS:
            player_id = name = OTHERS
        if player_id not in self.players:
            self.players[player_id] = Player(player_id[:8])
        player = self.players[player_id]
        player.name = name or player.name
        return player

    def _link(self, event: events.LinkStats, at_s: float) -> None:
        player = self._player(event.player, event.name)
        if event.rtt_ms is not None:
            player.rtt_ms.add(at_s, event.rtt_ms)
        if event.buffer_ms == 0:
            return  # a bot draws nothing, so its zero warps say nothing
        if event.warps is not None:
            player.warps.add(at_s, event.warps)
        if event.frames_per_s is not None:
            player.frames_per_s.add(at_s, event.frames_per_s)

    def _ticks(self, event: events.TickStats, at_s: float) -> None:
        self.work_p50_ms.add(at_s, event.work_p50_ms)
        self.work_p99_ms.add(at_s, event.work_p99_ms)
        self.work_max_ms.add(at_s, event.work_max_ms)
        self.late_p99_ms.add(at_s, event.late_p99_ms)
        self.save_lag_ms.add(at_s, event.save_lag_ms)

    def use_config(self, config: dict[str, Any]) -> None:
        """For what there is to find, and for home, with only the sockets that its tide uses."""
        self.story.measures.catalogue = Catalogue.of(config)
        with contextlib.suppress(
            msgspec.ValidationError, LookupError, TypeError
        ):  # another version
            home = msgspec.convert(config["home"], Home, strict=False)
            self.home = replace(home, sockets=home.sockets[: config["tide"]["sockets"]])

    def _trouble(self, event: events.LogEvent) -> None:
        match event:
            case events.TicksSkipped():
                self.troubles["ticks skipped"] += event.count
            case events.SaveFailed() | events.HostStopped(saved=False):
                self.troubles["failed saves"] += 1
            case events.WorldCrashed() | events.ConnectionFault():
                self.troubles["crashes"] += 1
