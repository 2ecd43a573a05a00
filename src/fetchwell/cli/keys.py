"""`fetchwell keys`."""

import argparse

from fetchwell.cli.console import as_json, as_line, report, write
from fetchwell.cli.tables import as_table
from fetchwell.core.errors import check_range, quoted
from fetchwell.service.settings import DEFAULT_CONCURRENCY, DEFAULT_RATE, MAX_LIMIT, DatabaseSettings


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
    create.add_argument("--rate", type=int, default=DEFAULT_RATE, metavar="PER_SECOND", help="default: %(default)s")
    create.add_argument(
        "--concurrency", type=int, default=DEFAULT_CONCURRENCY, metavar="N", help="calls at once (default: %(default)s)"
    )
    add_action("list", "show each key's name and limits").add_argument("--json", action="store_true", default=False)
    add_action("revoke", "end a key, within seconds").add_argument("name", metavar="NAME", help="or the key itself")


def run(args: argparse.Namespace) -> int:
    from fetchwell.service.database import open_database
    from fetchwell.service.keys import create_key, list_keys, revoke_key

    if args.action == "create":
        check_range("--rate", args.rate, MAX_LIMIT)
        check_range("--concurrency", args.concurrency, MAX_LIMIT)
    with open_database(DatabaseSettings.load(args).database, create=args.action == "create") as database:
        if args.action == "create":
            write(as_line(create_key(database, args.name, args.rate, args.concurrency)))
        elif args.action == "revoke":
            report(f"revoked {quoted(revoke_key(database, args.name))}")
        elif args.json:
            write(as_json(list_keys(database)))
        else:
            rows = [list(key.values()) for key in list_keys(database)]
            write(as_table(["name", "rate", "concurrency", "created", "revoked"], rows))
    return 0
