"""The database's tables, all in the schema `driftlands`, and the steps that make them."""

from typing import Any, LiteralString

import psycopg

from driftlands.errors import UserError

# The version is the number of steps taken. A released step never changes, and a later one may only
# add, since hosts of the version before go on running during an upgrade.
STEPS: list[LiteralString] = [
    """
    CREATE SCHEMA IF NOT EXISTS driftlands;
    CREATE TABLE schema_version (version integer NOT NULL);
    INSERT INTO schema_version VALUES (0);

    CREATE TABLE hosts (
        id text PRIMARY KEY,
        address text,                        -- none for a command that edits a world
        key bytea NOT NULL,                  -- signs what is relayed to it
        has_room boolean NOT NULL,
        in_touch_since timestamptz NOT NULL,
        seen_at timestamptz NOT NULL,
        lapses_at timestamptz NOT NULL       -- for all of its leases
    );
    CREATE TABLE worlds (
        id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        name text NOT NULL UNIQUE,
        holder text,
        lease bigint NOT NULL DEFAULT 0,     -- rises at each change of hands
        counter bigint NOT NULL DEFAULT 0    -- the last given to a save or a snapshot
    );
    CREATE INDEX ON worlds (holder) WHERE holder IS NOT NULL;
    CREATE TABLE saves (
        world bigint PRIMARY KEY REFERENCES worlds ON DELETE CASCADE,
        data bytea NOT NULL
    );
    CREATE TABLE codes (
        code text PRIMARY KEY,
        world bigint NOT NULL REFERENCES worlds ON DELETE CASCADE,
        is_join_code boolean NOT NULL        -- or else a recovery code
    );
    CREATE INDEX ON codes (world);
    CREATE TABLE snapshots (
        world bigint REFERENCES worlds ON DELETE CASCADE,
        name text,
        data bytea NOT NULL,
        PRIMARY KEY (world, name)
    );
    CREATE TABLE history (
        world bigint REFERENCES worlds ON DELETE CASCADE,
        number bigint,
        deed bytea NOT NULL,
        PRIMARY KEY (world, number)
    );
    CREATE TABLE parts (
        world bigint REFERENCES worlds ON DELETE CASCADE,
        name text,
        data bytea NOT NULL,
        PRIMARY KEY (world, name)
    );
    CREATE TABLE fleet_parts (name text PRIMARY KEY, data bytea NOT NULL);
    CREATE UNLOGGED TABLE wrong_codes (
        asker text,
        code bytea,
        tried_at timestamptz NOT NULL,
        PRIMARY KEY (asker, code)
    );
    """,
]
_MIGRATING = 0x44524946  # an advisory lock's number: "DRIF"


def migrate(connection: psycopg.Connection[Any], where: str) -> None:
    """Whole or not at all, and by one host at a time."""
    if _version(connection, where) == len(STEPS):
        return
    # Locked before the transaction, which then sees the tables that the last holder made.
    connection.execute("SELECT pg_advisory_lock(%s)", [_MIGRATING])
    with connection.transaction():
        for step in STEPS[_version(connection, where) :]:
            connection.execute(step)
        connection.execute("UPDATE schema_version SET version = %s", [len(STEPS)])
    connection.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATING])


def _version(connection: psycopg.Connection[Any], where: str) -> int:
    [(table,)] = connection.execute("SELECT to_regclass('driftlands.schema_version')")
    [(version,)] = connection.execute("SELECT version FROM schema_version") if table else [(0,)]
    if version > len(STEPS):
        raise UserError(
            f"The database {where} has version {version} of the schema, and this Driftlands knows "
            f"versions up to {len(STEPS)}. Nothing was changed. Upgrade Driftlands to use it."
        )
    return int(version)
