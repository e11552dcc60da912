"""A world's history and its snapshots, in words."""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from actors.storage.store import Candidate
from driftlands.cli.terminal import local_time
from driftlands.save.history import Deed

_VERBS = {
    "build": "built {things}",
    "demolish": "demolished {things}",
    "take": "took {things} from {detail}",
    "store": "stored {things} in {detail}",
    "discard": "discarded {things}",
    "rollback": "rolled the world back to {detail}",
    "restore": "restored {detail}",
}
_TAKEN_BEFOREHAND = ("start", "demolish", "forget", "rollback", "restore")
_RUN_GAP_S = 30


def describe(file: Candidate) -> str:
    """All but its name."""
    if file.utc is None:
        return file.problem or f"save {file.counter}, whose tables cannot be read"
    return f"{local_time(file.utc)}  {file.reason or f'save {file.counter}'}: {file.summary}"


def timeline(deeds: Sequence[Deed], snapshots: Sequence[Candidate]) -> Iterator[str]:
    """Oldest first. A run of like deeds by one player is one line."""
    events: Iterable[Candidate | Deed] = heapq.merge(sorted(snapshots, key=_when), deeds, key=_when)
    for _, alike in groupby(events, _likeness):
        run: list[Deed] = []
        for each in alike:
            if isinstance(each, Candidate):
                yield f"{local_time(each.utc or 0)}  snapshot {each.name}: {each.summary}"
            elif run and abs(each.utc - run[-1].utc) > _RUN_GAP_S:
                yield _sentence(run)
                run = [each]
            else:
                run.append(each)
        if run:
            yield _sentence(run)


def _when(event: Candidate | Deed) -> float:
    """Within a second, a snapshot comes before a deed only if it is known to lack it."""
    if isinstance(event, Deed):
        return event.utc
    return (event.utc or 0) + (-0.5 if event.reason in _TAKEN_BEFOREHAND else 0.5)


def _likeness(event: Candidate | Deed) -> object:
    return (event.player, event.kind, event.detail) if isinstance(event, Deed) else None


def _sentence(run: list[Deed]) -> str:
    first, counts = run[0], Counter[str]()
    for deed in run:
        counts[deed.item] += deed.count
    things = ", ".join(f"{count} {item}" for item, count in counts.most_common())
    # The id comes first, since a player chooses their own name.
    who = f"{first.player[:8]} {first.name}".strip() or "the host"
    did = _VERBS.get(first.kind, "{things}").format(things=things, detail=first.detail)
    lasted_s = run[-1].utc - first.utc
    return f"{local_time(first.utc)}  {who} {did}" + f" in {lasted_s} s" * (lasted_s > 0)
