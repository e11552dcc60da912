"""What the report and the comparison share: a page that needs no other file, script or network."""

import html
import math
from collections.abc import Iterable
from importlib import resources

from driftlands.playtest.tables import MAX_COMMENT_CHARS, printable


def document(title: str, heading: str, byline: str, body: str) -> bytes:
    """`title` and `heading` are text; `byline` and `body` are markup."""
    style = resources.files(__package__).joinpath("report.css").read_text(encoding="utf-8")
    return f"""<!doctype html>
<html lang=en>
<meta charset=utf-8>
<meta name=viewport content="width=device-width, initial-scale=1">
<meta http-equiv=Content-Security-Policy
  content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>{text(title)}</title>
<style>{style}</style>
<header>
<p>{text(title)}</p>
<h1>{text(heading)}</h1>
<p>{byline}</p>
</header>
<main>
{body}
</main>
</html>
""".encode(errors="replace")


def text(value: object) -> str:
    return html.escape(printable(str(value), MAX_COMMENT_CHARS))


def number(value: float | None) -> str:
    if value is None:
        return "no data"
    if value == math.inf:
        return "never"
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def table(headings: Iterable[str], rows: Iterable[Iterable[object]], style: str = "") -> str:
    head = "".join(f"<th>{text(heading)}" for heading in headings)
    body = "".join("<tr>" + "".join(f"<td>{text(cell)}" for cell in row) for row in rows)
    return f'<div class="table {style}"><table><tr>{head}{body}</table></div>'


def caveats(sentences: Iterable[str]) -> str:
    return "".join(f"<p class=caveat>{text(sentence)}</p>" for sentence in sentences)
