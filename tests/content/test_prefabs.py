import msgspec
import pytest

from driftlands.content.prefabs import (
    Catalog,
    CatalogEntry,
    PrefabError,
    PrefabNode,
    PrefabRegistry,
    prefab_id,
)

ROOT = PrefabNode("root")
SPAWNABLE = CatalogEntry(("networked-prefabs",), ROOT)
TWINS = "prefabs/hslfnl", "prefabs/urblzv"


def addresses(registry):
    return [prefab.address for prefab in registry]


def test_an_id_is_the_fnv_hash_of_the_address():
    assert prefab_id("prefabs/crate") == 0xD54CEEB8


def test_the_root_and_tagged_nodes_take_network_ids():
    turret = PrefabNode("mount", children=(PrefabNode("turret", network_object=True),))
    tree = PrefabNode("hull", network_object=True, children=(turret, PrefabNode("flag")))
    registry = PrefabRegistry()
    assert registry.register("ship", tree).network_nodes == 2
    assert registry.register("crate", ROOT).network_nodes == 1


@pytest.mark.parametrize(
    ("selection", "expected"),
    [({}, ["a"]), ({"labels": ("props",)}, ["b"]), ({"addresses": ("c",)}, ["a", "c"])],
)
def test_entries_are_chosen_by_label_or_address(selection, expected):
    entries = {"a": SPAWNABLE, "b": CatalogEntry(("props",), ROOT), "c": CatalogEntry((), ROOT)}
    registry = PrefabRegistry()
    assert registry.load(Catalog(1, entries, **selection)) == []
    assert addresses(registry) == expected


def test_loading_adds_to_code_skips_problems_and_can_be_repeated():
    entries = {"sound": CatalogEntry(SPAWNABLE.labels), **dict.fromkeys(TWINS[::-1], SPAWNABLE)}
    registry = PrefabRegistry()
    registry.register("coded", ROOT)
    report = registry.load(Catalog(1, entries))
    assert [problem.address for problem in report] == [TWINS[1], "sound"]
    assert TWINS[0] in report[0].message
    assert registry.load(Catalog(1, entries)) == report
    assert addresses(registry) == ["coded", TWINS[0]]
    assert "sound" not in registry


def test_a_collision_from_code_raises_and_names_both():
    registry = PrefabRegistry()
    registry.register(TWINS[0], ROOT)
    with pytest.raises(PrefabError, match=f"{TWINS[1]}.*{TWINS[0]}"):
        registry.register(TWINS[1], ROOT)


def test_unknown_addresses_and_later_formats_raise():
    registry = PrefabRegistry()
    with pytest.raises(PrefabError, match="ghost"):
        registry.get("ghost")
    with pytest.raises(PrefabError, match="ghost"):
        registry.load(Catalog(1, {"a": SPAWNABLE}, addresses=("ghost",)))
    with pytest.raises(PrefabError, match="format 2"):
        registry.load(Catalog(2, {"a": SPAWNABLE}))
    assert addresses(registry) == []


def test_content_cannot_hold_a_network_id():
    with pytest.raises(msgspec.ValidationError, match="network_id"):
        msgspec.convert({"name": "root", "network_id": 7}, PrefabNode)
