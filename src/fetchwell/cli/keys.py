"""`fetchwell keys`."""

import argparse
from typing import TYPE_CHECKING, Any

from fetchwell.api.settings import many
from fetchwell.cli.console import as_json, as_line, report, write
from fetchwell.cli.tables import as_table
from fetchwell.cli.usage import day
from fetchwell.core.errors import InvalidRequest, check_range, quoted
from fetchwell.service.settings import DEFAULT_CONCURRENCY, DEFAULT_RATE, MAX_LIMIT, DatabaseSettings

if TYPE_CHECKING:
    from sqlalchemy import Engine

_NUMBERS = ("rate", "concurrency", "quota")
_OPTIONAL = ("quota", "expires", "only", "deny")
_COLUMNS = ("name", "rate", "concurrency", "created", "revoked", "quota", "used", "expires", "only", "deny")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    DatabaseSettings.add_flags(parser)
    actions = parser.add_subparsers(dest="action", required=True)

    def add_action(name: str, summary: str) -> argparse.ArgumentParser:
        # Without defaults of its own, so that a --database before the action is kept.
        action = actions.add_parser(name, help=summary, argument_default=argparse.SUPPRESS, allow_abbrev=False)
        DatabaseSettings.add_flags(action)
        return action

    create = add_action("create", "make a key and print it; it cannot be shown again")
    create.add_argument("name", metavar="NAME", help="what `usage` and the log call it")
    _add_limits(create)
    update = add_action("update", "replace the limits that are given, within seconds")
    update.add_argument("name", metavar="NAME", help="or the key itself")
    _add_limits(update)
    update.add_argument("--unset", action="append", choices=_OPTIONAL, help="lift this limit")
    add_action("list", "show each key's name and limits").add_argument("--json", action="store_true", default=False)
    add_action("revoke", "end a key, within seconds").add_argument("name", metavar="NAME", help="or the key itself")


def _add_limits(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--rate", type=int, metavar="PER_SECOND", help=f"calls begun in a second (a new key: {DEFAULT_RATE})")
    add("--concurrency", type=int, metavar="N", help=f"calls at once (a new key: {DEFAULT_CONCURRENCY})")
    add("--quota", type=int, metavar="CALLS_A_MONTH", help="billed calls in a calendar month, in UTC")
    add("--expires", type=day, metavar="YYYY-MM-DD", help="the last day on which the key works, in UTC")
    add(
        "--only",
        type=_rules,
        action="extend",
        metavar="RULE",
        help="of the hosts that the service may reach, only these",
    )
    add(
        "--deny", type=_rules, action="extend", metavar="RULE", help="shut a host, *.name, address or range to this key"
    )


def _rules(text: str) -> tuple[str, ...]:
    try:
        return many(text)
    except ValueError as expected:
        raise argparse.ArgumentTypeError(f"give {expected}") from None


def run(args: argparse.Namespace) -> int:
    from fetchwell.service.database import open_database
    from fetchwell.service.keys import create_key, revoke_key, update_key
    from fetchwell.service.quota import today

    limits = _limits(vars(args))
    with open_database(DatabaseSettings.load(args).database, create=args.action == "create") as database:
        if args.action == "create":
            write(as_line(create_key(database, args.name, **limits)))
        elif args.action == "update":
            report(f"updated {quoted(update_key(database, args.name, **limits))}")
        elif args.action == "revoke":
            report(f"revoked {quoted(revoke_key(database, args.name))}")
        else:
            _show(database, as_one_json=args.json)
    if (expires := limits.get("expires")) and expires.isoformat() < today():
        report(f"{expires} is in the past, so this key does not work")
    return 0


def _limits(given: dict[str, Any]) -> dict[str, Any]:
    limits = {name: given[name] for name in (*_NUMBERS, *_OPTIONAL) if name in given}
    for name in limits.keys() & _NUMBERS:
        check_range(f"--{name}", limits[name], MAX_LIMIT)
    lifted = dict.fromkeys(given.get("unset", ()))
    if both := limits.keys() & lifted.keys():
        raise InvalidRequest(f"--{min(both)} is both set and unset. Give one or the other.")
    if given["action"] == "update" and not (limits or lifted):
        raise InvalidRequest("Give a limit to change, such as --quota 10000, or one to lift, such as --unset quota.")
    return limits | lifted


def _show(database: "Engine", *, as_one_json: bool) -> None:
    from fetchwell.service.billing import usage_this_month
    from fetchwell.service.keys import list_keys

    used = usage_this_month(database)
    keys = [key | {"used": used.get(key["name"], 0)} for key in list_keys(database)]
    if as_one_json:
        write(as_json(keys))
    else:
        write(as_table(_COLUMNS, [[_cell(key[name]) for name in _COLUMNS] for key in keys]))


def _cell(value: object) -> object:
    return ",".join(value) or None if isinstance(value, list) else value
