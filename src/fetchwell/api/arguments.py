"""The arguments of the client's methods: their options, and what may be passed by position."""

from collections.abc import Iterable
from dataclasses import dataclass

from fetchwell.core.options import MapOptions, ReadOptions, by_position


@dataclass(frozen=True, eq=False, repr=False)
class _Url:
    """As a base, it comes before the options."""

    url: str


@dataclass(frozen=True, eq=False, repr=False)
class _Urls:
    """Likewise."""

    urls: Iterable[str]


@dataclass(frozen=True, eq=False, repr=False)
class ReadArguments(ReadOptions, _Url):
    """Of `read`."""


@dataclass(frozen=True, eq=False, repr=False)
class ReadManyArguments(ReadOptions, _Urls):
    """Of `read_many`."""

    query: str | None = by_position(ReadOptions, "query")
    max_chars: int | None = by_position(ReadOptions, "max_chars")


@dataclass(frozen=True, eq=False, repr=False)
class MapArguments(MapOptions, _Url):
    """Of `map`."""

    query: str | None = by_position(MapOptions, "query")
    limit: int = by_position(MapOptions, "limit")
