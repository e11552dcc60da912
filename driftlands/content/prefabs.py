"""What can be spawned over the wire. Each end works out a prefab's id from its address."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated

from msgspec import Meta, Struct

from driftlands.content.definitions import Definition, Limit
from driftlands.content.fnv import fnv1a_32
from driftlands.errors import UserError

CATALOG_FORMAT = 1
NETWORKED_LABEL = "networked-prefabs"

Address = Annotated[str, Meta(min_length=1, max_length=200)]


class PrefabError(UserError):
    """An unknown address, a catalog from a later version, or a collision made by code."""


def prefab_id(address: str) -> int:
    return fnv1a_32(address.encode())


class PrefabNode(Definition, frozen=True):
    """A node of a prefab's tree. Network ids are given at run time, so there is no key for one."""

    name: str
    """The node's name."""
    network_object: bool = False
    """Whether a spawn gives it a network id. The root always gets one."""
    children: tuple["PrefabNode", ...] = ()
    """The nodes under it."""


class CatalogEntry(Definition, frozen=True):
    """An asset. It is a prefab if it has a `root`."""

    labels: tuple[str, ...] = ()
    """Its labels."""
    root: PrefabNode | None = None
    """Its tree. Without one it is not a prefab."""


class Catalog(Definition, frozen=True):
    """prefabs.json: assets by address, and the `labels` and `addresses` that can be spawned."""

    format_version: Limit
    """The catalog's format. A later one than the host knows is refused."""
    entries: Mapping[Address, CatalogEntry]
    """Assets by address."""
    labels: tuple[str, ...] = (NETWORKED_LABEL,)
    """Entries with any of these labels can be spawned."""
    addresses: tuple[str, ...] = ()
    """So can the entries at these addresses."""


class Prefab(Struct, frozen=True):
    """Something spawnable. A spawn takes `network_nodes` ids, of which the root has the first."""

    id: int
    address: str
    root: PrefabNode
    network_nodes: int


class PrefabProblem(Struct, frozen=True, order=True):
    """A catalog entry that was skipped, and why."""

    address: str
    message: str


class PrefabRegistry:
    """The prefabs that code has registered and catalogs have added."""

    def __init__(self) -> None:
        self._by_address: dict[str, Prefab] = {}
        self._address_of: dict[int, str] = {}

    def __contains__(self, address: str) -> bool:
        return address in self._by_address

    def __iter__(self) -> Iterator[Prefab]:
        return (self._by_address[address] for address in sorted(self._by_address))

    def get(self, address: str) -> Prefab:
        if address not in self._by_address:
            raise PrefabError(f"No prefab is registered at {address!r}.")
        return self._by_address[address]

    def register(self, address: str, root: PrefabNode) -> Prefab:
        """Add a prefab. An address that is already registered keeps the tree that it has."""
        if collision := self._collision(address):
            raise PrefabError(f"{address!r} {collision}.")
        prefab = Prefab(prefab_id(address), address, root, 1 + _network_objects_under(root))
        self._address_of[prefab.id] = address
        return self._by_address.setdefault(address, prefab)

    def load(self, catalog: Catalog) -> list[PrefabProblem]:
        """Register the entries that the catalog selects. Returns those skipped, in order."""
        if catalog.format_version > CATALOG_FORMAT:
            raise PrefabError(
                f"The catalog has format {catalog.format_version}, and this version of Driftlands "
                f"reads up to {CATALOG_FORMAT}. Upgrade Driftlands."
            )
        if unknown := [address for address in catalog.addresses if address not in catalog.entries]:
            raise PrefabError(f"The catalog has no entry at {', '.join(map(repr, unknown))}.")
        problems = []
        for address, entry in sorted(_selected(catalog)):
            if entry.root is None:
                problems.append(PrefabProblem(address, "has no root, so it is not a prefab"))
            elif collision := self._collision(address):
                problems.append(PrefabProblem(address, collision))
            else:
                self.register(address, entry.root)
        return problems

    def _collision(self, address: str) -> str | None:
        number = prefab_id(address)
        holder = self._address_of.get(number, address)
        return None if holder == address else f"has the same id (0x{number:08X}) as {holder!r}"


def _selected(catalog: Catalog) -> Iterable[tuple[str, CatalogEntry]]:
    for address, entry in catalog.entries.items():
        if address in catalog.addresses or any(label in catalog.labels for label in entry.labels):
            yield address, entry


def _network_objects_under(node: PrefabNode) -> int:
    return sum(child.network_object + _network_objects_under(child) for child in node.children)
