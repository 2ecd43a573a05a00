"""What other installed packages add to fetchwell, through entry points."""

import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import TypeVar

T = TypeVar("T")


def load_plugins(group: str, kind: type[T]) -> tuple[T, ...]:
    """The objects that the entry points of `group` name, in the order of their names.

    One that fails to load, or is no `kind`, is skipped with a warning: it must not stop every other read.
    """
    if group not in _declarations():
        return ()
    from importlib.metadata import entry_points

    plugins = []
    for entry in sorted(entry_points(group=group), key=lambda entry: entry.name):
        try:
            plugin = entry.load()
            if not isinstance(plugin, kind):
                raise TypeError(f"it is not a {kind.__name__}")
            plugins.append(plugin)
        except Exception as error:  # noqa: BLE001 - importing a stranger's module can raise anything
            warnings.warn(f"fetchwell skipped {entry.value} in {group}: {error}", RuntimeWarning, stacklevel=2)
    return tuple(plugins)


@cache
def _declarations() -> str:
    """All the entry points as text. To ask importlib.metadata, only to learn of none, takes ten times as long."""
    return "".join(text for folder in dict.fromkeys(sys.path) for text in _declarations_in(folder or "."))


def _declarations_in(folder: str) -> Iterator[str]:
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if entry.name.endswith((".dist-info", ".egg-info")):
                with suppress(OSError), open(f"{entry.path}/entry_points.txt", "rb", 0) as file:  # noqa: PTH123 (slow)
                    yield file.read().decode("latin-1")
