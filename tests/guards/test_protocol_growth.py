"""Protocol 1 only grows: nothing new may trouble a client or a host of the first release."""

import copy

import pytest

from driftlands.client import Reason
from driftlands.world.commands import MarkMap
from tests.support.stage import Stage
from transport.records import Say
from transport.schema import wire_schema

LAST_RELEASED_KIND = {"client_records": 6, "commands": 18}
RELEASED_ENUMS = {
    "Close": {1001, *range(4000, 4013)},
    "DocumentKind": {1, 2, 3},
    "Life": {0, 1, 2},
    "Phase": set(range(7)),
    "Snap": {1, 2, 3},
    "Stage": {1, 2, 3},
    "Target": {0, 1, 2},
}


def sent_without_a_feature(schema):
    return [
        each["name"]
        for family, last in LAST_RELEASED_KIND.items()
        for each in schema[family]
        if (each["kind"] > last) != ("feature" in each)
    ]


def grown_enums(schema):
    return [
        name
        for name, values in RELEASED_ENUMS.items()
        if set(schema["enums"][name].values()) != values
    ]


def test_all_that_a_client_has_learnt_to_send_belongs_to_a_feature():
    assert sent_without_a_feature(wire_schema()) == []


def test_no_enum_but_reason_has_gained_a_value():
    assert grown_enums(wire_schema()) == []


def test_the_guards_fire():
    schema = copy.deepcopy(wire_schema())
    schema["commands"].append({"kind": 200, "name": "Whistle"})
    schema["enums"]["Phase"]["ASLEEP"] = 7
    schema["enums"]["Reason"]["TooTired"] = 200
    assert (sent_without_a_feature(schema), grown_enums(schema)) == (["Whistle"], ["Phase"])


@pytest.mark.parametrize("kind", [MarkMap, Say])
def test_a_client_sends_nothing_that_the_host_does_not_list(kind, monkeypatch):
    stage = Stage()
    ada = stage.join()
    stage.step(5)
    ada.take_events()
    monkeypatch.setattr(kind, "feature", "from_a_later_version")
    mark = ada.mark(1, 1)
    ada.say("Hello")
    stage.step(5)
    heard = {type(event.what).__name__ for event in ada.take_events()}
    assert not ada.host_knows(kind)
    assert heard & {"MapMarked", "Said"} == {"Said" if kind is MarkMap else "MapMarked"}
    assert mark.reason == (Reason.Invalid if kind is MarkMap else None)
