"""In the browser client, only a kind's own module knows what its name means."""

import re

import pytest

from driftlands.rules.archetypes import ARCHETYPES
from driftlands.rules.minds.styles import STYLES
from transport.static import WEB_ROOT

COMPARED = re.compile(
    r"\b(archetype|style)\s*[!=]==|[!=]==\s*[\w.?]*\b(archetype|style)\b(?!\.)"
    r"|(includes|has|switch )\([\w.?]*\b(archetype|style)\)"
)


def test_no_script_compares_an_archetype_or_a_style():
    scripts = list((WEB_ROOT / "js").rglob("*.js"))
    assert scripts
    assert [path.name for path in scripts if COMPARED.search(path.read_text("utf-8"))] == []


@pytest.mark.parametrize(
    "line", ['spark.archetype === "cone"', '"lob" !== attack.style', "SHOWN.includes(archetype)"]
)
def test_the_guard_finds_a_comparison(line):
    assert COMPARED.search(line)


@pytest.mark.parametrize(("folder", "kinds"), [("archetypes", ARCHETYPES), ("attacks", STYLES)])
def test_each_of_the_hosts_kinds_has_a_module_in_the_table(run_js, folder, kinds):
    names = f'async () => Object.keys(Object.values(await import("/js/{folder}/table.js"))[0])'
    assert set(run_js(names)) == {*kinds, "plain"}
