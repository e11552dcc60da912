"""`driftlands config check`, `init` and `preview`."""

import json
from pathlib import Path

import click

from driftlands.cli.options import (
    Folder,
    config_option,
    json_option,
    print_json,
    profile_option,
    tell,
)
from driftlands.cli.terminal import quoted
from driftlands.config_files import SHIPPED_DIR, check_content, load_content
from driftlands.config_schemas import overlay_schema
from driftlands.content.files import FILE_SHAPES
from driftlands.content.model import Content, IndexTables
from driftlands.content.problems import ConfigError, Problem, printable
from driftlands.errors import UserError
from driftlands.playtest.preview import render_preview

LAYOUTS_PER_LAND = 20


@click.group("config", epilog="Example: driftlands config init my-config")
def command() -> None:
    """Check or preview the config, or start an overlay of your own."""


@command.command("check", epilog="Example: driftlands config check --config my-config")
@profile_option
@config_option
@json_option
def check(profile: str | None, config_dir: Path | None, as_json: bool) -> None:
    """Report every error and warning, each with its file and key. Exits with 1 on any error."""
    content, problems = check_content(profile, config_dir, seeds=LAYOUTS_PER_LAND)
    if as_json:
        print_json(_report(content, problems))
        click.get_current_context().exit(0 if content else 1)
    for problem in problems:
        if problem.is_warning:
            tell(f"Warning: {problem}")
    if content is None:
        raise ConfigError(problems)
    click.echo(
        f"The config is sound: version {content.config_version}, hash {content.data_hash:08x}."
    )
    click.echo(", ".join(f"{count} {table}" for table, count in _counts(content).items()))
    click.echo("Prefabs (id, network ids for each spawn, address):")
    for prefab in content.prefabs:
        click.echo(f"  {prefab.id:08x}  {prefab.network_nodes}  {printable(prefab.address)}")


@command.command("init", epilog="Example: driftlands config init my-config")
@click.argument("folder", metavar="DIR", type=Folder())
def init(folder: Path) -> None:
    """Write a copy of the config to edit, with JSON Schemas. Files already there are kept."""
    texts = {}
    for stem in FILE_SHAPES:
        schema = f"schemas/{stem}.schema.json"
        shipped = (SHIPPED_DIR / f"{stem}.json").read_text(encoding="utf-8")
        texts[f"{stem}.json"] = shipped.replace("{", f'{{\n  "$schema": "./{schema}",', 1)
        texts[schema] = json.dumps(overlay_schema(stem), indent=2) + "\n"
    try:
        (folder / "schemas").mkdir(parents=True, exist_ok=True)
        written = sum(_create(folder / name, text) for name, text in texts.items())
    except OSError as error:
        raise UserError(f"Cannot write in {folder}: {error.strerror}.") from None
    kept = f", and kept {len(texts) - written} that were there" if written < len(texts) else ""
    tell(f"Wrote {written} files in {folder}{kept}.")
    tell("Delete what you do not change, so that profiles and later versions can show through.")
    tell(f"Then: driftlands config check --config {quoted(folder)}")


@command.command("preview", epilog="Example: driftlands config preview --out preview")
@click.option("--out", metavar="DIR", type=Folder(), required=True, help="Where the page goes.")
@click.option(
    "--seeds",
    metavar="N",
    type=click.IntRange(1, LAYOUTS_PER_LAND),
    default=4,
    show_default=True,
    help="Layouts of each land.",
)
@profile_option
@config_option
def preview(out: Path, seeds: int, profile: str | None, config_dir: Path | None) -> None:
    """Draw each land and the recipe tree, on one page."""
    markup, path = render_preview(load_content(profile, config_dir), seeds), out / "preview.html"
    try:
        out.mkdir(parents=True, exist_ok=True)
        path.write_bytes(markup)
    except OSError as error:
        raise UserError(f"Cannot write in {out}: {error.strerror}.") from None
    tell(f"Wrote {path}")


def _create(path: Path, text: str) -> bool:
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        return False
    return True


def _counts(content: Content) -> dict[str, int]:
    return {table: len(getattr(content.index, table)) for table in IndexTables.__struct_fields__}


def _report(content: Content | None, problems: list[Problem]) -> dict[str, object]:
    def rows(*, warnings: bool) -> list[dict[str, str]]:
        return [
            {field: printable(getattr(each, field)) for field in ("file", "key", "message")}
            for each in problems
            if each.is_warning == warnings
        ]

    report = {"ok": bool(content), "errors": rows(warnings=False), "warnings": rows(warnings=True)}
    if content:
        report |= {
            "config_version": content.config_version,
            "data_hash": content.data_hash,
            "counts": _counts(content),
            "prefabs": [
                {"address": each.address, "id": each.id, "network_nodes": each.network_nodes}
                for each in content.prefabs
            ],
        }
    return report
