"""The fixed words that tell clients how to draw a thing."""

from collections.abc import Mapping
from typing import Literal, get_args

Icon = Literal[
    "log", "plank", "stone", "brick", "fibre", "rope", "cloth", "ore", "ingot", "coral", "shell",
    "pearl", "crystal", "amber", "glass", "blade", "spear", "hammer", "pick", "axe", "vest",
    "plate", "sinew", "carapace", "vial", "fang", "scale", "ambergris", "balm",
    "glaive",
]  # fmt: skip
StructureKind = Literal["wall", "floor", "door", "chest", "lantern", "station", "lighthouse"]
NodeLook = Literal["tree", "log", "boulder", "reeds", "ore", "coral", "crystal", "shell"]
WardenLook = Literal[
    "tortoise", "jelly", "toad", "golem", "scorpion", "walrus", "mushroom", "regent", "kraken"
]
CreatureLook = Literal[
    "rusher", "husk", "spitter", "boss", "dummy", "bulwark", "mender", "burrower", "geyser",
    "barrel",
    WardenLook,
]  # fmt: skip
FrameLook = Literal["harpooner", "bathynaut", "lamplighter"]
Weather = Literal["clear", "fog", "glints", "gale", "embers", "drowse", "rain", "moonlight"]
Decor = Literal["grass", "marsh", "ash", "dunes", "snow", "fungus", "coral", "tiles"]

NEAREST: Mapping[str, Mapping[str, str]] = {
    "icon": {
        "glaive": "spear",
        "sinew": "rope",
        "carapace": "shell",
        "vial": "amber",
        "fang": "crystal",
        "scale": "shell",
        "ambergris": "stone",
        "balm": "coral",
    },
    "kind": {"lighthouse": "lantern"},
    "look": {
        **dict.fromkeys(get_args(WardenLook), "boss"),
        "lamplighter": "harpooner",
        "bulwark": "husk",
        "mender": "spitter",
        "burrower": "rusher",
        "geyser": "dummy",
        "barrel": "dummy",
    },
    "decor": {},
}
"""By key: each word that the first release lacks, and the one that its clients are told instead."""

PLAIN = {"stone", "wall", "boulder", "husk", "harpooner", "grass", "clear", "hitscan", "slam"}
"""What this client takes a word for, if a later host gives it none that it knows."""
