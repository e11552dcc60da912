"""What clients may see of each entry. An enemy's HP and a player's bag appear nowhere here."""

from collections.abc import Callable
from typing import Any

from driftlands.content.model import UNKNOWN, index_of
from driftlands.rules.harvesting import swings_left
from driftlands.rules.stats import fold, modifier_band, shown_stack
from driftlands.world import entries as e
from driftlands.world import rows as r
from driftlands.world.fields import quantised
from driftlands.world.view import WorldView

Rows = tuple[r.Row, ...]


def _body(_: WorldView, body: e.Body) -> Rows:
    return (body.shown,)


def _enemy(world: WorldView, enemy: e.Enemy) -> Rows:
    kind = index_of(world.content.index.enemies, enemy.kind)
    mark = map(quantised, enemy.mark)
    return (r.EnemyRow(enemy.id, kind, enemy.phase, enemy.frame, enemy.attack, *mark),)


def _effect(world: WorldView, effect: e.Effect) -> Rows:
    spark = index_of(world.content.index.sparks, effect.spark)
    return (r.EffectRow(effect.id, spark, effect.caster_body, effect.reeling),)


def _player(world: WorldView, player: e.Player) -> Rows:
    content, player_id = world.content, bytes.fromhex(player.id)
    frame = player.frame if player.frame in content.frames else content.player.default_frame
    frame_index = index_of(content.index.frames, frame)
    timers = tuple(r.SparkTimer(socket.fire_count, socket.ready_tick) for socket in player.sockets)
    return (
        r.PlayerRow(player_id, player.slot, player.body, frame_index, player.name),
        r.EquipmentRow(player_id, tuple(shown_stack(world, piece) for piece in player.equipment)),
        r.LoadoutRow(player_id, _loadout(world, player)),
        r.CooldownRow(player_id, timers),
    )


def _loadout(world: WorldView, player: e.Player) -> tuple[r.SparkStats, ...]:
    band = modifier_band(world, player)

    def shown(name: str | None) -> r.SparkStats:
        if name is None or name not in world.content.sparks:
            return r.SparkStats(UNKNOWN, 0, 0, 0.0, 0.0, 0.0)
        stats = fold(world.content.sparks[name], band)
        return r.SparkStats(
            index_of(world.content.index.sparks, name),
            stats.damage,
            max(1, world.ticks(stats.cooldown_s)),
            *map(quantised, (stats.speed, stats.range, stats.assist_deg)),
        )

    return tuple(shown(socket.spark) for socket in player.sockets)


def _vitals(world: WorldView, vitals: e.Vitals) -> Rows:
    player_id = bytes.fromhex(vitals.player)
    reviver = world.players[vitals.reviver].body if vitals.reviver else 0
    row = r.VitalsRow(
        player_id, vitals.hp, vitals.life, vitals.until_tick, reviver, vitals.revived_tick
    )
    return (row,)


def _land(world: WorldView, land: e.Land) -> Rows:
    layout = land.layout
    template = index_of(world.content.index.lands, layout.template)
    return (r.LandRow(land.socket, land.stage, layout.epoch, layout.cycle, template),)


def _node(world: WorldView, node: e.Node) -> Rows:
    return (r.NodeRow(node.id, swings_left(world, node)),)


def _structure(world: WorldView, it: e.Structure) -> Rows:
    kind = index_of(world.content.index.structures, it.kind)
    return (r.StructureRow(it.instance, kind, it.x, it.y, it.width, it.height, it.open),)


def _chest(world: WorldView, chest: e.Chest) -> Rows:
    shown = tuple(shown_stack(world, stack) for stack in chest.stacks[: r.MAX_CHEST_SLOTS])
    return (r.ChestRow(chest.instance, shown),)


def _recipe(world: WorldView, recipe: e.LearnedRecipe) -> Rows:
    index = index_of(world.content.index.recipes, recipe.name)
    return () if index == UNKNOWN else (r.KnownRecipe(index),)


def _template(world: WorldView, template: e.SeenTemplate) -> Rows:
    index = index_of(world.content.index.lands, template.name)
    return () if index == UNKNOWN else (r.KnownLand(index),)


PROJECTIONS: dict[type, Callable[[WorldView, Any], Rows]] = {
    e.Body: _body,
    e.Enemy: _enemy,
    e.Effect: _effect,
    e.Player: _player,
    e.Vitals: _vitals,
    e.Land: _land,
    e.Node: _node,
    e.Structure: _structure,
    e.Chest: _chest,
    e.LearnedRecipe: _recipe,
    e.SeenTemplate: _template,
}


def visible_rows(world: WorldView) -> dict[type, dict[Any, r.Row]]:
    """What a mirror must hold, but for `Saving`, worked out afresh: rows by kind and key."""
    tables: dict[type, dict[Any, r.Row]] = {r.Clock: {None: r.Clock(world.t)}}
    for kind, project in PROJECTIONS.items():
        for entry in world.table(kind).values():
            for row in project(world, entry):
                tables.setdefault(type(row), {})[key_of(row)] = row
    return tables


def key_of(row: r.Row) -> Any:
    return getattr(row, row.__struct_fields__[0])
