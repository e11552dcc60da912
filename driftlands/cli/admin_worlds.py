"""`driftlands admin`, for whole worlds and the host."""

from functools import partial
from pathlib import Path

import click
import msgspec

from driftlands.cli.admin_actions import Answer, Target, action, show, subcommand
from driftlands.cli.files import read_bytes, read_text, write_new
from driftlands.cli.options import FILE, print_json
from driftlands.cli.terminal import local_time, say

_as_host = partial(Target.world, as_host=True)
_check = click.option("--check", is_flag=True, help="Only say what would change.")
_of_host = click.option(
    "--host", "of_host", is_flag=True, help="The host's own, which opens every world."
)


def _pairs(_: click.Context, __: click.Parameter, typed: tuple[str, ...]) -> Answer:
    try:
        pairs = (each.split("=") for each in typed)
        return {key: float(value) if value else None for key, value in pairs}
    except ValueError:
        raise click.BadParameter("is not like death_loss=0.25, or death_loss= to unset.") from None


_CHOICES = (
    click.option("--name", help="The name that players see."),
    click.option("--motd", help="The message of the day."),
    click.option("--joining", help="Who may join with the link: anyone, approved or nobody (new)."),
    click.option("--difficulty", help="gentle, normal or harsh."),
    click.option("--pace", help="The tide's: sitting, weekend or weeks."),
    click.option(
        "--set",
        "gameplay",
        metavar="KEY=NUMBER",
        multiple=True,
        callback=_pairs,
        help="A gameplay key, as `settings` lists them. Repeatable.",
    ),
)


@subcommand("worlds", "")
def _worlds(target: Target, as_json: bool) -> None:
    """List the host's worlds."""
    line, worlds, after = target.host(), list[Answer](), ""
    while after is not None:
        page = msgspec.json.decode(line.ask_host("worlds", {"after": after, "limit": 200}))
        worlds, after = worlds + page["worlds"], page["next"]
    if as_json:
        print_json({"worlds": worlds})
        return
    width = max((len(each["world"]) for each in worlds), default=0)
    for each in worlds:
        playing = f"{each['connected']} playing  {each['link']}  " if "link" in each else ""
        asking = f"{each['asking']} asking, " if each.get("asking") else ""
        say(f"{each['world']:{width}}  {each['state']:10}  {asking}{playing}{each['name']}".strip())


@action("defaults", line=Target.host)
def _defaults(answer: Answer) -> list[str]:
    """Print the difficulties and paces, and which a new world gets."""
    return [
        f"--{key} {name}: {it['description']}" + " [default]" * (name == answer["settings"][key])
        for key, kind in (("difficulty", "difficulties"), ("pace", "paces"))
        for name, it in answer[kind].items()
    ]


def _opened(answer: Answer) -> list[str]:
    return [*answer.get("notes", ()), f"{answer['world']} is open. Join at {answer['link']}"]


@action("create", "tuesday --pace sitting", click.argument("world"), *_CHOICES, line=Target.host)
def _create(answer: Answer) -> list[str]:
    """Add a new world to the host. --world is any of its others, or the folder of them all."""
    return _opened(answer)


@action("close", line=_as_host)
def _close(answer: Answer) -> list[str]:
    """Save a world and let go of it. It stays closed, even if the host restarts."""
    return ["Closed. Its players' pages wait, and come back when you reopen it."]


@action("reopen", line=_as_host)
def _reopen(answer: Answer) -> list[str]:
    """Open a world that was closed."""
    return _opened(answer)


@action("retry", line=Target.world_open_or_not)
def _retry(answer: Answer) -> list[str]:
    """Start a world that has failed, or could not be opened."""
    return _opened(answer)


@subcommand("export", "our-island.zip", click.argument("file", type=FILE))
def _export(target: Target, file: Path, as_json: bool) -> None:
    """Write the world, with its settings and config, to a new file."""
    write_new(file, target.world_open_or_not().ask_world("export", {}), as_json)


@subcommand(
    "import",
    "family.zip family",
    click.argument("file", type=FILE),
    click.argument("world", default=""),
)
def _import(target: Target, file: Path, world: str, as_json: bool) -> None:
    """Add an exported world to the host. WORLD is a short name for it."""
    line = target.host()
    data = read_bytes(file, msgspec.json.decode(line.ask_host("defaults", {}))["max_import_bytes"])
    show(line.upload(data, world or _stem(file)), _opened, as_json)


def _stem(file: Path) -> str:
    return "-".join(file.stem.lower().split())


@action("settings")
def _settings(answer: Answer) -> list[str]:
    """Print a world's settings, and what they may be."""
    now = answer["settings"]
    return [
        *(f"{key}: {now[key] or '(none)'}" for key in ("name", "motd", "joining")),
        f"difficulty: {now['difficulty']} (of {', '.join(answer['difficulties'])})",
        f"pace: {now['pace']} (of {', '.join(answer['paces'])})",
        *(
            f"{name}: {now['gameplay'].get(name, key['usual']):g} "
            f"({key['min']:g} to {key['max']:g}). {key['title']}."
            for name, key in answer["gameplay_keys"].items()
        ),
    ]


@action("configure", "--joining approved --pace weekend", *_CHOICES, _check)
def _configure(answer: Answer) -> list[str]:
    """Change a world's settings. If its config changes, players rejoin by themselves."""
    return [*_changes(answer), *_outcome()]


@action("overlay", line=_as_host)
def _overlay(answer: Answer) -> list[str]:
    """Print a world's own overlay: config files by name, in one object."""
    text: str = answer["text"]
    return text.expandtabs(2).splitlines()


@subcommand("set-overlay", "overlay.json", click.argument("file", type=FILE), _check)
def _set_overlay(target: Target, file: Path, check: bool, as_json: bool) -> None:
    """Replace a world's own overlay with this file's."""
    answer = _as_host(target).ask_world("set-overlay", {"text": read_text(file), "check": check})
    show(answer, _configure, as_json)


@action(
    "reload",
    "",
    _check,
    click.option("--only-certificate", is_flag=True, help="Leave the config, as after a renewal."),
    line=Target.host,
)
def _reload(answer: Answer) -> list[str]:
    """Read the config, each world's own, and the certificate again. A bad edit changes nothing."""
    lines = ["The certificate is a renewed one."] * answer["certificate"]
    for name, world in answer["worlds"].items():
        lines += [f"{name}:", *(f"  {line}" for line in _changes(world))]
    lines += [f"{key} takes effect when the host restarts." for key in answer["at_restart"]]
    return [*lines, *_outcome()] if lines or answer["changes"] else ["Nothing has changed."]


def _changes(answer: Answer) -> list[str]:
    def shown(value: object) -> str:
        return "nothing" if value is None else f"{msgspec.json.encode(value).decode():.80}"

    return [
        *(f"{it['key']}: {shown(it['from'])} -> {shown(it['to'])}" for it in answer["changes"]),
        *answer["notes"],
        *[f"The world as it was is kept as {answer['snapshot']}."] * bool(answer["snapshot"]),
        *answer.get("error", "").splitlines(),
    ]


def _outcome() -> list[str]:
    is_trial = click.get_current_context().params["check"]
    return ["That would work. Nothing was changed." if is_trial else "Done."]


@action("forecast", "", click.option("--count", type=click.IntRange(1, 100), help="Lands to list."))
def _forecast(answer: Answer) -> list[str]:
    """Print which lands dock when, in local time."""
    return [
        f"{local_time(each['docks_utc'])} to {local_time(each['leaves_utc'])}  {each['title']}"
        for each in answer["visits"]
    ]


@action("ticks")
def _ticks(answer: Answer) -> list[str]:
    """Print tick time and save lag, for the last ten seconds of play."""
    return [
        f"{local_time(each['utc'])}  tick {each['work_p50_ms']:.2f} ms, "
        f"at most {each['work_max_ms']:.2f}  save lag {each['save_lag_ms']:.0f} ms"
        for each in answer["seconds"][-10:]
    ] or ["Nobody has played since the world was opened."]


@subcommand("console", "", _of_host)
def _console(target: Target, of_host: bool, as_json: bool) -> None:
    """Print the private link to a world's console. It lasts until it is revoked."""
    show(_ask(target, of_host, "console"), lambda answer: [answer["link"]], as_json)


@subcommand("revoke", "", _of_host)
def _revoke(target: Target, of_host: bool, as_json: bool) -> None:
    """Void the link to a world's console."""
    command = "console --host" if of_host else "console"
    words = [f"That link no longer works. `driftlands admin {command}` makes another."]
    show(_ask(target, of_host, "revoke"), lambda _: words, as_json)


def _ask(target: Target, of_host: bool, route: str) -> bytes:
    if of_host:
        return target.host().ask_host(route, {})
    return target.world_open_or_not().ask_world(route, {})
