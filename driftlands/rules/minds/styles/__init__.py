"""One module for each attack style, named as enemies.json names it."""

from driftlands.content.definitions import Attack
from driftlands.content.kinds import kinds_in
from driftlands.rules.minds.styles.base import Style

STYLES = kinds_in(__name__, Style)


def style_of(attack: Attack) -> Style:
    return STYLES[attack.style](attack)
