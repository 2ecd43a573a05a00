"""Databases that fetchwell 0.1.0 (commit 0d5f9f0) wrote, at schema 1, open whole.

Its own commands and service made the files in schema_1. expected.json holds the keys, and what it then printed.
"""

import json
import lzma
from pathlib import Path

from fetchwell.service.billing import usage_by_day
from fetchwell.service.keys import list_keys, update_key
from tests.service.harness import Caller

FILES = Path(__file__).with_name("schema_1")
NO_LIMITS = {"quota": None, "expires": None, "only": [], "deny": []}


def restore(location):
    """Returns what 0.1.0 said of the database."""
    expected = json.loads((FILES / "expected.json").read_text("utf-8"))
    if "://" not in location:
        Path(location).write_bytes(lzma.decompress((FILES / "sqlite.db.xz").read_bytes()))
        return expected["sqlite"]
    import psycopg

    with psycopg.connect(location) as connection:
        connection.execute((FILES / "postgres.sql").read_text("utf-8"))
    return expected["postgres"]


def test_keys_and_usage_survive_and_take_the_new_limits(start_service, location, origin):
    before = restore(location)
    service = start_service(location)
    with service.database.connect() as connection:
        assert connection.exec_driver_sql("SELECT max(version) FROM fetchwell_schema").scalar() == 2
    listed = list_keys(service.database)
    assert len(listed) == len(before["listed"]) and all(key | NO_LIMITS in listed for key in before["listed"])
    assert usage_by_day(service.database) == before["usage"]

    update_key(service.database, "Zoë's bot", deny=["127.0.0.1"])
    callers = {role: Caller(service, role, key) for role, key in before["keys"].items()}
    statuses = {role: caller.fetch(origin.page()).status_code for role, caller in callers.items()}
    assert statuses == {"ci": 200, "revoked": 401, "successor": 403}
    assert callers["ci"].billed == 4
