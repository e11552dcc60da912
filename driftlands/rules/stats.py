"""What a player's frame and gear add up to. It is worked out on each use, so it is never stale."""

import math
from typing import NamedTuple

from driftlands.content.definitions import (
    GEAR_SLOTS,
    FrameBand,
    GearSlot,
    PlayerFrame,
    Spark,
    Trait,
)
from driftlands.content.model import SharedContent, index_of
from driftlands.world.entries import Gear, Player, Stack
from driftlands.world.rows import GearRow, ItemStack
from driftlands.world.snapshot import SentGear
from driftlands.world.view import WorldView


class EffectiveSpark(NamedTuple):
    damage: float
    speed: float
    range: float
    assist_deg: float
    cooldown_s: float


def half_up(value: float) -> int:
    return math.floor(value + 0.5)


def frame_of(content: SharedContent, name: str) -> PlayerFrame:
    """A saved frame that the content lacks plays as the default until it is back."""
    return content.frames.get(name) or content.frames[content.player.default_frame]


def full_hp(world: WorldView, player: str) -> int:
    return frame_of(world.content, world.players[player].frame).hp


def traits_of(world: WorldView, piece: Stack) -> list[Trait]:
    row, defined = world.gear.get(piece.gear), world.content.gear.traits
    return [defined[name] for name in row.traits if name in defined] if row else []


def wear(world: WorldView, piece: Stack) -> int:
    """From 0 to 100, which is fully dull. Mystery gear, whose row is missing, is always that."""
    item = world.content.items.get(piece.item)
    if item is None or item.gear is None:
        return 0
    if piece.gear not in world.gear:
        return 100
    durability = item.gear.durability * math.prod(t.durability for t in traits_of(world, piece))
    return min(100, math.ceil(100 * piece.uses / durability))


def power(world: WorldView, player: Player, slot: GearSlot) -> float:
    """The power of what is worn in a slot. It dulls to its tier's baseline."""
    piece = player.equipment[GEAR_SLOTS.index(slot)]
    item = world.content.items.get(piece.item) if piece else None
    if piece is None or item is None or item.gear is None or item.gear.slot != slot:
        return 0.0
    baseline = world.content.gear.tiers[item.gear.tier - 1].baseline.get(slot, 0.0)
    sharp = item.gear.power * math.prod(trait.power for trait in traits_of(world, piece))
    return baseline + (sharp - baseline) * (1 - wear(world, piece) / 100)


def damage_taken(world: WorldView, player: Player, base: float) -> float:
    reduction = min(power(world, player, "armour"), world.content.gear.max_reduction)
    return max(1, base * (1 - reduction))


def modifier_band(world: WorldView, player: Player) -> FrameBand:
    """The player's one band: their frame's, their gear's traits', and their weapon's power."""
    frame = frame_of(world.content, player.frame).band
    worn = [piece for piece in player.equipment if piece]
    bands = [frame, *(trait.band for piece in worn for trait in traits_of(world, piece))]
    return FrameBand(
        damage=math.prod(band.damage for band in bands) * (1 + power(world, player, "weapon")),
        range=math.prod(band.range for band in bands),
        cooldown=math.prod(band.cooldown for band in bands),
        assist_deg=sum(band.assist_deg for band in bands),
        speed=frame.speed,
    )


def fold(spark: Spark, band: FrameBand) -> EffectiveSpark:
    return EffectiveSpark(
        damage=max(1, spark.damage * band.damage) if spark.damage else 0,
        speed=spark.speed * band.speed,
        range=spark.range * band.range,
        assist_deg=spark.assist_deg + band.assist_deg,
        cooldown_s=spark.cooldown_s * band.cooldown,
    )


def shown_stack(world: WorldView, stack: Stack | None) -> ItemStack:
    """A stack as the wire has it."""
    items = world.content.index.items
    if stack is None:
        return ItemStack(index_of(items, None), 0, 0, 0)
    return ItemStack(index_of(items, stack.item), stack.count, stack.gear, wear(world, stack))


def shown_gear(content: SharedContent, story: Gear | SentGear) -> GearRow:
    """A piece's story as an outcome has it. A client makes the same of the snapshot's."""
    index = content.index
    return GearRow(
        story.gear,
        index_of(index.recipes, story.recipe),
        bytes.fromhex(story.crafter),
        index_of(index.lands, story.land),
        tuple(index_of(index.traits, trait) for trait in story.traits),
    )
