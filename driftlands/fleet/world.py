"""One world in the database: a `WorldStore`. Its save and snapshots are a folder's, byte for byte.

It has no backups, since a transaction cannot leave half a save.
"""

import errno
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

import msgspec

from actors.storage.names import SAVE, Listing, archive_name
from actors.storage.saves import candidates_among, sealed, thinned_out
from actors.storage.store import Candidate, Found, Loaded
from driftlands.errors import UserError
from driftlands.fleet.database import Connection, Database, DatabaseFailed
from driftlands.fleet.leases import Lease, LeaseLost, Member, lock_and_check
from driftlands.save.envelope import Damaged, Document, unseal
from driftlands.save.history import Deed
from driftlands.save.retention import Archive
from driftlands.save.snapshots import age_s, choose

MAX_DEEDS = 28_000
UNSAVED = "unsaved"


class Held(UserError):
    """Another host has the world, or had it less than a lease ago."""


class _Codes(msgspec.Struct):
    join_code: str
    recoveries: dict[str, str] = {}
    redeemed: dict[str, str] = {}


class WorldInDatabase:
    """`refused` is the newest document that could not be written, until one is."""

    def __init__(self, database: Database, member: Member, name: str, *, is_new: bool = False):
        self._database, self._member, self.name, self._is_new = database, member, name, is_new
        self.where = self.address = f"{database.where} ({name})"
        self.lease: Lease | None = None
        self.refused: Document | None = None
        self._indexed_access: bytes | None = None

    @contextmanager
    def lock(self) -> Iterator[None]:
        with self._database.explaining_errors():
            lease = self._member.take(self.name)
        if lease is None:
            raise Held(
                f"A host has the world in {self.where} open. It lets go once nobody has played "
                f"for {self._database.limits.let_go_after_s:g} s, or at `driftlands admin close`."
            )
        self.lease, self._indexed_access = lease, None
        try:
            if self._is_new and self.load():
                raise UserError(f"The name {self.name} is taken. Choose another.")
            self._is_new = False
            yield
        finally:
            with suppress(DatabaseFailed):  # Its next beat gives it up, or else it lapses.
                self._member.give_up(lease)

    def load(self, *, repair: bool = True) -> Loaded | None:
        try:
            return self._read(SAVE)
        except Damaged as error:
            raise UserError(
                f"The save in {self.where} {error}. Nothing was changed. "
                "`driftlands world restore` lists the snapshots that you can go back to."
            ) from None

    def write(self, document: Document) -> None:
        self.refused, indexed, self._indexed_access = document, self._indexed_access, None
        with self._fenced() as (connection, world, counter):
            connection.execute(
                "INSERT INTO saves VALUES (%s, %b)"
                " ON CONFLICT (world) DO UPDATE SET data = excluded.data",
                [world, sealed(document, counter)],
            )
            if document.tables["access"] != indexed:
                _index_codes(connection, world, document)
        self.refused, self._indexed_access = None, document.tables["access"]

    def keep(self, document: Document, utc: int, reason: str) -> str:
        with self._fenced() as (connection, world, counter):
            name = _shelve(connection, world, Archive(counter, utc, reason), document)
            _thin(connection, world, name)
        return name

    def keep_unsaved(self, utc: int) -> str | None:
        """What it had when it lost the lease. Being no part of the live world, it is not fenced."""
        if self.refused is None:
            return None
        with self._database.transaction() as connection:
            [(world, counter)] = connection.execute(
                "UPDATE worlds SET counter = counter + 1 WHERE name = %s RETURNING id, counter",
                [self.name],
            )
            return _shelve(connection, world, Archive(counter, utc, UNSAVED), self.refused)

    def archive(self, now_utc: int, reason: str) -> str | None:
        loaded = self.load()
        return self.keep(loaded.document, now_utc, reason) if loaded else None

    def find(self, choice: str, now_utc: int) -> Found:
        archives = self._archives()
        if age_s(choice) is not None:  # The world never was as such a snapshot has it.
            archives = {name: each for name, each in archives.items() if each.reason != UNSAVED}
        name = choose(archives, choice, now_utc)
        return Found(name, archives[name].utc, self._chosen(name))

    def add_history(self, deeds: Sequence[Deed]) -> None:
        with self._fenced() as (connection, world, _):
            connection.execute(
                """
                WITH last AS (SELECT coalesce(max(number), 0) n FROM history WHERE world = %(w)s),
                thinned AS (
                    DELETE FROM history
                    WHERE world = %(w)s AND number <= (SELECT n FROM last) - %(k)s
                )
                INSERT INTO history SELECT %(w)s, n + place, deed
                FROM last, unnest(%(deeds)b::bytea[]) WITH ORDINALITY AS added (deed, place)
                """,
                {
                    "w": world,
                    "k": MAX_DEEDS - len(deeds),
                    "deeds": list(map(msgspec.json.encode, deeds)),
                },
            )

    def history(self) -> list[Deed]:
        with self._database.explaining_errors():
            rows = self._database.query(
                "SELECT deed FROM history JOIN worlds ON id = world"
                " WHERE name = %s ORDER BY number",
                [self.name],
            )
        return [msgspec.json.decode(deed, type=Deed) for (deed,) in rows]

    def candidates(self) -> list[Candidate]:
        archives = self._archives()
        return candidates_among((SAVE, *archives), archives, self._read)

    def restore(
        self, name: str, now_utc: int, amend: Callable[[Document], Document] = lambda same: same
    ) -> str | None:
        document, displaced = amend(self._chosen(name)), None
        with self._database.explaining_errors():
            with suppress(Damaged):
                if present := self._read(SAVE):
                    displaced = self.keep(present.document, now_utc, "restore")
            self.write(document)
        return displaced

    def read_part(self, name: str) -> bytes | None:
        with self._database.explaining_errors():
            found = self._database.query(
                "SELECT data FROM parts JOIN worlds ON id = world"
                " WHERE worlds.name = %s AND parts.name = %s",
                [self.name, name],
            )
        return found[0][0] if found else None

    def write_part(self, name: str, data: bytes | None) -> None:
        """Fenced once it has held the world. One that is closed or will not open has no holder."""
        values = {"world": self.name, "part": name, "data": data}
        with self._database.explaining_errors(), self._database.transaction() as connection:
            if self.lease:
                lock_and_check(connection, self.lease)
            connection.execute(
                "DELETE FROM parts USING worlds"
                " WHERE id = world AND worlds.name = %(world)s AND parts.name = %(part)s"
                if data is None
                else "INSERT INTO parts SELECT id, %(part)s, %(data)b FROM worlds"
                " WHERE name = %(world)s ON CONFLICT (world, name) DO UPDATE SET data = %(data)b",
                values,
            )

    @contextmanager
    def _fenced(self) -> Iterator[tuple[Connection, int, int]]:
        if self.lease is None:
            raise LeaseLost
        with self._database.transaction() as connection:
            yield connection, self.lease.world_id, lock_and_check(connection, self.lease)

    def _archives(self) -> dict[str, Archive]:
        with self._database.explaining_errors():
            names = self._database.query(
                "SELECT snapshots.name FROM snapshots JOIN worlds ON id = world"
                " WHERE worlds.name = %s",
                [self.name],
            )
        return Listing([name for (name,) in names]).archives

    def _read(self, name: str) -> Loaded | None:
        with self._database.explaining_errors():
            found = self._database.query(
                "SELECT data FROM saves JOIN worlds ON id = world WHERE name = %(world)s"
                if name == SAVE
                else "SELECT data FROM snapshots JOIN worlds ON id = world"
                " WHERE worlds.name = %(world)s AND snapshots.name = %(name)s",
                {"world": self.name, "name": name},
            )
        if not found:
            return None
        counter, document = unseal(found[0][0])
        return Loaded(document, counter, name)

    def _chosen(self, name: str) -> Document:
        try:
            loaded = self._read(name)
        except Damaged as error:
            raise UserError(f"{name} in {self.where} {error}. Choose another.") from None
        if loaded is None:
            raise UserError(f"{self.where} has no save or snapshot named {name!r}.")
        return loaded.document


def _index_codes(connection: Connection, world: int, document: Document) -> None:
    access = msgspec.json.decode(document.tables["access"], type=_Codes)
    codes = list({access.join_code, *access.recoveries, *access.redeemed})
    connection.execute("DELETE FROM codes WHERE world = %s", [world])
    added = connection.execute(
        "INSERT INTO codes SELECT code, %s, code = %s FROM unnest(%s::text[]) code"
        " ON CONFLICT DO NOTHING",
        [world, access.join_code, codes],
    )
    if added.rowcount < len(codes):
        raise DatabaseFailed("another world has the same join code", errno.EEXIST)


def _shelve(connection: Connection, world: int, archive: Archive, document: Document) -> str:
    name, data = archive_name(archive), sealed(document, archive.counter)
    connection.execute("INSERT INTO snapshots VALUES (%s, %s, %b)", [world, name, data])
    return name


def _thin(connection: Connection, world: int, newest: str) -> None:
    shelf = connection.execute("SELECT name, length(data) FROM snapshots WHERE world = %s", [world])
    sizes: dict[str, int] = dict(shelf.fetchall())
    if gone := thinned_out(Listing(list(sizes)).archives, sizes.__getitem__, newest):
        connection.execute(
            "DELETE FROM snapshots WHERE world = %s AND name = ANY(%s)", [world, gone]
        )
