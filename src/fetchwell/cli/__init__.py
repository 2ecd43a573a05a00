"""The command line. Each command is a module with `add_arguments(parser)` and `run(args)`, loaded only when used."""

import argparse
import atexit
import gc
import os
import sys
from importlib import import_module
from typing import NoReturn

from fetchwell.cli.console import EXIT_CODES, report
from fetchwell.core.errors import FetchError, InvalidRequest
from fetchwell.version import __version__

COMMANDS = {
    "read": "read pages or documents as Markdown (the default command)",
    "map": "list a site's pages",
    "fetch": "send a raw request, with curl's -X, -H, -d and -o",
    "save": "download a URL to a file",
    "extract": "convert a saved file, or standard input, to Markdown",
    "status": "show the limits, the policy and the optional parts",
    "mcp": "serve the agent tools over MCP, on standard input and output",
    "rpc": "serve the agent tools over JSON-RPC, one message a line",
    "serve": "run the HTTP service",
    "keys": "create, list and revoke the service's API keys",
    "usage": "report the service's billed calls",
}

_HELP = """\
usage: fetchwell URL... [options]
       fetchwell COMMAND [options]

Fetch a URL safely, and read any page or document as Markdown.

commands:
{commands}

examples:
  fetchwell example.com
  fetchwell read -i urls.txt --out pages/
  fetchwell fetch -H 'Content-Type: application/json' -d '{{"a": 1}}' https://example.com/api
  fetchwell extract report.pdf

exit codes:
  0 done   1 some URLs failed, or an internal error   2 bad argument or URL   3 blocked host
  4 the site answered 4xx   5 the site failed   6 timeout   7 no content, or too large

`fetchwell COMMAND --help` lists a command's options. `fetchwell --version` prints the version."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InvalidRequest(f"{message}. See `{self.prog} --help`.")


def main(argv: list[str] | None = None) -> int:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy would start a thread a core, and we use none
    try:
        code = _run(sys.argv[1:] if argv is None else argv)
        sys.stdout.flush()
    except FetchError as error:
        from fetchwell.cli.options import as_flag

        report(f"{error.type}: {error.notice.worded(as_flag)}")
        return EXIT_CODES[error.type]
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python's last flush would complain
        return 141
    except OSError as error:
        report(str(error))
        return 1
    return code


def _run(argv: list[str]) -> int:
    if argv[:1] in (["--version"], ["-V"]):
        print(f"fetchwell {__version__}")
        return 0
    if argv[:1] in ([], ["--help"], ["-h"], ["help"]):
        commands = "\n".join(f"  {name:9}{summary}" for name, summary in COMMANDS.items())
        print(_HELP.format(commands=commands), file=sys.stdout if argv else sys.stderr)
        return 0 if argv else 2
    name, arguments = _split(argv)
    if name not in ("mcp", "rpc", "serve"):  # in a server, rare collections would be long pauses
        # Collecting while libraries load, and again at exit, finds nothing and takes a fifth of a short run.
        gc.set_threshold(50_000)
        atexit.register(gc.freeze)
    if name == "read":
        _start_worker(arguments)
    command = import_module(f"fetchwell.cli.{name}")
    summary = COMMANDS[name]
    parser = _Parser(prog=f"fetchwell {name}", description=f"{summary[0].upper()}{summary[1:]}.", allow_abbrev=False)
    command.add_arguments(parser)
    # Only `read` has a list of arguments, which options may stand among. Intermixed parsing cannot do subcommands.
    code: int = command.run(parser.parse_intermixed_args(arguments) if name == "read" else parser.parse_args(arguments))
    return code


def _start_worker(arguments: list[str]) -> None:
    """A worker takes as long to load as all the rest, so it goes first, unless the user may want none."""
    if os.environ.get("FETCHWELL_WORKERS") or any(word.startswith(("--workers", "--help", "-h")) for word in arguments):
        return
    from fetchwell.engine.workers.spawning import spawn_ahead

    spawn_ahead()


def _split(argv: list[str]) -> tuple[str, list[str]]:
    """The command, which may follow settings, and its arguments."""
    if argv[0] in COMMANDS:
        return argv[0], argv[1:]
    if argv[0].startswith("-"):
        from fetchwell.api.settings import Settings
        from fetchwell.service.settings import ServiceSettings
        from fetchwell.tools.settings import ToolSettings

        settings = _Parser(prog="fetchwell", add_help=False, allow_abbrev=False)
        for group in (Settings, ServiceSettings, ToolSettings):
            group.add_flags(settings)
        for place, word in enumerate(argv):
            if word in COMMANDS and settings.parse_known_args(argv[: place + 1])[1] == [word]:
                return word, argv[:place] + argv[place + 1 :]
    return "read", argv
