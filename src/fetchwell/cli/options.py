"""The engine's options as flags."""

import argparse
import shlex
from collections.abc import Mapping
from typing import Any

from fetchwell.core.errors import InvalidRequest, quoted
from fetchwell.core.options import MapOptions, Option, Options, ReadOptions

_SHORT_FLAGS = {"timeout_secs": ["--timeout"], "headers": ["-H", "--header"]}


class _AddHeader(argparse.Action):
    def __call__(self, parser: object, args: argparse.Namespace, line: Any, flag: str | None = None) -> None:
        from fetchwell.net.messages import add_header

        name, colon, value = line.partition(":")
        if not colon:
            raise InvalidRequest(f"-H takes 'Name: value', and {quoted(line, 12)} has no colon.")
        headers = dict(getattr(args, self.dest) or {})
        add_header(headers, name.strip().lower(), value.strip())
        setattr(args, self.dest, headers)


def add_options(parser: argparse._ActionsContainer, group: type[Options]) -> None:
    for option in group.declared("cli"):
        how: dict[str, Any] = {"type": option.kind, "metavar": option.metavar, "choices": option.choices or None}
        if option.kind is bool:
            how = {"action": "store_const", "const": not option.default}
        elif option.kind is Mapping:
            how = {"action": _AddHeader, "metavar": option.metavar}
        words = option.help[0].lower() + option.help[1:].removesuffix(".").replace("%", "%%")
        help = f"do not {words}" if option.default is True else words
        flags = [*_SHORT_FLAGS.get(option.name, ()), _flag(option)]
        parser.add_argument(*flags, dest=option.name, default=option.default, help=help, **how)


def given_options(args: argparse.Namespace, group: type[Options]) -> dict[str, Any]:
    return {option.name: getattr(args, option.name) for option in group.declared("cli")}


def as_flag(name: str, value: object) -> str | None:
    """An option, as it is typed here."""
    for option in (*ReadOptions.declared("cli"), *MapOptions.declared("cli")):
        if option.name == name:
            return (
                _flag(option) if value is None or option.kind is bool else f"{_flag(option)} {shlex.quote(str(value))}"
            )
    return None


def _flag(option: Option) -> str:
    return ("--no-" if option.default is True else "--") + option.name.replace("_", "-")
