"""Which Sparks each mutation suits. Clients are sent the answer, so that none works it out."""

from collections.abc import Iterator, Mapping
from typing import ClassVar, cast

from msgspec import structs

from driftlands.content.definitions import Spark
from driftlands.content.files import Files
from driftlands.content.kinds import Kind, Kinds
from driftlands.content.mutations import MAX_MUTATIONS, Mutation
from driftlands.content.problems import Problem, unset

_ONLY_FOR_SOME = {"forks", "pierce", "draws", "follows", "echo"}
_NEED_HITS = {"draws", "heal", "chain", "burst", "frenzy"}
_KEYS = structs.fields(Mutation)


class SparkKind(Kind):
    placed: ClassVar[bool] = False
    """It lands at the reticle, instead of going its whole range."""
    mutable: ClassVar[tuple[str, ...]] = ("echo",)
    """Those that it can use, of the keys of a mutation that only some archetypes can."""


def _kind_of(spark: Spark, kinds: Kinds, key: str = "archetype") -> type[SparkKind]:
    return cast(type[SparkKind], kinds[key][getattr(spark, key)])


def _suits(mutation: Mutation, spark: Spark, kinds: Kinds) -> bool:
    keys = {f.name for f in _KEYS if getattr(mutation, f.name) != f.default}
    return (
        keys.intersection(_ONLY_FOR_SOME).issubset(_kind_of(spark, kinds).mutable)
        and bool(spark.damage or keys.isdisjoint(_NEED_HITS))
        and bool(spark.radius or spark.arc_deg or "size" not in keys)
    )


def suited_sparks(files: Files, kinds: Kinds) -> Mapping[str, tuple[str, ...]]:
    return {
        name: tuple(key for key, spark in files.sparks.items() if _suits(mutation, spark, kinds))
        for name, mutation in files.mutations.items()
    }


def problems(files: Files, kinds: Kinds) -> Iterator[Problem]:
    """What an overlay's Sparks can bring about is only a warning: it may predate mutations."""
    if len(files.mutations) > MAX_MUTATIONS:
        yield Problem(("mutations",), f"has more than the {MAX_MUTATIONS} that the wire can list")
    for name, sparks in suited_sparks(files, kinds).items():
        mutation, path = files.mutations[name], ("mutations", name)
        if mutation.forks > 1:
            yield from unset(mutation, path, "a mutation that forks", "spread_deg")
        if not sparks:
            yield Problem(path, "suits no Spark, so no shrine offers it", is_warning=True)
        if mutation.leaves and not _kind_of(files.sparks[mutation.leaves.spark], kinds).placed:
            message = "is not a zone or decoy, so nothing is left"
            yield Problem((*path, "leaves", "spark"), message, is_warning=True)
