"""Regular expressions that are compiled on first use. One costs 0.1 to 1 ms, and a page needs few of ours."""

import re
from typing import cast

_MEMBERS = ("search", "match", "fullmatch", "findall", "finditer", "split", "sub", "subn", "pattern")


class _Compiled:
    """Without `__getattr__`, which would slow every later call."""


class _Pending:
    def __init__(self, source: str, flags: int) -> None:
        self._source, self._flags = source, flags

    def __getattr__(self, name: str) -> object:
        compiled = re.compile(self._source, self._flags)
        vars(self).update({member: getattr(compiled, member) for member in _MEMBERS})
        self.__class__ = _Compiled  # type: ignore[assignment]
        return getattr(self, name)


def lazy_pattern(source: str, flags: int = 0) -> re.Pattern[str]:
    """Stands in for `re.compile`. Call its methods: the functions of `re` do not accept it."""
    return cast("re.Pattern[str]", _Pending(source, flags))
