"""What hosting, inspecting and editing a world all have to say when they fail."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from driftlands.errors import UserError
from driftlands.world.entries import Meta


def describe_config(meta: Meta) -> str:
    profile = f"--profile {meta.profile}" if meta.profile else "no --profile"
    return f"with {profile} and {'a' if meta.has_overlay else 'no'} --config overlay"


def no_world(where: Path | str) -> UserError:
    return UserError(
        f"There is no world in {where}. Name the folder that holds world.json: "
        "the host prints it when it starts."
    )


@contextmanager
def saving_in(where: Path | str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        is_mendable = error.errno not in (errno.EIO, errno.EEXIST)  # as a database's are not
        advice = " Free some space, or make it writable." if is_mendable else ""
        raise UserError(f"Cannot save in {where}: {error.strerror}.{advice}") from None
