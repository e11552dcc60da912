"""The C# that is generated from the schema is never stale, and needs nothing written by hand."""

import json
import re
import runpy
import shutil
import tomllib

import pytest

from driftlands.conformance.schema import published_schema
from tests.support.dotnet import SOURCE

LIBRARY = SOURCE / "Driftlands.Client"
GENERATOR = runpy.run_path(str(SOURCE / "generate.py"))
generate, stale = GENERATOR["generate"], GENERATOR["stale"]


@pytest.fixture(scope="module")
def schema():
    return published_schema()


def test_it_is_up_to_date(schema):
    assert stale(generate(schema)) == [], "run: python clients/dotnet/generate.py"


def test_a_command_row_or_meta_that_it_lacks_or_a_file_left_over_is_stale(schema, tmp_path):
    folder = shutil.copytree(LIBRARY, tmp_path / "library")
    for name, text in generate(schema).items():
        (folder / name).write_text(text, "utf-8")
    for name in ("Generated/Old.g.cs", "Net/Added.cs", "Net/Gone.cs.meta", ".DS_Store"):
        (folder / name).touch()
    later = {"kind": 250, "name": "Later", "doc": "", "fields": [{"name": "id", "type": "u8"}]}
    grown = schema | {
        "commands": [*schema["commands"], later],
        "rows": [*schema["rows"], later | {"table": "keyed"}],
    }
    assert stale(generate(grown, folder), folder) == [
        *(f"Generated/{name}.g.cs" for name in ("Commands", "Old", "Rows", "Tables")),
        "Net/Added.cs.meta",
        "Net/Gone.cs.meta",
    ]


def test_both_packages_have_the_hosts_version():
    version = tomllib.loads((SOURCE.parents[1] / "pyproject.toml").read_text())["project"][
        "version"
    ]
    assert json.loads((LIBRARY / "package.json").read_text())["version"] == version
    assert f"<Version>{version}</Version>" in (LIBRARY / "Driftlands.Client.csproj").read_text()


def test_the_library_has_nothing_that_il2cpp_cannot_compile():
    def dynamic_parts(folder):
        pattern = (
            r"System\.Reflection|Linq\.Expressions|\bdynamic\b|\bActivator\b|\.GetType\(|typeof\("
        )
        return [
            path.name
            for path in folder.rglob("*.cs")
            if re.search(pattern, path.read_text("utf-8"))
        ]

    assert dynamic_parts(LIBRARY) == []
    assert dynamic_parts(SOURCE / "Probe") == ["Plain.cs"]
