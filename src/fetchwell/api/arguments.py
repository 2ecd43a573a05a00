"""The arguments of the client's methods: their options, and what may be passed by position."""

from collections.abc import Iterable
from dataclasses import dataclass

from fetchwell.core.options import MapOptions, ReadOptions, by_position


@dataclass(frozen=True)
class _Url:
    url: str


@dataclass(frozen=True)
class _Urls:
    urls: Iterable[str]


@dataclass(frozen=True)
class ReadArguments(ReadOptions, _Url):
    pass


@dataclass(frozen=True)
class ReadManyArguments(ReadOptions, _Urls):
    query: str | None = by_position(ReadOptions, "query")
    max_chars: int | None = by_position(ReadOptions, "max_chars")


@dataclass(frozen=True)
class MapArguments(MapOptions, _Url):
    query: str | None = by_position(MapOptions, "query")
    limit: int = by_position(MapOptions, "limit")
