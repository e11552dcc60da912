"""What a host asks the database about a newcomer: which world, and where. Every call blocks."""

import hashlib
from datetime import timedelta
from typing import NamedTuple

from driftlands.content.settings import ServerLimits
from driftlands.fleet.database import Database


class Colleague(NamedTuple):
    """A host whose leases have not lapsed."""

    id: str
    address: str | None
    key: bytes


class Guess(NamedTuple):
    """`wrong_before` counts the asker's wrong codes. Past the limit, none is looked up."""

    world: str | None
    wrong_before: int


class Directory:
    def __init__(self, database: Database, limits: ServerLimits) -> None:
        self._database, self._limits = database, limits
        self._forget = timedelta(seconds=limits.wrong_code_forget_s)

    def guess(self, asker: str, code: str) -> Guess:
        """One asker's guesses take turns, so that making them through many hosts gains nothing."""
        values = {"asker": asker, "code": code, "forget": self._forget}
        with self._database.transaction() as connection:
            connection.execute("SELECT pg_advisory_xact_lock(1, hashtext(%s))", [asker])
            [(wrong, world)] = connection.execute(
                """
                SELECT count(*), (SELECT name FROM codes JOIN worlds ON id = world
                                  WHERE codes.code = %(code)s)
                FROM wrong_codes WHERE asker = %(asker)s AND tried_at > now() - %(forget)s
                """,
                values,
            )
            if wrong >= self._limits.wrong_codes_before_refusal:
                return Guess(None, wrong)
            if world is None:  # One old link, tried again, is not guessing.
                connection.execute(
                    """
                    INSERT INTO wrong_codes VALUES (%(asker)s, %(hash)s, now())
                    ON CONFLICT (asker, code) DO UPDATE SET tried_at = now()
                    """,
                    {**values, "hash": hashlib.sha256(code.encode()).digest()},
                )
        return Guess(world, wrong)

    def holder_of(self, world: str) -> Colleague | None:
        found = self._database.query(
            """
            SELECT hosts.id, address, key FROM worlds JOIN hosts ON hosts.id = holder
            WHERE name = %s AND lapses_at > now()
            """,
            [world],
        )
        return Colleague(*found[0]) if found else None

    def hosts(self) -> list[Colleague]:
        found = self._database.query(
            "SELECT id, address, key FROM hosts WHERE lapses_at > now() AND address IS NOT NULL"
        )
        return [Colleague(*row) for row in found]

    def host_for(self, world: str, *, other_than: str = "", with_room: bool) -> Colleague | None:
        """One that may take a lapsed lease, if any. All who ask about a world get the same."""
        found = self._database.query(
            """
            SELECT id, address, key FROM hosts
            WHERE lapses_at > now() AND address IS NOT NULL AND id <> %s AND (has_room OR NOT %s)
            ORDER BY has_room DESC, seen_at - in_touch_since >= lapses_at - seen_at DESC,
                md5(id || %s) LIMIT 1
            """,
            [other_than, with_room, world],
        )
        return Colleague(*found[0]) if found else None

    def tidy(self) -> None:
        self._database.query(
            """
            WITH dead AS (DELETE FROM hosts WHERE lapses_at < now() - interval '1 day')
            DELETE FROM wrong_codes WHERE tried_at < now() - %s
            """,
            [self._forget],
        )
