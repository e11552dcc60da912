"""Every table of kinds, for the config, which lies below the rules and so must be handed them."""

from driftlands.content.kinds import Kinds
from driftlands.rules.archetypes import ARCHETYPES
from driftlands.rules.minds.kinds import MINDS
from driftlands.rules.minds.styles import STYLES

KINDS: Kinds = {"archetype": ARCHETYPES, "style": STYLES, "mind": MINDS}
