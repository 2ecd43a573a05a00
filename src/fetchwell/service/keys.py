"""API keys, as the operator makes and changes them.

Only a key's SHA-256 is stored: 192 random bits need no salt and no slow hash.
"""

import hashlib
import secrets
from collections.abc import Mapping, Sequence
from datetime import UTC, date, datetime
from typing import Any, TypedDict, Unpack

from sqlalchemy import ColumnElement, Engine, insert, select, update
from sqlalchemy.exc import IntegrityError

from fetchwell.core.errors import InvalidRequest, quoted
from fetchwell.net.policy import Policy
from fetchwell.service.schema import keys
from fetchwell.service.settings import DEFAULT_CONCURRENCY, DEFAULT_RATE

PREFIX = "fw_"
LIVE = keys.c.revoked.is_(None)

_MAX_NAME_CHARS = 100
_RULE_COLUMNS = {"only": "only_rules", "deny": "deny_rules"}  # ONLY is a reserved word in PostgreSQL


class KeyLimits(TypedDict, total=False):
    rate: int
    concurrency: int
    quota: int | None
    """Billed calls in a calendar month, in UTC."""
    expires: date | None
    """The last day on which the key works, in UTC."""
    only: Sequence[str] | None
    deny: Sequence[str] | None


def create_key(engine: Engine, name: str, **limits: Unpack[KeyLimits]) -> str:
    """Return the new key, which cannot be shown again. The name of a revoked key may be used anew."""
    name = name.strip()
    if not (0 < len(name) <= _MAX_NAME_CHARS and name.isprintable()):
        raise InvalidRequest(f"A key's name is 1 to {_MAX_NAME_CHARS} printable characters, not {quoted(name)}.")
    secret = PREFIX + secrets.token_hex(24)
    row = {"rate": DEFAULT_RATE, "concurrency": DEFAULT_CONCURRENCY} | _as_columns(limits)
    try:
        with engine.begin() as connection:
            connection.execute(insert(keys).values(digest=digest_of(secret), name=name, created=_now(), **row))
    except IntegrityError:
        raise InvalidRequest(
            f"There is a key named {quoted(name)}. Change it with `fetchwell keys update`, or pick another name."
        ) from None
    return secret


def update_key(engine: Engine, name_or_key: str, **limits: Unpack[KeyLimits]) -> str:
    """Replace the limits that are given, and return the key's name. None lifts a limit."""
    return _change(engine, name_or_key, _as_columns(limits))


def revoke_key(engine: Engine, name_or_key: str) -> str:
    """Return the revoked key's name. Its usage stays on record."""
    return _change(engine, name_or_key, {"revoked": _now()})


def list_keys(engine: Engine) -> list[dict[str, Any]]:
    shown = ("name", "rate", "concurrency", "created", "revoked", "quota", "expires")
    with engine.connect() as connection:
        rows = connection.execute(select(keys).order_by(keys.c.created, keys.c.name)).mappings()
        return [{name: row[name] for name in shown} | rules_of(row) for row in rows]


def rules_of(row: Mapping[Any, Any]) -> dict[str, list[str]]:
    """The `only` and `deny` of a stored key."""
    return {name: (row[column] or "").split() for name, column in _RULE_COLUMNS.items()}


def digest_of(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _as_columns(limits: KeyLimits) -> dict[str, Any]:
    row: dict[str, Any] = dict(limits)
    for name, column in _RULE_COLUMNS.items():
        if name in row:
            rules = row.pop(name) or ()
            Policy(deny=rules)  # refuses what is no rule now, and not at each of the key's calls
            row[column] = " ".join(rules) or None
    if expires := limits.get("expires"):
        row["expires"] = expires.isoformat()
    return row


def _change(engine: Engine, name_or_key: str, row: Mapping[str, Any]) -> str:
    given = name_or_key.strip()
    matches: ColumnElement[bool] = keys.c.digest == digest_of(given)
    if given.isprintable():
        matches |= keys.c.name == given
    with engine.begin() as connection:
        name: str | None = connection.scalar(update(keys).where(LIVE, matches).values(**row).returning(keys.c.name))
    if name is None:
        raise InvalidRequest("No live key has that name or value. See `fetchwell keys list`.")
    return name


def _now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
