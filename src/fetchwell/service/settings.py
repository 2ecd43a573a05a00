"""The operator's settings that only the service has. Importing them loads nothing heavy."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from fetchwell.api.settings import SettingsGroup, many, names, setting, switch, whole
from fetchwell.core.limits import DEFAULT_TIMEOUT_SECS, MAX_TIMEOUT_SECS

DEFAULT_MODEL = "kimi-tools-fetch-custom"
DEFAULT_RATE = 100
DEFAULT_CONCURRENCY = 64
MAX_LIMIT = 1_000_000_000


def between(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (re.fullmatch(r"[0-9]{1,10}", text) and least <= int(text) <= most):
            raise ValueError(f"a whole number from {least} to {most}")
        return int(text)

    return parse


@dataclass(frozen=True, kw_only=True)
class DatabaseSettings(SettingsGroup):
    database: str | None = setting(
        None, "URL", "a SQLite file or a postgresql:// URL, for keys and usage (default: a file in your data folder)"
    )


@dataclass(frozen=True, kw_only=True)
class ServiceSettings(DatabaseSettings):
    host: str = setting("127.0.0.1", "ADDRESS", "listen here (default: 127.0.0.1)")
    port: int = setting(8000, "N", "listen on this port; 0 picks a free one (default: 8000)", between(0, 65535))
    redis: str | None = setting(None, "URL", "keep the keys' limits in this Redis or Valkey, to share among replicas")
    timeout: int = setting(
        DEFAULT_TIMEOUT_SECS,
        "SECONDS",
        f"the deadline for reading a page (default: {DEFAULT_TIMEOUT_SECS})",
        between(1, MAX_TIMEOUT_SECS),
    )
    capacity: int = setting(
        512, "N", "pages under way at once; one key gets half at most (default: 512)", between(1, MAX_LIMIT)
    )
    upstream: tuple[str, ...] = setting((), "MODEL=URL", "send this model's calls to a remote endpoint", many)
    upstream_key: tuple[str, ...] = setting((), "[MODEL=]KEY", "our key at that endpoint", many)
    credentials_key: tuple[str, ...] = setting((), "NAME", "let the key of this name use --credentials", names)
    mcp_fetch_url: bool = setting(False, None, "offer fetch_url, which sends any request, at /mcp", switch)
    mcp_origin: tuple[str, ...] = setting((), "URL", "let web pages of this origin call /mcp, as local ones may", many)
    lame_duck: int = setting(0, "SECONDS", "after SIGTERM, fail /readyz but take calls this long (default: 0)", whole)
