"""How an enemy can keep from harm: by a shield, by lying buried, or by being mended."""

import math

from driftlands.content.definitions import EnemyLook
from driftlands.rules.geometry import Point, degrees_between, toward
from driftlands.rules.scaling import full_hp
from driftlands.world.entries import Enemy
from driftlands.world.outcomes import Blocked, Mended
from driftlands.world.proposals import MendDue
from driftlands.world.rows import Phase
from driftlands.world.tables import World

_SURFACED = (Phase.ATTACK, Phase.RECOVER, Phase.STAGGERED)


def is_underground(kind: EnemyLook, phase: Phase) -> bool:
    """Clients ask this too, so that they aim at what the host can hit."""
    return kind.buried and (kind.hazard or phase not in _SURFACED)


def share_past_shield(world: World, enemy: Enemy, origin: Point) -> float:
    """How much of a hit from `origin` gets through. Everyone is shown a block."""
    kind, body = world.content.enemies[enemy.kind], world.bodies[enemy.id]
    if not kind.shield_deg or enemy.phase is Phase.STAGGERED:
        return 1.0
    angle = body.shown.facing * math.tau / 256
    ahead = math.cos(angle), math.sin(angle)
    if degrees_between(ahead, toward(body.point, origin)) > kind.shield_deg / 2:
        return 1.0
    world.tell(Blocked(enemy.id))
    return 1 - kind.shield_stops


def mend(world: World, due: MendDue) -> None:
    mender, patient = world.enemies.get(due.mender), world.enemies.get(due.patient)
    if mender and patient and Phase.DEAD not in (mender.phase, patient.phase):
        mended = patient.hp + world.content.enemies[mender.kind].mend_hp
        world.update(patient, hp=min(mended, full_hp(world, patient.kind, patient.lenses)))
        world.tell(Mended(mender.id, patient.id))
