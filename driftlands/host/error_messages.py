"""What hosting, inspecting and editing a world all have to say when they fail."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from driftlands.errors import UserError
from driftlands.world.entries import Meta


def describe_config(meta: Meta) -> str:
    profile = f"--profile {meta.profile}" if meta.profile else "no --profile"
    return f"with {profile} and {'a' if meta.has_overlay else 'no'} --config overlay"


def no_world(path: Path) -> UserError:
    return UserError(
        f"There is no world in {path}. Name the folder that holds world.json: "
        "the host prints it when it starts."
    )


@contextmanager
def saving_in(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UserError(
            f"Cannot save in {path}: {error.strerror}. Free some space, or make it writable."
        ) from None
