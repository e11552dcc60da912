"""The worlds in a database: a `WorldCollection`."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from typing import NamedTuple

from driftlands.content.settings import FleetLimits
from driftlands.errors import UserError
from driftlands.fleet.database import Database, DatabaseFailed
from driftlands.fleet.leases import Member, Visitor
from driftlands.fleet.world import WorldInDatabase
from driftlands.host.admin_file import Contact
from driftlands.host.collection import checked


class Listed(NamedTuple):
    """`host` is the one that has it open."""

    name: str
    join_code: str
    host: str | None


class DatabaseCollection:
    """A world exists once it has a save. `member` takes the leases."""

    def __init__(self, database: Database, member: Member) -> None:
        self.database, self.member = database, member

    def names(self) -> list[str]:
        with self.database.explaining_errors():
            found = self.database.query("SELECT name FROM worlds JOIN saves ON world = id")
        return sorted(name for (name,) in found)

    def listing(self) -> list[Listed]:
        with self.database.explaining_errors():
            found = self.database.query(
                """
                SELECT name, code, hosts.id FROM worlds
                JOIN codes ON world = worlds.id AND is_join_code
                LEFT JOIN hosts ON hosts.id = holder AND lapses_at > now()
                """
            )
        return sorted(Listed(*row) for row in found)

    def at_start(self) -> Mapping[str, bool]:
        return {}

    def world(self, name: str) -> WorldInDatabase:
        with self.database.explaining_errors():
            if name.isprintable() and self.database.query(
                "SELECT id FROM worlds JOIN saves ON world = id WHERE name = %s", [name]
            ):
                return WorldInDatabase(self.database, self.member, name)
        raise UserError(f"There is no world named {name!r:.60}.")

    def create(self, name: str) -> WorldInDatabase:
        with self.database.explaining_errors(), self.database.transaction() as connection:
            connection.execute(  # what a creation that failed has left
                """
                DELETE FROM worlds WHERE name = %s
                AND NOT EXISTS (SELECT FROM saves WHERE world = worlds.id)
                AND NOT EXISTS (SELECT FROM hosts WHERE hosts.id = holder AND lapses_at > now())
                """,
                [checked(name)],
            )
            made = connection.execute(
                "INSERT INTO worlds (name) VALUES (%s) ON CONFLICT DO NOTHING", [name]
            )
        if not made.rowcount:
            raise UserError(f"The name {name} is taken. Choose another.")
        return WorldInDatabase(self.database, self.member, name, is_new=True)

    def discard(self, name: str) -> None:
        """With no save it is no world, and the next `create` clears it away."""

    def find(self, code: str) -> str | None:
        with self.database.explaining_errors():
            found = self.database.query(
                "SELECT name FROM codes JOIN worlds ON id = world WHERE code = %s", [code]
            )
        return found[0][0] if found else None

    @contextmanager
    def hold(self, name: str, tell: Callable[[str], None]) -> Iterator[WorldInDatabase]:
        world = WorldInDatabase(self.database, self.member, name)
        with world.lock():
            yield world

    def publish(self, name: str | None, contact: Contact) -> AbstractContextManager[None]:
        """`driftlands admin` finds hosts by their rows."""
        return nullcontext()

    def read_part(self, name: str) -> bytes | None:
        with self.database.explaining_errors():
            found = self.database.query("SELECT data FROM fleet_parts WHERE name = %s", [name])
        return found[0][0] if found else None

    def write_part(self, name: str, data: bytes | None) -> None:
        with self.database.explaining_errors():
            self.database.query(
                "DELETE FROM fleet_parts WHERE name = %(name)s"
                if data is None
                else "INSERT INTO fleet_parts VALUES (%(name)s, %(data)b)"
                " ON CONFLICT (name) DO UPDATE SET data = %(data)b",
                {"name": name, "data": data},
            )


@contextmanager
def visiting(url: str, limits: FleetLimits) -> Iterator[DatabaseCollection]:
    """For a command, which hosts nothing."""
    with Database(url, limits) as database:
        visitor = Visitor(database)
        try:
            yield DatabaseCollection(database, visitor)
        finally:
            with suppress(DatabaseFailed):
                visitor.leave()
