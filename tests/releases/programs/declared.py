"""Prints what the build that runs it declares: flags, Python names, wire, log and CSV columns.

Arguments: the released manual of the Python client, then the public modules.
"""

import enum
import importlib
import inspect
import json
import re
import sys
import typing
from pathlib import Path

import click
import msgspec

import driftlands.client
from actors.observe.events import LogEvent
from driftlands.cli.main import main
from driftlands.config_files import load_content
from driftlands.playtest import tables
from transport.schema import wire_schema


def flags(command):
    found = {"arguments": [], "requires": []}
    for parameter in command.params:
        if isinstance(parameter, click.Argument):
            label = f"argument {len(found['arguments']) + 1}"
            found["arguments"].append(parameter.nargs)
        else:
            label = parameter.opts[0]
            facts = {"takes a value": not parameter.is_flag}
            facts |= {"repeats": True} if parameter.multiple else {}
            facts |= {"variable": parameter.envvar} if parameter.envvar else {}
            found |= dict.fromkeys(parameter.opts, facts)
        found["requires"] += [label] * parameter.required
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            found[name] = flags(command.get_command(context, name))
    return found


def call(function):
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:  # inherited from a built-in
        return {}
    named = [p for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    return {
        "is async": inspect.iscoroutinefunction(function),
        "by position": [p.name for p in named if p.kind is not p.KEYWORD_ONLY],
        "by name": {p.name: {} for p in named if p.kind is not p.POSITIONAL_ONLY},
        "requires": [p.name for p in named if p.default is p.empty],
    }


def members(thing, only=None):
    """Of a class or an instance. Nothing is read, so no property runs."""
    found = {}
    for name in dir(thing):
        if not name.startswith("_") and (only is None or name in only):
            member = inspect.getattr_static(thing, name)
            found[name] = call(member) if inspect.isfunction(member) else {}
    return found


def python_name(thing):
    if isinstance(thing, enum.EnumType):
        return {name: each.value for name, each in thing.__members__.items()}
    if not inspect.isclass(thing):
        return call(thing) if inspect.isfunction(thing) else {}
    found = {"()": call(thing), **members(thing)}
    if issubclass(thing, Exception):
        found["is a"] = {base.__name__: {} for base in thing.__mro__}
    if issubclass(thing, tuple):  # Programs unpack it, so it cannot even grow.
        found["unpacks to"] = " ".join(thing._fields)
    return found


def python_module(name):
    module = importlib.import_module(name)
    own = [key for key, value in vars(module).items() if getattr(value, "__module__", "") == name]
    names = getattr(module, "__all__", [key for key in own if not key.startswith("_")])
    return {key: python_name(getattr(module, key)) for key in names}


def client_parts(manual):
    """What hangs from a client is public as far as the manual names it."""
    named = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`]+)`", manual.replace("```", "`")))))
    client = driftlands.client.Client(bytes(16), "Ada", "7K3M9QXA")
    return {
        "client": members(client),
        "client.body": members(client.body, named),
        "client.sparks": members(client.sparks, named),
        "client.mirror": members(client.mirror, named),
        "client.mirror.content": members(load_content(), named),
    }


def wire():
    schema = wire_schema()
    found = {"protocol": schema["protocol"], "retried_closes": str(schema["retried_closes"])}
    for family in ("client_records", "host_records", "commands", "outcomes", "rows"):
        found[family] = {
            f"{each['kind']} {each['name']}": json.dumps([each["fields"], each["max_size"]])
            for each in schema[family]
        }
    # A text must match whole, where a table may grow.
    enums = schema["enums"].items()
    found["enums"] = {name: each if name == "Reason" else json.dumps(each) for name, each in enums}
    return found


def log_events():
    def vocabulary(kind):
        is_closed = typing.get_origin(kind) is typing.Literal
        return {value: {} for value in typing.get_args(kind) if is_closed}

    return {
        event.__struct_config__.tag: {
            field.encode_name: vocabulary(field.type) for field in msgspec.structs.fields(event)
        }
        for event in typing.get_args(LogEvent)
    }


if __name__ == "__main__":
    manual, *modules = sys.argv[1:]
    declared = {
        "flags": flags(main),
        "python": {name: python_module(name) for name in modules}
        | client_parts(Path(manual).read_text("utf-8")),
        "wire": wire(),
        "log events": log_events(),
        "CSV columns": {table: tables.header(table) for table in tables.COLUMNS},
    }
    print(json.dumps(declared))
