"""Which run a line belongs to, and what `run.json` says of each."""

from typing import Any

from msgspec import Struct, field

from actors.observe import events
from driftlands.content.overlays import merge
from driftlands.playtest.reader import Parser, Stamp

MAX_LISTED_RUNS = 100
MAX_LISTED_WORLDS = 1000
_MAX_HOSTS = 10_000
_MAX_OVERLAYS = 10
SEVERAL_CONFIGS = "Its worlds were played with more than one config, and only one is shown."


class PlayedWorld(Struct):
    """A world as its run first opened it.

    Each of `overlays` is how a config that players joined it under differed from the run's.
    """

    name: str
    seed: str
    t: int
    overlays: list[dict[str, Any]] = field(default_factory=list)


class Run(Struct):
    """One start of a host, or a fleet's `hosts` for as long as one runs. Unknowns are None."""

    run: int
    started_utc: str
    version: str | None = None
    profile: str | None = None
    duration_s: float = 0.0
    saved: bool | None = None
    worlds: list[PlayedWorld] = field(default_factory=list)
    config: dict[str, Any] | None = None
    hosts: list[str] = field(default_factory=list)


def with_overlay(config: dict[str, Any], overlay: dict[str, Any]) -> dict[str, Any]:
    merged: dict[str, Any] = merge(config, overlay, ("config",), [])
    return merged


class Runs:
    """Follows a log from run to run."""

    def __init__(self) -> None:
        self.listed: list[Run] = []
        self.current = Run(0, "")
        self.lost_lines = 0
        self.is_changed = False
        self._started_unix_s = 0.0
        self._running: set[str] = set()
        self._all_saved = True
        self._overlays: dict[str, dict[str, Any]] = {}

    def overlay_of(self, world: str) -> dict[str, Any]:
        """How its config differs from the run's, at this point in the log."""
        return self._overlays.get(world, {})

    def follow(self, event: events.LogEvent, stamp: Stamp, unix_s: float) -> float:
        """Take in one event, and return its seconds since the run began."""
        kind = type(event)
        if (kind is events.HostStarted and not (stamp.host and self._running)) or not self.listed:
            self._begin(stamp, unix_s)
        if stamp.host and stamp.host not in self._running and len(self._running) < _MAX_HOSTS:
            self._running.add(stamp.host)
            if len(self.current.hosts) < _MAX_HOSTS:
                self.current.hosts.append(stamp.host)
        if kind in _ABOUT_THE_RUN:
            self._note(event, stamp)
        elif kind is events.SessionJoined:
            self._note_join(stamp.world)
        elapsed_s = round((unix_s - self._started_unix_s) * 1000) / 1000
        if elapsed_s > self.current.duration_s:
            self.current.duration_s = elapsed_s
        return elapsed_s

    def describe(self, parser: Parser, rows: dict[str, int]) -> dict[str, object]:
        """The first run and its first world lead, since most logs hold no others."""
        first = self.listed[0]
        return {
            "version": first.version,
            "profile": first.profile,
            "seed": first.worlds[0].seed if first.worlds else None,
            "t": first.worlds[0].t if first.worlds else None,
            "lines": parser.lines,
            "skipped_lines": parser.skipped,
            "lost_lines": self.lost_lines,
            "rows": rows,
            "run_count": self.current.run,
            "config": first.config,
            "runs": self.listed,
        }

    def _begin(self, stamp: Stamp, unix_s: float) -> None:
        self.current = Run(self.current.run + 1, stamp.timestamp)
        self._started_unix_s = unix_s
        self._running, self._all_saved, self._overlays = set(), True, {}
        self.is_changed = True
        if len(self.listed) < MAX_LISTED_RUNS:
            self.listed.append(self.current)

    def _note_join(self, name: str) -> None:
        """A change of config restarts a world, so all who play under it join first."""
        overlay = self.overlay_of(name)
        for world in self.current.worlds:
            if world.name == name and world.overlays[-1:] != [overlay]:
                world.overlays = [*world.overlays, overlay][-_MAX_OVERLAYS:]
                self.is_changed = True

    def _note(self, event: events.LogEvent, stamp: Stamp) -> None:
        run = self.current
        self.is_changed = True
        match event:
            case events.HostStarted():
                run.version, run.profile, run.config = event.version, event.profile, event.config
            case events.WorldStarted() if len(run.worlds) < MAX_LISTED_WORLDS:
                if all(world.name != stamp.world for world in run.worlds):
                    run.worlds.append(PlayedWorld(stamp.world, event.seed, event.t))
            case events.WorldConfigured() if len(self._overlays) < MAX_LISTED_WORLDS:
                self._overlays[stamp.world] = event.overlay
            case events.HostStopped():
                self._running.discard(stamp.host)
                self._all_saved &= event.saved
                run.saved = None if self._running else self._all_saved
            case events.LogLinesLost():
                self.lost_lines += event.count


_ABOUT_THE_RUN = {
    events.HostStarted,
    events.WorldStarted,
    events.WorldConfigured,
    events.HostStopped,
    events.LogLinesLost,
}
