"""What is stored, and the steps that build it. A database's version is the number of steps that it has taken.

A step that has been released never changes: append another.
"""

from collections.abc import Sequence

from sqlalchemy import Connection, column, table

from fetchwell.core.errors import InvalidRequest

MIGRATIONS: Sequence[Sequence[str]] = (
    (
        """CREATE TABLE fetchwell_keys (
            digest TEXT PRIMARY KEY,
            name TEXT NOT NULL,
            rate INTEGER NOT NULL,
            concurrency INTEGER NOT NULL,
            created TEXT NOT NULL,
            revoked TEXT
        )""",
        "CREATE UNIQUE INDEX fetchwell_live_names ON fetchwell_keys (name) WHERE revoked IS NULL",
        """CREATE TABLE fetchwell_usage (
            digest TEXT NOT NULL REFERENCES fetchwell_keys,
            day TEXT NOT NULL,
            calls BIGINT NOT NULL,
            PRIMARY KEY (digest, day)
        )""",
    ),
    (
        "ALTER TABLE fetchwell_keys ADD COLUMN quota BIGINT",
        "ALTER TABLE fetchwell_keys ADD COLUMN expires TEXT",
        "ALTER TABLE fetchwell_keys ADD COLUMN only_rules TEXT",
        "ALTER TABLE fetchwell_keys ADD COLUMN deny_rules TEXT",
        "CREATE INDEX fetchwell_names ON fetchwell_keys (name)",
    ),
)

_KEY_COLUMNS = "digest name rate concurrency created revoked quota expires only_rules deny_rules"

keys = table("fetchwell_keys", *map(column, _KEY_COLUMNS.split()))
usage = table("fetchwell_usage", *map(column, ("digest", "day", "calls")))


def migrate(connection: Connection, migrations: Sequence[Sequence[str]] = MIGRATIONS) -> None:
    """Take the missing steps, all or none. Of processes that start together, one migrates and the others wait."""
    run = connection.exec_driver_sql
    is_sqlite = connection.dialect.name == "sqlite"
    run("BEGIN IMMEDIATE" if is_sqlite else "SELECT pg_advisory_xact_lock(hashtext('fetchwell_schema'))")
    run("CREATE TABLE IF NOT EXISTS fetchwell_schema (version INTEGER PRIMARY KEY)")
    version = run("SELECT max(version) FROM fetchwell_schema").scalar() or 0
    if version > len(migrations):
        raise InvalidRequest(
            f"The database's schema is version {version}, and this fetchwell knows only up to {len(migrations)}. "
            "Upgrade fetchwell."
        )
    for number, statements in enumerate(migrations[version:], version + 1):
        for statement in statements:
            run(statement)
        run(f"INSERT INTO fetchwell_schema VALUES ({number})")
    connection.commit()
