"""The schema and the ledger, on both kinds of database."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import event
from sqlalchemy.exc import DBAPIError

from fetchwell.service.billing import Ledger, usage_by_day
from fetchwell.service.database import open_database
from fetchwell.service.keyring import Keyring
from fetchwell.service.keys import create_key, list_keys, revoke_key
from fetchwell.service.schema import MIGRATIONS, migrate
from tests.service.harness import free_port
from tests.support import fails

ADD_NOTES = ("ALTER TABLE fetchwell_keys ADD COLUMN note TEXT", "UPDATE fetchwell_keys SET note = name")


@pytest.fixture
def database(location):
    with open_database(location) as engine:
        yield engine


def test_a_migration_runs_once_and_keeps_the_data(database, location):
    create_key(database, "old")
    for _ in range(2):
        with database.connect() as connection:
            migrate(connection, [*MIGRATIONS, ADD_NOTES])
            assert connection.exec_driver_sql("SELECT name, note FROM fetchwell_keys").all() == [("old", "old")]
    with fails("invalid_request", "Upgrade fetchwell"), open_database(location):
        pass


def test_a_migration_that_fails_changes_nothing(database):
    with pytest.raises(DBAPIError), database.connect() as connection:
        migrate(connection, [*MIGRATIONS, ADD_NOTES, ["NONSENSE"]])
    with database.connect() as connection:
        assert connection.exec_driver_sql("SELECT max(version) FROM fetchwell_schema").scalar() == len(MIGRATIONS)
        assert "note" not in list(connection.exec_driver_sql("SELECT * FROM fetchwell_keys").keys())


def test_many_may_be_first_at_once(location):
    def first_start(name):
        with open_database(location) as database:
            create_key(database, name)

    with ThreadPoolExecutor(6) as threads:
        list(threads.map(first_start, "abcdef"))
    with open_database(location) as database:
        assert sorted(key["name"] for key in list_keys(database)) == list("abcdef")


@pytest.mark.anyio
async def test_only_live_keys_are_found(database):
    live, revoked = create_key(database, "live", rate=3, concurrency=4), create_key(database, "revoked")
    assert revoke_key(database, revoked) == "revoked"
    key, *others = await asyncio.gather(*map(Keyring(database).find, (live, revoked, live + "0", "")))
    assert (key.name, key.rate, key.concurrency, others) == ("live", 3, 4, [None] * 3)


@pytest.mark.anyio
async def test_charges_commit_in_groups_and_cancelled_ones_count_nothing(database):
    key, other = [await Keyring(database).find(create_key(database, name)) for name in "ab"]
    commits = []
    event.listen(database, "after_cursor_execute", lambda *_: commits.append(1))
    ledger = Ledger(database)
    await asyncio.gather(*(ledger.charge(key, 2) for _ in range(100)), ledger.charge(other, 1))
    assert len(commits) == 1
    for turns in range(5):
        charge = asyncio.create_task(ledger.charge(key, 1000))
        for _ in range(turns):
            await asyncio.sleep(0)
        assert charge.cancel()
        await asyncio.wait([charge])
    await ledger.close()
    assert [sum(days.values()) for days in usage_by_day(database).values()] == [200, 1]


def test_a_database_that_is_down_is_named_without_its_password():
    pytest.importorskip("psycopg", reason="the `cluster` extra is not installed")
    url = f"postgresql://me:secret@127.0.0.1:{free_port()}/keys?sslpassword=secret"
    with fails("internal_error", "127.0.0.1.*/keys") as caught, open_database(url):
        pass
    assert "secret" not in str(caught.value)
