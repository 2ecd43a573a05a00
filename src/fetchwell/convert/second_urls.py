"""Converters do no I/O. One that needs another address ends, and runs again once the engine has fetched it."""

from fetchwell.core.errors import SecondUrl
from fetchwell.core.models import Source

_MOST_FETCHES = 3


def second_source(source: Source, address: str) -> Source | None:
    """What is at `address`, or None if that cannot be had, as in `extract`."""
    if source.fetched is None:
        return None
    if address not in source.fetched and len(source.fetched) < _MOST_FETCHES:
        raise SecondUrl("The content is at another address.", target=address)
    return source.fetched.get(address)
