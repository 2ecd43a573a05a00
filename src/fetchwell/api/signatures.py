"""Functions whose keywords are the fields of a group of options, for type checkers and for `help` alike.

Callers pass the fields, and the function gets the group, checked.
"""

from collections.abc import Callable, Coroutine
from functools import update_wrapper
from inspect import cleandoc, signature
from typing import Any, Concatenate, ParamSpec, TypeVar

from fetchwell.core.options import Options

P = ParamSpec("P")
Group = TypeVar("Group", bound=Options)
Owner = TypeVar("Owner")
Result = TypeVar("Result")
Awaited = Coroutine[Any, Any, Result]


def takes(group: Callable[P, Group]) -> Callable[[Callable[[Group], Result]], Callable[P, Result]]:
    def decorate(function: Callable[[Group], Result]) -> Callable[P, Result]:
        def spread(*args: P.args, **keywords: P.kwargs) -> Result:
            return function(group(*args, **keywords))

        _describe(spread, function, group)
        return spread

    return decorate


def method_takes(
    group: Callable[P, Group],
) -> Callable[[Callable[[Owner, Group], Awaited[Result]]], Callable[Concatenate[Owner, P], Awaited[Result]]]:
    def decorate(method: Callable[[Owner, Group], Awaited[Result]]) -> Callable[Concatenate[Owner, P], Awaited[Result]]:
        async def spread(self: Owner, /, *args: P.args, **keywords: P.kwargs) -> Result:
            return await method(self, group(*args, **keywords))

        _describe(spread, method, group)
        return spread

    return decorate


def _describe(spread: Any, function: Any, group: Any) -> None:
    update_wrapper(spread, function)
    group.__init__.__qualname__ = function.__qualname__  # a TypeError then names what was called
    own = signature(function)
    *before, _ = own.parameters.values()
    spread.__signature__ = own.replace(parameters=[*before, *signature(group).parameters.values()])
    listed = "".join(f"\n    {option.name}: {option.help}" for option in group.declared())
    spread.__doc__ = f"{cleandoc(function.__doc__ or '')}\n\nArgs:{listed}"
