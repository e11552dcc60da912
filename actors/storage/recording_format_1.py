"""What a format 1 recording's hashes cover. Whatever the world has gained since is left out."""

from typing import Any

from msgspec import Struct

from driftlands.world.tables import Told

_OUTCOME_TAGS = range(23)
_FIELDS = {
    "Meta": "seed profile has_overlay",
    "Access": "join_code banned recoveries redeemed seats",
    "Diff": "key swings swung_t",
    "Structure": "instance kind x y width height open",
    "Chest": "instance stacks",
    "Gear": "gear recipe crafter land traits",
    "LearnedRecipe": "name",
    "SeenTemplate": "name",
    "Origin": "item land",
    "Player": "id name frame sockets equipment bag slot body",
    "Place": "player x y docking aim_x aim_y",
    "Vitals": "player hp life until_tick reviver revived_tick",
    "Timers": "player strike dash mark vulnerable",
    "Seat": "connection slot player name ready snaps",
    "Body": "id prefab owner x y shown",
    "Enemy": "id kind socket spot hp meter meter_tick phase frame attack mark",
    "Effect": "id spark caster caster_body region damage speed direction range born_tick "
    "until_tick reeling",
    "Land": "socket stage layout",
    "LandLayout": "epoch socket cycle template x y terrain nodes spawns",
    "Node": "id kind point docking",
    "TideState": "last_good_t epoch activation_t window_s gap_s sockets pool pool_start pending",
}


def entries(changed: list[tuple[str, object, Any]]) -> list[tuple[str, object, Any]]:
    return [(table, key, _as_it_was(entry)) for table, key, entry in changed if table in _FIELDS]


def told(outcomes: tuple[Told, ...]) -> tuple[Told, ...]:
    return tuple(each for each in outcomes if each.outcome.__struct_config__.tag in _OUTCOME_TAGS)


def _as_it_was(value: object) -> object:
    if isinstance(value, Struct) and (fields := _FIELDS.get(type(value).__name__)):
        return {name: _as_it_was(getattr(value, name)) for name in fields.split()}
    return value
