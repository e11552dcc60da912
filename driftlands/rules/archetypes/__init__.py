"""One module for each Spark archetype, named as sparks.json names it."""

from driftlands.content.definitions import Spark
from driftlands.content.kinds import kinds_in
from driftlands.rules.archetypes.base import Archetype

ARCHETYPES = kinds_in(__name__, Archetype)


def archetype_of(spark: Spark) -> Archetype:
    return ARCHETYPES[spark.archetype](spark)
