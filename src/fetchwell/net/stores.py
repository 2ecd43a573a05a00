"""Where cached replies are kept: in memory or on disk, each bounded in bytes, least recently used first out."""

from dataclasses import dataclass
from typing import Protocol

from cachetools import LRUCache

from fetchwell.net.body import Body

_ENTRY_OVERHEAD = 1024


@dataclass(frozen=True, slots=True)
class CacheEntry:
    status: int
    headers: dict[str, str]
    received_at: float
    body: Body

    @property
    def size(self) -> int:
        return self.body.size + sum(map(len, self.headers)) + sum(map(len, self.headers.values())) + _ENTRY_OVERHEAD


class Store(Protocol):
    async def get(self, key: str) -> CacheEntry | None: ...
    async def put(self, key: str, entry: CacheEntry) -> None: ...
    async def delete(self, key: str) -> None: ...
    async def close(self) -> None: ...


class MemoryStore:
    def __init__(self, max_bytes: int) -> None:
        self._entries: LRUCache[str, CacheEntry] = LRUCache(max_bytes, getsizeof=lambda entry: entry.size)

    async def get(self, key: str) -> CacheEntry | None:
        return self._entries.get(key)

    async def put(self, key: str, entry: CacheEntry) -> None:
        if entry.size <= self._entries.maxsize:
            entry.body.is_cached = True
            self._entries[key] = entry
        else:
            await self.delete(key)

    async def delete(self, key: str) -> None:
        self._entries.pop(key, None)

    async def close(self) -> None:
        self._entries.clear()
