"""Was the session healthy? A thing that nobody measured is neither healthy nor unhealthy."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from driftlands.content.settings import PlaytestThresholds
from driftlands.playtest.summary import Player, Summary

Status = Literal["healthy", "unhealthy", "no data"]


class Reading(NamedTuple):
    """One figure against its limit."""

    what: str
    value: float | None
    limit: float
    unit: str = ""

    @property
    def status(self) -> Status:
        if self.value is None:
            return "no data"
        return "healthy" if self.value <= self.limit else "unhealthy"


class Check(NamedTuple):
    title: str
    readings: list[Reading]
    advice: str

    @property
    def status(self) -> Status:
        return worst(reading.status for reading in self.readings)


def worst(statuses: Iterable[Status]) -> Status:
    return max(statuses, key=("healthy", "no data", "unhealthy").index)


def judge(summary: Summary, limits: PlaytestThresholds) -> list[Check]:
    rtt_ms, rtt_who = _worst_player(summary, lambda player: player.rtt_ms.percentile(95))
    warps, warps_who = _worst_player(summary, lambda player: player.warps_per_minute)
    work_ms, late_ms = summary.work_p99_ms.percentile(95), summary.late_p99_ms.percentile(95)
    lag_ms = summary.save_lag_ms.whole.peak if summary.save_lag_ms.bins else None
    troubles = summary.troubles
    return [
        Check(
            "RTT",
            [Reading(f"p95 of the worst link{rtt_who}", rtt_ms, limits.rtt_p95_ms, "ms")],
            "Dodges will have felt unfair. If every link is slow, suspect the host's.",
        ),
        Check(
            "Warps",
            [Reading(f"on the worst screen{warps_who}", warps, limits.warps_per_minute, "a min")],
            "Bodies jumped on screen. Compare jitter_ms with buffer_ms in rtt.csv.",
        ),
        Check(
            "Tick budget",
            [
                Reading("p99 work, in 95% of seconds", work_ms, limits.tick_work_ms, "ms"),
                Reading("p99 lateness, in 95% of seconds", late_ms, limits.tick_late_ms, "ms"),
                Reading("ticks skipped", troubles["ticks skipped"], 0),
                Reading("crashes", troubles["crashes"], 0),
            ],
            "Late ticks with little work mean a busy machine. A crash's traceback is in the log.",
        ),
        Check(
            "Saving",
            [
                Reading("longest wait for the disk", lag_ms, limits.save_lag_ms, "ms"),
                Reading("failed saves", troubles["failed saves"], 0),
            ],
            "A crash would have cost progress. Check the speed and free space of the world's disk.",
        ),
        *_by_the_players(summary, limits.complaints_percent),
    ]


def _by_the_players(summary: Summary, limit: float) -> list[Check]:
    """Each player's latest answers. The form is optional, so with none there is no check."""
    forms = [player.feedback for player in summary.players.values() if player.feedback]
    complaints = {
        "found it unresponsive": (False, [form.responsive for form in forms]),
        "saw others stutter": (True, [form.others_stuttered for form in forms]),
        "had no fun": (False, [form.fun for form in forms]),
    }
    readings = [
        Reading(f"{what}, of {given} who said", 100 * answers.count(bad) / given, limit, "%")
        for what, (bad, answers) in complaints.items()
        if (given := len(answers) - answers.count(None))
    ]
    return [Check("Players", readings, "Read their comments, above.")] if readings else []


def headline(checks: list[Check]) -> str:
    status = worst(check.status for check in checks)
    titles = ", ".join(check.title for check in checks if check.status == status)
    return {
        "healthy": "This session was healthy",
        "unhealthy": f"This session was unhealthy: {titles}",
        "no data": f"No trouble seen, but no data on: {titles}",
    }[status]


def _worst_player(
    summary: Summary, measure: Callable[[Player], float | None]
) -> tuple[float | None, str]:
    scores = [(v, p.name) for p in summary.players.values() if (v := measure(p)) is not None]
    value, name = max(scores, default=(None, ""))
    return value, f" ({name})" if value else ""
