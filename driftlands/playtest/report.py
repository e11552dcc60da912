"""`report.html`: one page that needs no other file, no script and no network."""

import base64
import html
from datetime import timedelta
from importlib import resources

from driftlands.content.settings import PlaytestThresholds
from driftlands.playtest.convert import Conversion
from driftlands.playtest.plots import Plot, draw_plots
from driftlands.playtest.runs import Run
from driftlands.playtest.summary import Player
from driftlands.playtest.tables import printable
from driftlands.playtest.verdict import Check, Reading, headline, judge, worst

_DEEDS = {
    "Joins": "join",
    "Harvests": "harvest",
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
    summary = conversion.summary
    checks = judge(summary, limits)
    style = resources.files(__package__).joinpath("report.css").read_text(encoding="utf-8")
    runs = conversion.runs.listed
    title = _text(f"Driftlands playtest: {conversion.folder.path.resolve().name}")
    players = [_player_row(player) for player in summary.roster()]
    sections = "".join(
        f"<h2>{heading}</h2><div class=plots>{''.join(map(_figure, plots))}</div>"
        for heading, plots in draw_plots(summary, limits).items()
    )
    page = f"""<!doctype html>
<html lang=en>
<meta charset=utf-8>
<meta name=viewport content="width=device-width, initial-scale=1">
<meta http-equiv=Content-Security-Policy
  content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>{title}</title>
<style>{style}</style>
<header data-status="{worst(check.status for check in checks)}">
<p>{title}</p>
<h1>{headline(checks)}</h1>
<p>{_clock(runs[0])} UTC · {_length(summary.duration_s)} long · players: {len(players)}</p>
</header>
<main>
<div class=checks>{"".join(map(_card, checks))}</div>
{"".join(f"<p class=caveat>{_text(caveat)}</p>" for caveat in conversion.caveats())}
<h2>Players</h2>{_table(_PLAYER_HEADINGS, players)}
{sections}
<h2>Runs</h2>{_table(_RUN_HEADINGS, [row for run in runs for row in _run_rows(run)])}
<footer>The limits are in the config's playtest.json. The CSVs beside this page hold every row.
With more than eight players, the plots show the eight slowest links.</footer>
</main>
</html>
"""
    return headline(checks), page.encode(errors="replace")


def _text(value: object) -> str:
    return html.escape(printable(str(value)))


def _number(value: float | None) -> str:
    if value is None:
        return "no data"
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def _length(seconds: float) -> str:
    return str(timedelta(seconds=round(seconds)))


def _clock(run: Run) -> str:
    return _text(run.started_utc[:19].replace("T", " "))


def _card(check: Check) -> str:
    advice = f"<p class=advice>{check.advice}</p>" if check.status == "unhealthy" else ""
    return (
        f'<section data-status="{check.status}"><h2>{check.title} <span>{check.status}</span></h2>'
        f"{''.join(map(_reading, check.readings))}{advice}</section>"
    )


def _reading(reading: Reading) -> str:
    unit = "" if reading.value is None else reading.unit
    limit = f"limit {_number(reading.limit)} {reading.unit}<br>" if reading.unit else ""
    return (
        f'<p data-status="{reading.status}"><b>{_number(reading.value)} {unit}</b> '
        f"{limit}{_text(reading.what)}{'' if limit else ' (limit 0)'}</p>"
    )


def _player_row(player: Player) -> list[object]:
    rtt_ms = player.rtt_ms.percentile(50), player.rtt_ms.percentile(95)
    figures = *rtt_ms, player.warps_per_minute, player.frames_per_s.percentile(50)
    deeds = (f"{player.deeds[kind]:,}" for kind in _DEEDS.values())
    return [player.name, *map(_number, figures), *deeds]


def _run_rows(run: Run) -> list[list[object]]:
    host = [run.run, _clock(run), _length(run.duration_s), run.version or "", run.profile or ""]
    worlds = [[world.name, world.seed, world.t] for world in run.worlds]
    return [[*host, *world] for world in worlds or [["", "", ""]]]


def _table(headings: list[str], rows: list[list[object]]) -> str:
    head = "".join(f"<th>{heading}" for heading in headings)
    body = "".join("<tr>" + "".join(f"<td>{_text(cell)}" for cell in row) for row in rows)
    return f"<div class=table><table><tr>{head}{body}</table></div>"


def _figure(plot: Plot) -> str:
    # As an image, an SVG keeps its ids and styles to itself.
    picture = "<p class=empty>Nothing of this kind is in the log.</p>"
    if plot.svg:
        data = base64.b64encode(plot.svg).decode()
        picture = f'<img alt="{plot.title}" src="data:image/svg+xml;base64,{data}">'
    caption = f"<figcaption><h3>{plot.title}</h3>{plot.caption}</figcaption>"
    return f"<figure>{caption}{picture}</figure>"
