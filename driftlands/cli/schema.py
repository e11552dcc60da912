"""`driftlands schema`."""

import json
from pathlib import Path

import click

from driftlands.conformance.kit import write_kit
from driftlands.conformance.schema import published_schema
from driftlands.errors import UserError


@click.command("schema", epilog="Example: driftlands schema > wire.json")
@click.option(
    "--vectors",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Write the conformance kit there instead, and list its files.",
)
@click.option("--json", is_flag=True, expose_value=False, help="The output is JSON either way.")
def command(vectors: Path | None) -> None:
    """Print every wire layout, enum and document's shape, as JSON."""
    if vectors is None:
        click.echo(json.dumps(published_schema(), indent=2))
        return
    try:
        written = write_kit(vectors)
    except OSError as error:
        raise UserError(f"The kit cannot be written to {vectors}: {error.strerror}.") from None
    click.echo(json.dumps({"files": list(map(str, written))}, indent=2))
