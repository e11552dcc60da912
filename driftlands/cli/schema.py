"""`driftlands schema`."""

import json

import click

from driftlands.conformance.schema import published_schema


@click.command("schema", epilog="Example: driftlands schema > wire.json")
@click.option("--json", is_flag=True, expose_value=False, help="The output is JSON either way.")
def command() -> None:
    """Print every wire layout and enum, as JSON."""
    click.echo(json.dumps(published_schema(), indent=2))
