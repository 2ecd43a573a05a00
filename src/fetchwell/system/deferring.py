"""Imports a library without the parts of it that this process is not going to use.

What is put off still loads if it is used after all. This is only for a process that is ours alone, while no other
thread imports.
"""

import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from types import ModuleType
from typing import Any


def defer_package(name: str) -> None:
    """Let its modules be imported without its `__init__`, which runs when a name of the package itself is asked for."""
    from importlib.util import find_spec, module_from_spec

    if name in sys.modules or (spec := find_spec(name)) is None:
        return
    package = sys.modules[name] = module_from_spec(spec)
    parent, _, child = name.rpartition(".")
    if parent:
        setattr(sys.modules[parent], child, package)

    def initialise(attribute: str) -> Any:
        if find_spec(f"{name}.{attribute}"):  # one of its modules may ask for another while it is itself half loaded
            return import_module(f"{name}.{attribute}")
        del vars(package)["__getattr__"]
        assert spec.loader
        spec.loader.exec_module(package)
        return getattr(package, attribute)

    vars(package)["__getattr__"] = initialise


@contextmanager
def deferring(names: Mapping[str, str]) -> Iterator[None]:
    """Meanwhile, `from module import name` gives a StandIn for the names that are listed with each module.

    Any other name loads the module, so a new release of the importer that needs more is only slower.
    """
    placeholders = {module: ModuleType(module) for module in names if module not in sys.modules}

    def withdraw(module: str) -> None:
        if sys.modules.get(module) is placeholders[module]:
            del sys.modules[module]

    def real(module: str, name: str) -> Any:
        withdraw(module)
        return getattr(import_module(module), name)

    def look_up(module: str, name: str) -> Any:
        if name == "__path__":  # every `from` asks, to learn whether this is a package
            raise AttributeError(name)
        load = partial(real, module, name)
        return StandIn(load) if name in names[module].split() else load()

    for module, placeholder in placeholders.items():
        vars(placeholder)["__getattr__"] = partial(look_up, module)
    sys.modules.update(placeholders)
    try:
        yield
    finally:
        for module in placeholders:
            withdraw(module)


class StandIn:
    """For a function or a class. Any use of it loads the real one."""

    def __init__(self, load: partial[Any]) -> None:
        self._load = load

    def __call__(self, *arguments: object, **keywords: object) -> Any:
        return self._load()(*arguments, **keywords)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._load(), name)

    def __or__(self, other: Any) -> Any:
        return self._load() | other

    def __ror__(self, other: Any) -> Any:
        return other | self._load()

    def __getitem__(self, key: object) -> Any:
        return self._load()[key]

    def __instancecheck__(self, instance: object) -> bool:
        return isinstance(instance, self._load())

    def __mro_entries__(self, bases: object) -> tuple[Any]:
        return (self._load(),)
