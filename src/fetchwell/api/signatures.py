"""A method whose keywords are the fields of a group of options, for type checkers and for `help` alike."""

from collections.abc import Callable, Coroutine
from functools import wraps
from inspect import cleandoc, signature
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from fetchwell.core.options import Options

P = ParamSpec("P")
Group = TypeVar("Group", bound=Options)
Owner = TypeVar("Owner")
Result = TypeVar("Result")


def takes(
    group: Callable[P, Group],
) -> Callable[
    [Callable[[Owner, Group], Coroutine[Any, Any, Result]]],
    Callable[Concatenate[Owner, P], Coroutine[Any, Any, Result]],
]:
    """Callers pass the group's fields, and the method gets the group, checked."""

    def decorate(
        method: Callable[[Owner, Group], Coroutine[Any, Any, Result]],
    ) -> Callable[Concatenate[Owner, P], Coroutine[Any, Any, Result]]:
        @wraps(method)
        async def spread(self: Owner, /, *args: P.args, **keywords: P.kwargs) -> Result:
            return await method(self, group(*args, **keywords))

        declared = cast(type[Options], group)
        declared.__init__.__qualname__ = method.__qualname__  # a TypeError then names what was called
        own = signature(method)
        parameters = [own.parameters["self"], *signature(group).parameters.values()]
        spread.__signature__ = own.replace(parameters=parameters)  # type: ignore[attr-defined]
        listed = "".join(f"\n    {option.name}: {option.help}" for option in declared.declared())
        spread.__doc__ = f"{cleandoc(method.__doc__ or '')}\n\nArgs:{listed}"
        return spread

    return decorate
