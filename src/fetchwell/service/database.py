"""Opens the database that the operator names, SQLite or PostgreSQL, at the current schema."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs
from sqlalchemy import URL, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from fetchwell.core.errors import InternalError, InvalidRequest
from fetchwell.service.schema import migrate

WAIT_SECS = 10

_POSTGRES = re.compile(r"postgres(?:ql)?(?:\+\w+)?://", re.IGNORECASE)
_SQLITE = re.compile(r"sqlite3?(?:\+\w+)?:(?:///?)?|file:(?://)?", re.IGNORECASE)


@contextmanager
def open_database(location: str | None, *, create: bool = True) -> Iterator[Engine]:
    """Without `create`, a mistyped file name is an error rather than a database with nothing in it."""
    location = (location or "").strip()
    engine = _postgres(location) if _POSTGRES.match(location) else _sqlite(_path(location, create))
    try:
        with engine.connect() as connection:
            migrate(connection)
        yield engine
    except DBAPIError as error:
        shown = engine.url.set(query={}) if engine.url.host else engine.url.database
        raise InternalError(f"Cannot use the database {shown}: {' '.join(str(error.orig).split())}") from None
    finally:
        engine.dispose()


def _postgres(location: str) -> Engine:
    try:
        url = make_url(_POSTGRES.sub("postgresql+psycopg://", location, count=1))
    except (ArgumentError, ValueError):
        url = None
    if url is None or "@" in (url.host or ""):
        raise InvalidRequest(
            "--database is not like postgresql://user:password@host:5432/name. Write an @ in a password as %40."
        )
    patience = {"connect_timeout": str(WAIT_SECS), "tcp_user_timeout": str(WAIT_SECS * 1000)}
    try:
        return create_engine(
            url.set(query={**patience, **url.query}),
            pool_pre_ping=True,
            hide_parameters=True,
            # Behind a pooler, the next transaction may run on a connection that never prepared the statement.
            connect_args={"prepare_threshold": None},
        )
    except ImportError:
        raise InvalidRequest("PostgreSQL needs fetchwell's `cluster` extra. Install it and try again.") from None


def _path(location: str, create: bool) -> Path:
    if not location:
        return platformdirs.user_data_path("fetchwell", appauthor=False) / "service.db"
    name = _SQLITE.sub("", location, count=1) if _SQLITE.match(location) else location
    if "://" in name or "password=" in name or name in ("", ":memory:"):
        raise InvalidRequest("--database takes the path of a SQLite file, a sqlite:/// URL or a postgresql:// URL.")
    path = Path(name).expanduser().absolute()
    if name != location and not path.parent.is_dir():
        raise InvalidRequest(f"There is no folder {path.parent}. An absolute path takes four slashes: sqlite:////path.")
    if path.is_dir():
        raise InvalidRequest(f"{path} is a folder. Give --database a file in it, such as {path / 'service.db'}.")
    if not (create or path.exists()):
        raise InvalidRequest(f"There is no database at {path}. `fetchwell serve` or `fetchwell keys create` makes one.")
    return path


def _sqlite(path: Path) -> Engine:
    if not path.exists():
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(mode=0o600)
        except OSError as error:
            raise InvalidRequest(f"Cannot create the database {path}: {error.strerror}.") from None
    engine = create_engine(URL.create("sqlite", database=str(path)), connect_args={"timeout": WAIT_SECS})
    event.listen(engine, "connect", _make_durable)
    return engine


def _make_durable(connection: sqlite3.Connection, _: object) -> None:
    with suppress(sqlite3.OperationalError):  # this does not wait for a process that is doing the same
        connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = FULL")
