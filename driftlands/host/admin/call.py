"""What every admin action is given. Each returns the object that `--json` prints."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

import msgspec
import trio

from actors.hosted import HostedWorld
from actors.observe.events import AdminActed
from actors.storage.store import WorldStore
from driftlands.content.model import Content
from driftlands.errors import UserError
from driftlands.host.links import Links
from driftlands.host.registry import OpenWorld, Registry

SAVE_PATIENCE_S = 5.0
THE_HOST = ""
"""In place of a world's name. Whoever needs its turn takes that before any world's."""

Answer = dict[str, Any]
Result = TypeVar("Result")


class Nothing(msgspec.Struct):
    """The body of an action that takes none."""


class Body(msgspec.Struct, forbid_unknown_fields=True):
    """Base of the bodies in which a misspelt key must not pass for success."""


@dataclass(frozen=True)
class RunningHost:
    """The host. `renew_certificate` says whether there was a new one, and may only check it."""

    registry: Registry
    links: Links
    read_config: Callable[[], Content]
    renew_certificate: Callable[[bool], bool]


@dataclass(frozen=True)
class Call:
    """`name` is the world's, and is empty for an action of the host's own."""

    host: RunningHost
    action: str
    name: str

    @property
    def registry(self) -> Registry:
        return self.host.registry

    @property
    def world(self) -> OpenWorld:
        if world := self.registry.worlds.get(self.name):
            return world
        raise UserError("The world is not open. `driftlands admin status` says why.")

    @property
    def hosted(self) -> HostedWorld:
        """For changing it."""
        if not self.world.hosted.admitting:
            raise UserError("The world has stopped. The host's log says why.")
        return self.world.hosted

    async def store(self) -> WorldStore:
        """Open or not."""
        world = self.registry.worlds.get(self.name)
        return world.store if world else await blocking(self.registry.collection.world, self.name)

    def invitation(self, code: str) -> Answer:
        return {"join_code": code, "link": self.host.links.join_link(code)}

    def log(self, player: str = "") -> None:
        self.registry.log_for(self.name, AdminActed(self.action, player))


async def blocking(work: Callable[..., Result], *arguments: object) -> Result:
    return await trio.to_thread.run_sync(work, *arguments, abandon_on_cancel=True)


async def saved(hosted: HostedWorld, times: int = 1) -> Answer:
    """A change of access is saved twice, so that falling back on a backup cannot undo it."""
    is_saved = False
    with trio.move_on_after(SAVE_PATIENCE_S):
        for _ in range(times):
            await hosted.save_now()
            is_saved = True
    return {"saved": is_saved}


async def keep_snapshot(hosted: HostedWorld, reason: str) -> str:
    with trio.move_on_after(SAVE_PATIENCE_S):
        return await hosted.keep_snapshot(reason)
    raise UserError("The host cannot write a snapshot now. `driftlands admin status` says why.")
