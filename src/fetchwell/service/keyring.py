"""Finds the key that a request bears. A new key works at once, and a change to one holds within TRUST_SECS."""

from collections.abc import Collection
from dataclasses import dataclass

from cachetools import TTLCache
from sqlalchemy import Connection, Engine, RowMapping, select

from fetchwell.net.policy import Policy
from fetchwell.service.groups import Groups, outcome
from fetchwell.service.keys import LIVE, PREFIX, digest_of, rules_of
from fetchwell.service.quota import Quota, month_of, today
from fetchwell.service.schema import keys, usage

TRUST_SECS = 2


@dataclass(frozen=True, slots=True)
class Key:
    digest: str
    name: str
    rate: int
    concurrency: int
    quota: Quota | None = None
    rules: Policy | None = None
    """What a host must pass beside the service's own policy."""

    @property
    def caller(self) -> str:
        """Who the engine takes it for. A revoked key's name may be used anew, so that alone would not do."""
        return f"{self.digest}:{self.name}"


def key_name(caller: str) -> str:
    return caller.partition(":")[2]


class Keyring:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._trusted: TTLCache[str, Key] = TTLCache(100_000, TRUST_SECS)
        self._lookups = Groups(self._look_up)

    async def find(self, secret: str) -> Key | None:
        """None if it is unknown, revoked or expired."""
        if not secret.startswith(PREFIX):
            return None
        digest = digest_of(secret)
        key = self._trusted.get(digest)
        if key is None and (key := (await outcome(self._lookups.join(digest))).get(digest)):
            self._trusted[digest] = key
        return key

    async def check(self) -> None:
        """Raise if the database does not answer."""
        await outcome(self._lookups.join(""))

    def _look_up(self, digests: list[str]) -> dict[str, Key]:
        in_date = keys.c.expires.is_(None) | (keys.c.expires >= today())
        query = select(keys).where(LIVE, in_date, keys.c.digest.in_(set(digests)))
        with self._engine.connect() as connection:
            found = [_key(row) for row in connection.execute(query).mappings()]
            if metered := [key for key in found if key.quota]:
                _fill_quotas(connection, metered)
        return {key.digest: key for key in found}


def _key(row: RowMapping) -> Key:
    only, deny = rules_of(row).values()
    # Whether a private host is open is for the service's policy to say.
    rules = Policy(only=only, deny=deny, allow_private=True) if only or deny else None
    quota = None if row["quota"] is None else Quota(row["quota"])
    return Key(row["digest"], row["name"], row["rate"], row["concurrency"], quota, rules)


def _fill_quotas(connection: Connection, metered: Collection[Key]) -> None:
    quotas = {key.name: key.quota for key in metered if key.quota}
    query = (
        select(keys.c.name, usage)
        .join_from(keys, usage, keys.c.digest == usage.c.digest)
        .where(keys.c.name.in_(quotas), usage.c.day >= f"{month_of(today())}-01")
    )
    for name, digest, day, calls in connection.execute(query):
        quotas[name].rows[digest, day] = calls
