"""Which host has each world. All times are the database's, and every call blocks.

A host renews all its leases at once, by one row of `hosts`. Time only says when a world may be
taken: it is the lease's number, which every write checks, that keeps a world to one writer.
"""

import secrets
import socket
import time
from datetime import timedelta
from typing import NamedTuple

from driftlands.fleet.database import Connection, Database, DatabaseFailed

BEATS_PER_LEASE = 5


class Lease(NamedTuple):
    """A database that fails over, or is restored, may give a number twice. Hence the `holder`."""

    world_id: int
    number: int
    holder: str


class LeaseLost(DatabaseFailed):
    def __init__(self) -> None:
        super().__init__("another host has taken the world")


def lock_and_check(connection: Connection, lease: Lease) -> int:
    """The fence. Until the transaction ends, nobody can take the world. Returns a new counter."""
    found = connection.execute(
        "UPDATE worlds SET counter = counter + 1"
        " WHERE id = %s AND lease = %s AND holder = %s RETURNING counter",
        lease,
    ).fetchone()
    if found is None:
        raise LeaseLost
    return int(found[0])


class Member:
    """One process's place in the fleet. Other hosts reach it at `address`, if it has one."""

    def __init__(self, database: Database) -> None:
        self.id = f"{socket.gethostname()}-{secrets.token_hex(3)}"
        self.key = secrets.token_bytes(32)
        self.address: str | None = None
        self._in_use: set[Lease] = set()
        self._database = database
        self._terms = {"me": self.id, "lease": timedelta(seconds=database.limits.lease_s)}

    def beat(self, has_room: bool = False, through: Database | None = None) -> dict[str, Lease]:
        """Renew its leases, lapsed or not, and return by name those that nobody has taken."""
        held = (through or self._database).query(
            """
            WITH renewed AS (
                INSERT INTO hosts
                VALUES (%(me)s, %(address)s, %(key)s, %(room)s, now(), now(), now() + %(lease)s)
                ON CONFLICT (id) DO UPDATE SET
                    has_room = %(room)s, seen_at = now(), lapses_at = now() + %(lease)s,
                    in_touch_since = CASE WHEN hosts.seen_at > now() - %(lease)s / 2
                        THEN hosts.in_touch_since ELSE now() END
            )
            SELECT name, id, lease, holder FROM worlds WHERE holder = %(me)s
            """,
            {**self._terms, "address": self.address, "key": self.key, "room": has_room},
        )
        return {name: Lease(*lease) for name, *lease in held}

    def take(self, name: str) -> Lease | None:
        """None if there is no such world, or it is another's.

        An outage lapses every lease. So a lapsed one is taken only by a host that has been in touch
        for a whole lease, in which time its holder could have renewed it too.
        """
        taken = self._database.query(
            """
            UPDATE worlds SET holder = %(me)s, lease = lease + 1
            WHERE name = %(name)s AND (
                holder IS NULL OR holder = %(me)s
                OR NOT EXISTS (SELECT FROM hosts WHERE id = holder AND lapses_at > now())
                AND EXISTS (
                    SELECT FROM hosts WHERE id = %(me)s
                    AND seen_at > now() - %(lease)s / 2 AND in_touch_since <= now() - %(lease)s
                )
            )
            RETURNING id, lease, holder
            """,
            {**self._terms, "name": name},
        )
        if not taken:
            return None
        self._in_use.add(lease := Lease(*taken[0]))
        return lease

    def is_using(self, lease: Lease) -> bool:
        """Whether it has taken the lease and not given it up. It may have lost it all the same."""
        return lease in self._in_use

    def give_up(self, lease: Lease) -> None:
        """The number rises here too, so that a write which is still on its way is refused."""
        if self.is_using(lease):
            self._in_use.discard(lease)
            self.clear(lease)

    def clear(self, lease: Lease) -> None:
        """For one whose taking or giving up got no answer."""
        self._database.query(
            "UPDATE worlds SET holder = NULL, lease = lease + 1"
            " WHERE id = %s AND lease = %s AND holder = %s",
            lease,
        )

    def forget_leases(self) -> None:
        """So that none is given up singly, each with a wait of its own if the database is away."""
        self._in_use.clear()

    def leave(self) -> None:
        self._database.query(
            """
            WITH gone AS (DELETE FROM hosts WHERE id = %(me)s)
            UPDATE worlds SET holder = NULL, lease = lease + 1 WHERE holder = %(me)s
            """,
            {"me": self.id},
        )


class Visitor(Member):
    """A command that edits a world. It does not beat, so it is done within a lease or is fenced."""

    def take(self, name: str) -> Lease | None:
        """After a host's death, this waits as long as another host would."""
        for _ in range(BEATS_PER_LEASE + 2):
            self.beat()
            if (lease := super().take(name)) or self._database.query(
                "SELECT 1 FROM worlds JOIN hosts ON hosts.id = holder"
                " WHERE name = %s AND lapses_at > now()",
                [name],
            ):
                return lease
            time.sleep(self._database.limits.lease_s / BEATS_PER_LEASE)
        return None
