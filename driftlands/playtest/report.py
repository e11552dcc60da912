"""`report.html`: how the game went, and then how the network and the host did."""

import base64
from datetime import timedelta
from textwrap import shorten

from driftlands.content.settings import PlaytestThresholds
from driftlands.playtest import page
from driftlands.playtest.convert import Conversion
from driftlands.playtest.drawing import Plot
from driftlands.playtest.game_plots import game_plots
from driftlands.playtest.health_plots import health_plots
from driftlands.playtest.measures import Measures
from driftlands.playtest.page import number, text
from driftlands.playtest.runs import Run
from driftlands.playtest.summary import Player
from driftlands.playtest.tables import ANSWERS
from driftlands.playtest.verdict import Check, Reading, headline, judge, worst

_DEEDS = {
    "Joins": "join",
    "Harvests": "harvest",
    "Pickups": "loot",
    "Crafts": "craft",
    "Builds": "build",
    "Hits": "hit",
    "Sparks": "spark",
    "Kills": "kill",
    "Downs": "down",
    "Revives": "revive",
    "Deaths": "death",
}
_PLAYER_HEADINGS = ["Player", "RTT p50 (ms)", "RTT p95 (ms)", "Warps a min", "Frames/s", *_DEEDS]
_RUN_HEADINGS = ["Run", "Started (UTC)", "Length", "Version", "Profile", "World", "Seed", "Tide t"]


def render(conversion: Conversion, limits: PlaytestThresholds) -> tuple[str, bytes]:
    """The verdict in a sentence, and the page."""
    summary, runs = conversion.summary, conversion.runs.listed
    checks, measures = judge(summary, limits), summary.story.measures
    players = [_player_row(player) for player in summary.roster()]
    verdict = f'<a href=#verdict data-status="{worst(each.status for each in checks)}">'
    body = f"""<div class="checks lead">{_game_cards(measures)}</div>
{page.caveats(conversion.caveats() + measures.caveats())}
{_sections(game_plots(summary))}
<h2>Players</h2>{page.table(_PLAYER_HEADINGS, players)}{_feedback(summary.roster())}
<h2 id=verdict>{headline(checks)}</h2><div class=checks>{"".join(map(_card, checks))}</div>
{_sections(health_plots(summary, limits))}
<h2>Runs</h2>{page.table(_RUN_HEADINGS, [row for run in runs for row in _run_rows(run)])}
<footer>The limits are in the config's playtest.json. The CSVs beside this page hold every row.
With more than eight players, the plots show the eight slowest links.</footer>"""
    return headline(checks), page.document(
        f"Driftlands playtest: {conversion.folder.path.resolve().name}",
        _game_headline(len(players), measures),
        f"{text(_clock(runs[0]))} UTC · {_length(summary.duration_s)} long · "
        f"{verdict}{headline(checks)}</a>",
        body,
    )


def _game_headline(players: int, measures: Measures) -> str:
    if not players:
        return "Nobody played"
    who = f"{players} player{'s' * (players > 1)}"
    if not measures.milestones_s:
        return f"{who} reached no milestone in {measures.played_s / 60:.1f} minutes"
    name, at_s = list(measures.milestones_s.items())[-1]
    return f"{who} got as far as {name.replace('_', ' ')}, in {at_s / 60:.1f} minutes"


def _game_cards(measures: Measures) -> str:
    def total(family: str) -> str:
        return f"{measures.totals.of(family).total():,}"

    unused = measures.catalogue.unused(measures.used)
    cards = {
        "Milestones": [
            (f"{at_s / 60:.1f} min", name.replace("_", " "))
            for name, at_s in measures.milestones_s.items()
        ],
        "Harvested": [(f"{n:,}", item) for item, n in measures.totals.of("income").most_common(5)],
        "Looted": [(f"{n:,}", item) for item, n in measures.totals.of("loot").most_common(5)],
        "Fighting": [(total(family), family) for family in ("kills", "downs", "deaths")],
        "Never used": [
            (f"{len(names)}", f"of the {file}: {shorten(', '.join(names), 40, placeholder=' …')}")
            for file, names in unused.items()
            if names
        ],
    }
    return "".join(
        f"<section><h2>{title}</h2>"
        f"{''.join(f'<p><b>{figure}</b> {text(what)}</p>' for figure, what in lines) or '<p>None'}"
        "</section>"
        for title, lines in cards.items()
    )


def _feedback(players: list[Player]) -> str:
    rows = [
        [player.name, *map(ANSWERS.get, (it.responsive, it.others_stuttered, it.fun)), it.comment]
        for player in players
        if (it := player.feedback)
    ]
    headings = "Player", "Responsive?", "Others stuttered?", "Fun?", "Comment"
    return f"<h2>What they said</h2>{page.table(headings, rows, 'words')}" if rows else ""


def _sections(sections: dict[str, list[Plot]]) -> str:
    return "".join(
        f"<h2>{heading}</h2><div class=plots>{''.join(map(_figure, plots))}</div>"
        for heading, plots in sections.items()
    )


def _length(seconds: float) -> str:
    return str(timedelta(seconds=round(seconds)))


def _clock(run: Run) -> str:
    return run.started_utc[:19].replace("T", " ")


def _card(check: Check) -> str:
    advice = f"<p class=advice>{check.advice}</p>" if check.status == "unhealthy" else ""
    return (
        f'<section data-status="{check.status}"><h2>{check.title} <span>{check.status}</span></h2>'
        f"{''.join(map(_reading, check.readings))}{advice}</section>"
    )


def _reading(reading: Reading) -> str:
    unit = "" if reading.value is None else reading.unit
    limit = f"limit {number(reading.limit)} {reading.unit}<br>" if reading.unit else ""
    return (
        f'<p data-status="{reading.status}"><b>{number(reading.value)} {unit}</b> '
        f"{limit}{text(reading.what)}{'' if limit else ' (limit 0)'}</p>"
    )


def _player_row(player: Player) -> list[object]:
    rtt_ms = player.rtt_ms.percentile(50), player.rtt_ms.percentile(95)
    figures = *rtt_ms, player.warps_per_minute, player.frames_per_s.percentile(50)
    deeds = (f"{player.deeds[kind]:,}" for kind in _DEEDS.values())
    return [player.name, *map(number, figures), *deeds]


def _run_rows(run: Run) -> list[list[object]]:
    host = [run.run, _clock(run), _length(run.duration_s), run.version or "", run.profile or ""]
    worlds = [[world.name, world.seed, world.t] for world in run.worlds]
    return [[*host, *world] for world in worlds or [["", "", ""]]]


def _figure(plot: Plot) -> str:
    # As an image, an SVG keeps its ids and styles to itself.
    picture = "<p class=empty>Nothing of this kind is in the log.</p>"
    if plot.svg:
        data = base64.b64encode(plot.svg).decode()
        picture = f'<img alt="{plot.title}" src="data:image/svg+xml;base64,{data}">'
    caption = f"<figcaption><h3>{plot.title}</h3>{plot.caption}</figcaption>"
    return f"<figure{' class=wide' * plot.is_wide}>{caption}{picture}</figure>"
