"""Where a save meets today's content and today's date. Nothing permanent is ever deleted."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from driftlands import tide
from driftlands.content.definitions import GEAR_SLOTS
from driftlands.content.model import Content
from driftlands.content.omens import first_docking_of
from driftlands.errors import UserError
from driftlands.rules.presence import deposit_point
from driftlands.rules.stacks import totals
from driftlands.save.envelope import Document
from driftlands.save.reach import within_reach
from driftlands.save.reader import from_document
from driftlands.save.tables import Known, SavedPlayer, SavedWorld
from driftlands.world.entries import Access, Meta, Stack


class Reconciled(NamedTuple):
    """`notes` say what the content changed. If there are any, archive the old save first."""

    saved: SavedWorld
    notes: tuple[str, ...]


def new_world(content: Content, meta: Meta, join_code: str, t: int) -> SavedWorld:
    state = tide.new_state(content.tide, t)
    first = first_docking_of(tide.Tide(int(meta.seed, 16), content.tide, state), t)
    return SavedWorld(
        replace(meta, first_docking=first), Access(join_code), state, Known((), (), {})
    )


def reconcile(document: Document, content: Content, utc: int) -> Reconciled:
    notes = []
    if document.config_version > content.config_version:
        raise UserError(
            f"The save has config_version {document.config_version}, but this config has "
            f"{content.config_version}. Host it with the newer config that it was saved with."
        )
    if document.config_version < content.config_version:
        notes.append(
            f"The config_version goes from {document.config_version} to {content.config_version}."
        )
    saved = from_document(document)
    seed = int(saved.meta.seed, 16)
    state, tide_notes = tide.restore(saved.tide, content.tide, seed, content.lands, utc)
    schedule = tide.Tide(seed, content.tide, state)

    def is_live(epoch: int, socket: int, cycle: int) -> bool:
        return schedule.is_docking_live(epoch, socket, cycle, state.last_good_t)

    def placed(player: SavedPlayer) -> SavedPlayer:
        if player.docking is None or is_live(*player.docking):
            return player
        x, y = deposit_point(content, player.docking[1])
        return replace(player, x=x, y=y, docking=None)

    held = {stack.gear for stack in _all_stacks(saved) if stack}
    saved = replace(
        saved,
        tide=state,
        gear=tuple(piece for piece in saved.gear if piece.gear in held),
        harvest=tuple(diff for diff in saved.harvest if is_live(*diff.key[:3])),
        caches=tuple(cache for cache in saved.caches if is_live(*cache.docking)),
        lighthouse=tuple(
            it if it.called and is_live(*it.called) else replace(it, called=None, beaten=False)
            for it in saved.lighthouse
        ),
        players=tuple(map(placed, saved.players)),
    )
    saved, moves = within_reach(saved, content, schedule)
    return Reconciled(saved, (*notes, *tide_notes, *moves, *dormant(saved, content)))


def item_totals(saved: SavedWorld) -> Counter[str]:
    """Everything in bags, chests and caches, and the gear being worn."""
    return totals(_all_stacks(saved))


def _all_stacks(saved: SavedWorld) -> Iterator[Stack | None]:
    """Every place that can hold an item. The story of gear that is in none of them is dropped."""
    for player in saved.players:
        yield from (*player.bag, *player.equipment)
    for chest in saved.chests:
        yield from chest.stacks
    for cache in saved.caches:
        yield from cache.stacks


def dormant(saved: SavedWorld, content: Content) -> list[str]:
    """Sentences on what the save holds and the content has no place for."""
    sockets = [socket for player in saved.players for socket in player.sockets]
    traits = [trait for piece in saved.gear for trait in piece.traits]
    kinds: list[tuple[str, Iterable[str], Iterable[str], str]] = [
        ("items", item_totals(saved), content.items, "are kept as unknown items"),
        ("structures", (s.kind for s in saved.structures), content.structures, "stand as relics"),
        ("recipes", saved.known.recipes, content.recipes, "stay known, and their gear is kept"),
        ("lands", saved.known.templates, content.lands, "stay known"),
        ("wardens", (s.warden for s in saved.shards), content.enemies, "keep their shards"),
        ("traits", traits, content.gear.traits, "stay on their gear, doing nothing"),
        ("frames", (p.frame for p in saved.players), content.frames, "play as the default"),
        ("Sparks", (s.spark for s in sockets if s.spark), content.sparks, "stay socketed, unlit"),
        ("mutations", (m.name for m in saved.found_mutations), content.mutations, "lie idle"),
    ]
    notes = [
        f"These {what} are not in the config, and {fate}: {', '.join(missing)}."
        for what, used, defined, fate in kinds
        if (missing := sorted(set(used).difference(defined)))
    ]
    notes += _misfits(saved, content)
    if overfull := sum(len(player.bag) > content.player.bag_slots for player in saved.players):
        notes.append(f"Bags with more stacks than slots: {overfull}. They keep all that they hold.")
    return notes


def _misfits(saved: SavedWorld, content: Content) -> Iterator[str]:
    """What the config still has, but as another kind of thing."""
    stocked = {chest.instance for chest in saved.chests if chest.stacks}
    holders = {each.kind for each in saved.structures if each.instance in stocked}
    former = (
        name for name in holders & set(content.structures) if not content.structures[name].slots
    )
    if names := ", ".join(sorted(former)):
        yield f"These structures are no longer chests, and can only be emptied: {names}."
    misworn = {
        piece.item
        for player in saved.players
        for slot, piece in zip(GEAR_SLOTS, player.equipment, strict=True)
        if piece
        and (item := content.items.get(piece.item))
        and not (item.gear and item.gear.slot == slot)
    }
    if names := ", ".join(sorted(misworn)):
        yield f"These items do nothing where they are worn, and can be taken off: {names}."
