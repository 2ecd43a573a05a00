"""API keys. Only a key's SHA-256 is stored: 192 random bits need no salt and no slow hash."""

import hashlib
import secrets
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from cachetools import TTLCache
from sqlalchemy import Engine, insert, select, update
from sqlalchemy.exc import IntegrityError

from fetchwell.core.errors import InvalidRequest, quoted
from fetchwell.service.groups import Groups, outcome
from fetchwell.service.schema import keys
from fetchwell.service.settings import DEFAULT_CONCURRENCY, DEFAULT_RATE

TRUST_SECS = 2
_PREFIX = "fw_"
_MAX_NAME_CHARS = 100
_LIVE = keys.c.revoked.is_(None)


@dataclass(frozen=True, slots=True)
class Key:
    digest: str
    name: str
    rate: int
    concurrency: int


def create_key(engine: Engine, name: str, rate: int = DEFAULT_RATE, concurrency: int = DEFAULT_CONCURRENCY) -> str:
    """Return the new key, which cannot be shown again. The name of a revoked key may be used anew."""
    name = name.strip()
    if not (0 < len(name) <= _MAX_NAME_CHARS and name.isprintable()):
        raise InvalidRequest(f"A key's name is 1 to {_MAX_NAME_CHARS} printable characters, not {quoted(name)}.")
    secret = _PREFIX + secrets.token_hex(24)
    row = {"digest": _digest(secret), "name": name, "rate": rate, "concurrency": concurrency, "created": _now()}
    try:
        with engine.begin() as connection:
            connection.execute(insert(keys).values(row))
    except IntegrityError:
        raise InvalidRequest(f"There is a key named {quoted(name)}. Revoke it first, or pick another name.") from None
    return secret


def list_keys(engine: Engine) -> list[dict[str, Any]]:
    query = select(*keys.c["name", "rate", "concurrency", "created", "revoked"]).order_by(keys.c.created, keys.c.name)
    with engine.connect() as connection:
        return [dict(row) for row in connection.execute(query).mappings()]


def revoke_key(engine: Engine, name_or_key: str) -> str:
    """Return the revoked key's name. Its usage stays on record."""
    given = name_or_key.strip()
    matches = keys.c.digest == _digest(given)
    if given.isprintable():
        matches |= keys.c.name == given
    with engine.begin() as connection:
        name: str | None = connection.scalar(
            update(keys).where(_LIVE, matches).values(revoked=_now()).returning(keys.c.name)
        )
    if name is None:
        raise InvalidRequest("No live key has that name or value. See `fetchwell keys list`.")
    return name


class Keyring:
    """A new key works at once, and a revoked one stops within TRUST_SECS."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._trusted: TTLCache[str, Key] = TTLCache(100_000, TRUST_SECS)
        self._lookups = Groups(self._look_up)

    async def find(self, secret: str) -> Key | None:
        if not secret.startswith(_PREFIX):
            return None
        digest = _digest(secret)
        key = self._trusted.get(digest)
        if key is None and (key := (await outcome(self._lookups.join(digest))).get(digest)):
            self._trusted[digest] = key
        return key

    async def check(self) -> None:
        """Raise if the database does not answer."""
        await outcome(self._lookups.join(""))

    def _look_up(self, digests: list[str]) -> dict[str, Key]:
        query = select(*keys.c["digest", "name", "rate", "concurrency"]).where(_LIVE, keys.c.digest.in_(set(digests)))
        with self._engine.connect() as connection:
            return {row.digest: Key(*row) for row in connection.execute(query)}


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
