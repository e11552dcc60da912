"""The rest of the host reaches a world's actors by message alone."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
INSIDES = {"_wiring", "_to", "session", "seats", "flusher", "supervisor", "ticker", "inboxes"}
OUTSIDERS = [*ROOT.glob("driftlands/host/*.py"), ROOT / "actors/session/socket_link.py"]


def reaches(source):
    """`access.seats` and `view.seats` are tables, which anyone may read."""
    return [
        ast.unparse(node)
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Attribute)
        and node.attr in INSIDES
        and not ast.unparse(node.value).endswith(("access", "view"))
    ]


def test_no_socket_route_or_admin_act_reaches_into_an_actor():
    assert [each for path in OUTSIDERS for each in reaches(path.read_text("utf-8"))] == []


@pytest.mark.parametrize("line", ["world._wiring.view", "link.session.receive(message)"])
def test_a_planted_reach_is_caught(line):
    assert reaches(line)
