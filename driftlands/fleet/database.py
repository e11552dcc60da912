"""Connections to PostgreSQL. Every call blocks, and every failure is a `DatabaseFailed`."""

import errno
import logging
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any, LiteralString

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg_pool import ConnectionPool, PoolTimeout

from driftlands.content.problems import printable
from driftlands.content.settings import FleetLimits
from driftlands.errors import UserError
from driftlands.fleet import schema

Connection = psycopg.Connection[tuple[Any, ...]]

# With a bare @ or / in the password, its rest would be taken for a name that errors quote.
_URL = re.compile(r"postgres(?:ql)?://(?:[^@/]*@)?[^@?]*(?:\?.*)?")
# Errors quote these parts too, where a mistyped URL may have left the password.
_QUOTABLE = {"port": "[0-9,]*", "user": "[^:=]*", "host": "[^=]*", "dbname": "[^=]*"}
_CONNECTING = {"connect_timeout": 5, "keepalives_idle": 10, "application_name": "driftlands"}
# A step may take long, but a host that freezes in one must not hold up the fleet for good.
_MIGRATING = (
    "SET search_path = driftlands; SET lock_timeout = '30s';"
    " SET idle_in_transaction_session_timeout = '10s'"
)
_RECONNECT_S = 0.5  # The pool's own waits double, and would outlast an outage by as long again.

logging.getLogger("psycopg").addHandler(logging.NullHandler())  # The host logs an outage itself.


class DatabaseFailed(OSError):
    """An OSError, since to a world it is what a failed disk is."""

    def __init__(self, cause: str, number: int = errno.EIO) -> None:
        super().__init__(number, cause)


class Database:
    """`where` names it, without the password. Use it in a `with` block, which checks it first."""

    def __init__(self, url: str, limits: FleetLimits, connections: int | None = None) -> None:
        self.url, self.limits = url, limits
        given = _parse(url)
        place = ":".join(str(given[key]) for key in ("host", "port") if key in given)
        self.where = printable(f"{place or 'localhost'}/{given.get('dbname', '')}")
        # Under half a lease, so that a frozen host's locks are gone before its worlds are taken.
        self._timeout_ms = int(limits.lease_s * 400)
        self._settings = {**_CONNECTING, "tcp_user_timeout": int(limits.lease_s * 1000), **given}
        self._pool: ConnectionPool[Connection] = ConnectionPool(
            # Prepared apart, a statement is one message, so that the idle timeout covers a host
            # that freezes half way through sending it.
            kwargs={**self._settings, "autocommit": True, "prepare_threshold": 0},
            min_size=0,
            max_size=connections or limits.database_connections,
            timeout=limits.lease_s,
            reconnect_timeout=_RECONNECT_S,
            num_workers=1,
            configure=self._configure,
            open=False,
        )

    def __enter__(self) -> "Database":
        try:
            with psycopg.connect(autocommit=True, **self._settings) as connection:
                connection.execute(_MIGRATING)
                schema.migrate(connection, self.where)
        except (psycopg.Error, UnicodeError) as error:  # The second is for a name like a..b.
            raise UserError(
                f"Cannot use the database {self.where}: {_cause(error)}. Nothing was changed."
            ) from None
        self._pool.open()
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.close(timeout=0)

    def query(
        self, statement: LiteralString, values: Sequence[object] | Mapping[str, object] = ()
    ) -> list[Any]:
        """One statement, in a transaction of its own. Returns its rows."""
        with self._connection() as connection:
            cursor = connection.execute(statement, values, binary=True)
            return [] if cursor.description is None else cursor.fetchall()

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        with self._connection() as connection, connection.transaction():
            yield connection

    def drop_broken_connections(self) -> None:
        self._pool.check()

    @contextmanager
    def explaining_errors(self) -> Iterator[None]:
        try:
            yield
        except DatabaseFailed as error:
            raise UserError(f"Cannot use the database {self.where}: {error.strerror}.") from None

    @contextmanager
    def _connection(self) -> Iterator[Connection]:
        try:
            with self._pool.connection() as connection:
                yield connection
        except PoolTimeout:
            raise DatabaseFailed("the database is not answering") from None
        except psycopg.Error as error:
            raise DatabaseFailed(_cause(error)) from None

    def _configure(self, connection: Connection) -> None:
        connection.execute(
            "SELECT set_config('search_path', 'driftlands', false),"
            " set_config('statement_timeout', %(ms)s, false),"
            " set_config('idle_in_transaction_session_timeout', %(ms)s, false)",
            {"ms": str(self._timeout_ms)},
        )


def _parse(url: str) -> dict[str, Any]:
    """The parser's own errors quote the URL, password and all."""
    with suppress(psycopg.Error, UnicodeError):
        if _URL.fullmatch(url.strip()):
            given = conninfo_to_dict(url.strip())
            if all(re.fullmatch(form, str(given.get(key, ""))) for key, form in _QUOTABLE.items()):
                return given
    raise UserError(
        "--database must look like postgresql://USER:PASSWORD@HOST:5432/NAME. "
        "In a password, write @ as %40, / as %2F and % as %25."
    )


def _cause(error: Exception) -> str:
    first_line = str(error).strip().partition("\n")[0]
    words = re.split(r"failed: +(?=\S)", first_line)[-1].removeprefix("FATAL:").strip(" .")
    return printable(words)
