"""What a drain did, by name, for the log. Rules only note these down; an actor logs them."""

from typing import Literal, dataclass_transform

from msgspec import Struct


@dataclass_transform(frozen_default=True)
class Loggable(Struct, frozen=True, tag_field="event"):
    """Base of every log event. A `player` is a player id in hex."""


class Combat(Loggable, tag="combat"):
    """`source` is "strike", a Spark or an enemy; `target` is an enemy, or the player revived.

    One "hit" or "hazard_hit" is one SwingLanded, and one "hurt" is one DamageAbsorbed.
    `amount` is the HP that was lost, so it leaves out overkill.
    `cause` is the blow behind a hurt, down or death.
    For a warden's "form" or "fall", `target` is that form, or "shard" if it gave one.
    """

    kind: Literal[
        "hit",
        "kill",
        "spark",
        "hurt",
        "down",
        "revive",
        "death",
        "hazard_hit",
        "hazard_kill",
        "form",
        "fall",
    ]
    player: str
    source: str
    target: str
    amount: int
    x: float
    y: float
    land: str = ""
    cause: str = ""
    enemy_id: int = 0


class Economy(Loggable, tag="economy"):
    """Items come by harvest, craft, refund and a sandbox's give, and go by spend, discard and loss.

    Store and take only move them. For build and demolish, `item` is the structure. `detail` is
    the land harvested, the chest used, or what the items were spent on. `cause` is the node
    harvested, the act that was paid for, or the blow behind a loss. For mutation and fit,
    `item` is a mutation: one gained, by the `cause` shrine, buy or give, or fitted to `detail`.
    For lens, light and victory, `item` is a warden, and `count` says which lens or victory it is.

    Spoils drop on the ground, and leave it by loot (into a bag), heal or fade. Their `detail` is
    the land, and their `cause` the enemy.
    """

    kind: Literal[
        "harvest",
        "craft",
        "refund",
        "spend",
        "discard",
        "loss",
        "store",
        "take",
        "build",
        "demolish",
        "hone",
        "lens",
        "light",
        "victory",
        "give",
        "drop",
        "loot",
        "heal",
        "fade",
        "mutation",
        "fit",
    ]
    player: str
    item: str
    count: int
    detail: str = ""
    land: str = ""
    cause: str = ""


class TideTurn(Loggable, tag="tide"):
    """A step in a land's life, or a player whom it put ashore. Only a CSV has "resume"."""

    kind: Literal["preload", "dock", "resume", "close", "teardown", "deposit", "evict"]
    socket: int
    cycle: int
    template: str
    t: int
    player: str = ""
    omen: str = ""
