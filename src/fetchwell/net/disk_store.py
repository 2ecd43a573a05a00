"""The cache in a folder, which several processes may share."""

import asyncio
import json
import logging
import os
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from fetchwell.core.errors import InvalidRequest
from fetchwell.core.limits import MB
from fetchwell.net.body import Body
from fetchwell.net.stores import CacheEntry

T = TypeVar("T")
log = logging.getLogger("fetchwell")

# Bodies have a table of their own, so that marking an entry as used does not rewrite its body.
_SCHEMA = """
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS entries (
    id INTEGER PRIMARY KEY, key TEXT UNIQUE, status INTEGER, headers TEXT, received_at REAL, used_at REAL, size INTEGER
);
CREATE INDEX IF NOT EXISTS entries_by_use ON entries (used_at);
CREATE TABLE IF NOT EXISTS bodies (id INTEGER PRIMARY KEY, data BLOB);
CREATE TABLE IF NOT EXISTS total AS SELECT 0 AS size;
CREATE TRIGGER IF NOT EXISTS added AFTER INSERT ON entries BEGIN UPDATE total SET size = size + new.size; END;
CREATE TRIGGER IF NOT EXISTS removed AFTER DELETE ON entries BEGIN
    UPDATE total SET size = size - old.size; DELETE FROM bodies WHERE id = old.id; END;
COMMIT;
"""


def open_folder(folder: str | os.PathLike[str]) -> sqlite3.Connection:
    path = Path(folder).expanduser() / "responses-1.sqlite"
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        database = sqlite3.connect(path, timeout=10, check_same_thread=False)
        path.chmod(0o600)
        database.executescript(_SCHEMA)
        database.execute("PRAGMA synchronous = NORMAL")
    except (OSError, sqlite3.Error) as error:
        raise InvalidRequest(f"Cannot use {path} as the cache: {error}. Remove it or name another folder.") from None
    return database


class DiskStore:
    """One SQLite file, whose transactions make it safe for several processes and against a kill."""

    def __init__(self, folder: str | os.PathLike[str], max_bytes: int) -> None:
        self._max_bytes = max_bytes
        self._closed = False
        self._thread = ThreadPoolExecutor(1, "fetchwell-cache")
        self._db = open_folder(folder)

    async def get(self, key: str) -> CacheEntry | None:
        return await self._transaction(lambda: self._get(key))

    async def put(self, key: str, entry: CacheEntry) -> None:
        await self._transaction(lambda: self._put(key, entry))

    async def delete(self, key: str) -> None:
        await self._transaction(lambda: self._delete(key))

    async def close(self) -> None:
        self._closed = True
        self._thread.shutdown()
        self._db.close()

    async def _transaction(self, work: Callable[[], T]) -> T | None:
        def run() -> T | None:
            try:
                with self._db:
                    self._db.execute("BEGIN IMMEDIATE")
                    return work()
            except sqlite3.Error as error:  # a full disk must not fail a call that has its answer
                log.warning("The cache could not be used: %s", error)
                return None

        if self._closed:
            return None
        return await asyncio.get_running_loop().run_in_executor(self._thread, run)

    def _get(self, key: str) -> CacheEntry | None:
        row = self._db.execute("SELECT id, status, headers, received_at FROM entries WHERE key = ?", (key,)).fetchone()
        if row is None:
            return None
        self._db.execute("UPDATE entries SET used_at = ? WHERE id = ?", (time.time(), row[0]))
        body = Body(spills=True)
        with self._db.blobopen("bodies", "data", row[0], readonly=True) as blob:
            while chunk := blob.read(MB):
                body.write(chunk)
        return CacheEntry(row[1], json.loads(row[2]), row[3], body)

    def _put(self, key: str, entry: CacheEntry) -> None:
        self._delete(key)
        if entry.size > self._max_bytes:
            return
        while self._db.execute("SELECT size FROM total").fetchone()[0] + entry.size > self._max_bytes:
            self._db.execute("DELETE FROM entries WHERE id = (SELECT id FROM entries ORDER BY used_at LIMIT 1)")
        row = (key, entry.status, json.dumps(entry.headers), entry.received_at, time.time(), entry.size)
        added = self._db.execute("INSERT INTO entries VALUES (NULL, ?, ?, ?, ?, ?, ?)", row).lastrowid
        self._db.execute("INSERT INTO bodies VALUES (?, ?)", (added, entry.body.read()))

    def _delete(self, key: str) -> None:
        self._db.execute("DELETE FROM entries WHERE key = ?", (key,))
