"""What is spawned. None of it outlasts a restart."""

from driftlands.content.model import index_of
from driftlands.rules.tables.declaration import AsRows, Never, Rows, Table
from driftlands.world.entries import Body, Effect, Enemy
from driftlands.world.fields import quantised
from driftlands.world.rows import EffectRow, EnemyRow, Phase, Transform
from driftlands.world.view import WorldView


def _show_enemy(world: WorldView, enemy: Enemy) -> Rows:
    """With no HP and no stagger."""
    kind = index_of(world.content.index.enemies, enemy.kind)
    mark = map(quantised, enemy.mark)
    definition = world.content.enemies[enemy.kind]
    # There is nothing to strike or shun in a geyser at rest, and DEAD tells any client so.
    is_at_rest = definition.hazard and definition.buried and enemy.phase is Phase.IDLE
    phase = Phase.DEAD if is_at_rest else enemy.phase
    return (EnemyRow(enemy.id, kind, phase, enemy.frame, enemy.attack, *mark),)


def _show_effect(world: WorldView, effect: Effect) -> Rows:
    spark = index_of(world.content.index.sparks, effect.spark)
    return (EffectRow(effect.id, spark, effect.caster_body, effect.reeling),)


TABLES = (
    Table(
        Body,
        key="id",
        saved=Never("a player's is spawned as they join"),
        shown=AsRows(lambda _, body: (body.shown,), Transform),
    ),
    Table(
        Enemy,
        key="id",
        saved=Never("a land's layout says where they start"),
        shown=AsRows(_show_enemy, EnemyRow),
    ),
    Table(Effect, key="id", saved=Never("it lasts seconds"), shown=AsRows(_show_effect, EffectRow)),
)
