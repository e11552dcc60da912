"""The source uses no library's private names, so no library needs pinning."""

import ast
import importlib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PACKAGES = ("driftlands", "actors", "transport")
DOCUMENTED = {"_asdict", "_fields", "_replace", "_exit"}  # of NamedTuple and os


def is_private(name):
    return name.startswith("_") and not name.endswith("_") and name not in DOCUMENTED


def names_defined(node):
    for each in ast.walk(node):
        match each:
            case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name):
                yield name
            case ast.Name(id=name, ctx=ast.Store()):
                yield name
            case ast.Attribute(value=ast.Name(id="self"), attr=name, ctx=ast.Store()):
                yield name


def private_uses(source, namespace, our_names):
    """Private names that are imported, that we never define, or that a library's base class has."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Import(names=names) | ast.ImportFrom(names=names):
                paths = [getattr(node, "module", ""), *(each.name for each in names)]
                yield from filter(is_private, ".".join(paths).split("."))
            case ast.Attribute(attr=name) if is_private(name) and name not in our_names:
                yield name
            case ast.ClassDef(name=name) if name in namespace:
                bases = namespace[name].__mro__[1:]
                theirs = [base for base in bases if not base.__module__.startswith(PACKAGES)]
                for defined in filter(is_private, names_defined(node)):
                    if any(defined in vars(base) for base in theirs):
                        yield defined


@pytest.fixture(scope="module")
def sources():
    paths = [path for package in PACKAGES for path in (ROOT / package).rglob("*.py")]
    return {
        ".".join(path.relative_to(ROOT).with_suffix("").parts): path.read_text(encoding="utf-8")
        for path in paths
        if path.stem != "__main__"
    }


@pytest.fixture(scope="module")
def our_names(sources):
    return {name for source in sources.values() for name in names_defined(ast.parse(source))}


def test_the_source_uses_no_private_name_of_a_library(sources, our_names):
    found = [
        f"{module}: {name}"
        for module, source in sources.items()
        for name in private_uses(
            source, vars(importlib.import_module(module.removesuffix(".__init__"))), our_names
        )
    ]
    assert found == []


@pytest.mark.parametrize(
    ("planted", "name"),
    [
        ("import trio_websocket._impl", "_impl"),
        ("from trio._core import run", "_core"),
        ("def state(websocket): return websocket._wsproto.state", "_wsproto"),
        ("def mend(websocket): websocket._reader_running = False", "_reader_running"),
        (
            "from trio_websocket import WebSocketConnection\n"
            "class Ours(WebSocketConnection):\n"
            "    async def _handle_ping_event(self, event): pass",
            "_handle_ping_event",
        ),
    ],
)
def test_a_planted_private_use_is_found(our_names, planted, name):
    exec(planted, namespace := {})
    ours = our_names | set(names_defined(ast.parse(planted)))
    assert list(private_uses(planted, namespace, ours)) == [name]
