"""A slam, from whose rim `summons` rise until `count` of them stand."""

from driftlands.rules.minds.styles.slam import Slam
from driftlands.world.proposals import CombatProposal, Summoned


class Summon(Slam):
    needs, nearest = ("summons", "count"), "slam"

    def besides_the_blow(self, attacker: int) -> tuple[CombatProposal, ...]:
        return (Summoned(attacker),)
