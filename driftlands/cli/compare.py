"""`driftlands playtest compare`."""

from pathlib import Path

import click

from driftlands.cli.options import EXISTING_FOLDER, tell
from driftlands.errors import UserError
from driftlands.playtest.comparison import render
from driftlands.playtest.csv_reader import read_playtest

_PAGE = "compare.html"


@click.command("compare", epilog="Example: driftlands playtest compare run1 run2")
@click.argument("a", type=EXISTING_FOLDER)
@click.argument("b", type=EXISTING_FOLDER)
@click.option(
    "--out",
    metavar="PATH",
    type=click.Path(path_type=Path),
    default=_PAGE,
    show_default=True,
    help=f"The .html file to write, or a folder to put {_PAGE} in.",
)
def command(a: Path, b: Path, out: Path) -> None:
    """Make one page from two playtest folders, live or simulated.

    It shows what differed in config, and then each measure side by side.
    """
    finding, page = render(read_playtest(a), read_playtest(b))
    file = out if out.suffix.lower() in (".html", ".htm") else out / _PAGE
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(page)
    except OSError as error:
        raise UserError(f"Cannot write {file}: {error.strerror}. Name another --out.") from None
    tell(f"{finding}. See {file}")
