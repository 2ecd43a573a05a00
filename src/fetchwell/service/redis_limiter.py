"""The limits of `limiter`, shared among replicas. Time is Redis's own, so their clocks need not agree.

A slot is a lease that its replica renews, so the slots of a dead replica free themselves.
"""

import asyncio
import os
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from redis.asyncio import BlockingConnectionPool, Redis
from redis.exceptions import RedisError

from fetchwell.core.errors import InvalidRequest
from fetchwell.service.errors import RateLimitUnavailable
from fetchwell.service.keyring import Key
from fetchwell.service.limiter import too_fast, too_many

LEASE_SECS = 6
_WAIT_SECS = 2
_CONNECTIONS = 32

_NOW = """
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local function lease(slots, slot, milliseconds)
    redis.call('ZADD', slots, now + milliseconds, slot)
    redis.call('PEXPIRE', slots, milliseconds)
end
"""
_TAKE = f"""{_NOW}
local function count(set)
    redis.call('ZREMRANGEBYSCORE', set, '-inf', now)
    return redis.call('ZCARD', set)
end
if count(KEYS[1]) >= tonumber(ARGV[2]) then return 1 end
if count(KEYS[2]) >= tonumber(ARGV[3]) then return 2 end
lease(KEYS[1], ARGV[1], 1000)
lease(KEYS[2], ARGV[1], ARGV[4])
return 0
"""
_RENEW = f"""{_NOW}
for i, slots in ipairs(KEYS) do
    if redis.call('ZSCORE', slots, ARGV[i + 1]) then lease(slots, ARGV[i + 1], ARGV[1]) end
end
"""


class RedisLimiter:
    def __init__(self, location: str) -> None:
        url = re.sub(r"^valkey", "redis", location.strip())
        try:
            pool = BlockingConnectionPool.from_url(
                url if "://" in url else f"redis://{url}", max_connections=_CONNECTIONS, timeout=None
            )
        except ValueError:
            raise InvalidRequest("--redis is not like redis://host:6379/0, rediss://... or unix:///path.") from None
        self._redis = Redis.from_pool(pool)
        self._take = self._redis.register_script(_TAKE)
        self._renew = self._redis.register_script(_RENEW)
        self._held: dict[str, str] = {}
        self._releases: set[asyncio.Task[None]] = set()
        self._renewing = asyncio.create_task(self._keep_renewing())

    @asynccontextmanager
    async def slot(self, key: Key) -> AsyncIterator[None]:
        slot, slots = os.urandom(12).hex(), f"fetchwell:slots:{key.digest}"
        try:
            async with _reaching_redis():
                verdict = await self._take(
                    [f"fetchwell:starts:{key.digest}", slots], [slot, key.rate, key.concurrency, LEASE_SECS * 1000]
                )
        except asyncio.CancelledError:
            self._release(slots, slot)  # it may have been granted
            raise
        if verdict:
            raise too_fast(key) if verdict == 1 else too_many(key)
        self._held[slot] = slots
        try:
            yield
        finally:
            del self._held[slot]
            await asyncio.shield(self._release(slots, slot))  # before the reply, which may prompt the next call

    async def check(self) -> None:
        async with _reaching_redis():
            await self._redis.ping()

    async def close(self) -> None:
        self._renewing.cancel()
        await asyncio.wait([self._renewing, *self._releases])
        await self._redis.aclose()

    def _release(self, slots: str, slot: str) -> asyncio.Task[None]:
        async def release() -> None:
            with suppress(RateLimitUnavailable):  # the lease will run out
                async with _reaching_redis():
                    await self._redis.zrem(slots, slot)

        task = asyncio.create_task(release())
        self._releases.add(task)
        task.add_done_callback(self._releases.discard)
        return task

    async def _keep_renewing(self) -> None:
        while True:
            await asyncio.sleep(LEASE_SECS / 4)
            if self._held:
                with suppress(RateLimitUnavailable):
                    async with _reaching_redis():
                        await self._renew(list(self._held.values()), [LEASE_SECS * 1000, *self._held])


@asynccontextmanager
async def _reaching_redis() -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(_WAIT_SECS):
            yield
    except (RedisError, OSError) as error:
        raise RateLimitUnavailable("The store of rate limits is not answering. Try again later.") from error
