"""What programs can rely on in a build, as nested data, and what one build lacks of another's."""

import json
import shutil
from contextlib import closing
from functools import reduce
from http.client import HTTPConnection

from prometheus_client.parser import text_string_to_metric_families

from tests.releases.builds import PROGRAMS, output_of, public_names
from tests.support.operating import token_of
from tests.support.processes import PATIENCE_S, write_overlay

# In these objects the keys are things counted, which differ from run to run.
TALLIES = {"closes", "faults", "items", "outcomes", "rejections", "tide"}
PAGES = ("/", "/index.html", "/schema.json", "/healthz", "/metrics", "/nowhere")
ADMIN_ACTIONS = ("status", "save", "kick Bot 1", "ban Bo", "unban Bo", "recover Ada", "rotate-code")
ALWAYS_LOGGED = {"host_started", "world_started", "host_ready", "player_joined", "host_stopped"}


def breaks(then, now, path=()):
    """Objects may gain keys, and lists may grow at the end. What a call `requires` may shrink."""
    where = " > ".join(path)
    if isinstance(then, dict) and isinstance(now, dict):
        for key, value in then.items():
            if key in now:
                yield from breaks(value, now[key], (*path, key))
            else:
                yield f"{where} > {key} is gone"
    elif path[-1] == "requires" and isinstance(then, list):
        yield from (f"{where} {name}, which it did not" for name in now if name not in then)
    elif path[-1] == "arguments" and then[-1:] == [1] and now == [*then[:-1], -1]:
        return  # The last argument may come to take any number of values.
    elif None in (then, now) or then == {}:
        return
    elif then != (now[: len(then)] if isinstance(now, list) else now):
        yield f"{where} was {then}, and is {now}"


def shape(value):
    """JSON with its values left out. Null stays, and stands for any shape."""
    if isinstance(value, dict):
        return {
            key: "tally" if key in TALLIES and isinstance(each, dict) else shape(each)
            for key, each in value.items()
        }
    if isinstance(value, list):
        return reduce(_united, (shape(each) for each in value if isinstance(each, dict)), {})
    return {bool: "boolean", int: "number", float: "number", str: "text"}.get(type(value))


def _united(one, other):
    """The keys of both, at every depth, so that a row added to a list hides none."""
    if isinstance(one, dict) and isinstance(other, dict):
        return {key: _united(one.get(key), other.get(key)) for key in one | other}
    return other if one is None else one


def declared(build, release):
    manual = release.root / "docs/clients.md"
    modules = [name for name in public_names() if is_in(release, name)]
    return json.loads(build.python(PROGRAMS / "declared.py", manual, *modules))


def is_in(build, module):
    path = build.root.joinpath(*module.split("."))
    return path.is_dir() or path.with_suffix(".py").exists()


def observed(build, played_world, folder):
    """Use a build as an operator does. It leaves `world`, `log.jsonl` and `evening.rec` there."""
    world, log = shutil.copytree(played_world, folder / "world"), folder / "log.jsonl"
    admin = {
        f"admin {action}": ("admin", action, *player, "--world", world)
        for action, *player in (each.split(" ", 1) for each in ADMIN_ACTIONS)
    }
    with build.hosting("--world", world, "--record", folder / "evening.rec") as host:
        bots = build.start("-m", "driftlands", "bots", host.link, "--count", 1, "--json")
        host.wait_for("player_joined")
        routes, metrics = _routes(host.port, token_of(world)), _metrics(host)
        printed = build.json_of_each(admin)
        printed["bots"] = json.loads(output_of(bots, statuses=[1]))  # it was kicked
        build.run("admin", "ban", "Bot 1", "--world", world)
        assert host.stop() == 0
    log.write_text("".join(json.dumps(line) + "\n" for line in host.events), "utf-8")
    build.run("playtest", log, "--out", folder / "csvs")
    printed |= _offline_commands(build, played_world, folder)
    return {
        "routes": routes,
        "metrics": metrics,
        "--json keys": {command: shape(each) for command, each in printed.items()},
        "log lines": {event: shape(host.logged(event)) for event in ALWAYS_LOGGED},
        "run.json": shape(json.loads((folder / "csvs/run.json").read_bytes())),
        "CSV files": {
            path.name: path.read_text("utf-8-sig").splitlines()[0].split(",")
            for path in folder.glob("csvs/*.csv")
        },
    }


def _offline_commands(build, played_world, folder):
    world = shutil.copytree(played_world, folder / "spare")
    unsound = write_overlay(folder / "unsound", tide={"sockets": 0})
    commands = {
        "world show": ("world", "show", world),
        "world check": ("world", "check", world),
        "world restore": ("world", "restore", world),
        "world restore FILE": ("world", "restore", world, min(world.glob("archive-*"))),
        "world reset-tide": ("world", "reset-tide", world),
        "tide": ("tide", "--seed", 1, "--at", 1_800_000_000),
        "config check": ("config", "check"),
        "config check, failing": ("config", "check", "--config", unsound),
        "replay": ("replay", folder / "evening.rec"),
        "simulate": ("simulate", "--ticks", 50),
        "schema": ("schema",),
    }
    return build.json_of_each(commands, failing=["config check, failing"])


def _ask(port, method, path, body=None, token=None):
    with closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE_S)) as connection:
        connection.request(method, path, body, {"Authorization": f"Bearer {token}"})
        response = connection.getresponse()
        return response.status, response.headers.get_content_type(), response.read()


def _routes(port, token):
    def answer(*request):
        status, kind, body = _ask(port, *request)
        keys = shape(json.loads(body)) if kind == "application/json" else None
        return {"status": status, "type": kind, "keys": keys}

    return {f"GET {path}": answer("GET", path) for path in PAGES} | {
        "POST /admin/status": answer("POST", "/admin/status", None, token),
        "with no token": answer("POST", "/admin/status"),
        "with no such action": answer("POST", "/admin/dance", None, token),
        "with no such player": answer("POST", "/admin/kick", '{"player": "Nobody"}', token),
        "with a bad body": answer("POST", "/admin/kick", "[", token),
        "GET /admin/status": answer("GET", "/admin/status", None, token),
    }


def _metrics(host):
    """A labelled metric has no samples until its first event."""
    for event in ("tick_stats", "link_stats", "refused"):
        host.wait_for(event)
    page = _ask(host.port, "GET", "/metrics")[2].decode()
    return {
        family.name: {"type": family.type} | {_series(each): {} for each in family.samples}
        for family in text_string_to_metric_families(page)
    }


def _series(sample):
    """Which refusals a run meets is chance, so of those only the labels' names count."""
    labels = sorted(sample.labels if "refusals" in sample.name else sample.labels.items())
    return f"{sample.name} {labels}"
