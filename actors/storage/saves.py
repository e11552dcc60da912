"""What every `WorldStore` does alike with its saves and snapshots, wherever it keeps the bytes."""

import errno
from collections.abc import Callable, Iterable, Mapping

from actors.storage.store import Candidate, Loaded
from driftlands.errors import UserError
from driftlands.save.envelope import MAX_SAVE_BYTES, Damaged, Document, NewerFormat, seal
from driftlands.save.reader import from_document
from driftlands.save.retention import Archive, over_budget, surplus
from driftlands.save.snapshots import summarise

OVER_THE_LIMIT = f"over the {MAX_SAVE_BYTES >> 20} MiB that a save may be"


def sealed(document: Document, counter: int) -> bytes:
    data = seal(document, counter)
    if len(data) > MAX_SAVE_BYTES:
        raise OSError(errno.EFBIG, f"the world is {OVER_THE_LIMIT}")
    return data


def candidates_among(
    names: Iterable[str], archives: Mapping[str, Archive], read: Callable[[str], Loaded | None]
) -> list[Candidate]:
    """The whole ones first, newest first. One that has gone since it was listed is left out."""
    found = []
    for name in names:
        try:
            if loaded := read(name):
                found.append(_described(loaded, archives.get(name)))
        except FileNotFoundError:
            continue
        except (Damaged, NewerFormat) as error:
            found.append(Candidate(name, None, whole=False, problem=str(error)))
    return sorted(found, key=lambda candidate: (not candidate.whole, -(candidate.counter or 0)))


def thinned_out(
    archives: Mapping[str, Archive], size_of: Callable[[str], int], newest: str
) -> list[str]:
    """The names of the snapshots to delete, now that `newest` has been added."""
    names = {archive: name for name, archive in archives.items()}
    doomed = surplus(names)
    doomed += over_budget({each: size_of(names[each]) for each in names if each not in doomed})
    return [names[each] for each in doomed if names[each] != newest]


def _described(file: Loaded, archive: Archive | None) -> Candidate:
    try:
        saved = from_document(file.document)
    except UserError:
        return Candidate(file.source, file.counter, whole=True)
    utc, reason = (archive.utc, archive.reason) if archive else (saved.tide.last_good_t, None)
    return Candidate(file.source, file.counter, True, None, utc, reason, summarise(saved))
