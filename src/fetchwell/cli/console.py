"""Standard input, output and error. Results are UTF-8 on standard output; our own words go to standard error."""

import sys
from contextlib import nullcontext

from fetchwell.core.errors import InvalidRequest

EXIT_CODES = {
    "internal_error": 1,
    "invalid_request": 2,
    "invalid_url": 2,
    "blocked_host": 3,
    "client_error": 4,
    "upstream_failed": 5,
    "circuit_open": 5,
    "timeout": 6,
    "no_content": 7,
    "too_large": 7,
}


def write(data: bytes) -> None:
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()


def as_line(text: str) -> bytes:
    return f"{text}\n".encode(errors="replace")


def as_json(value: object, indent: int | None = None) -> bytes:
    import json  # this module loads before a command's worker is started

    return as_line(json.dumps(value, ensure_ascii=False, indent=indent))


def note_redaction() -> None:
    report("note: a secret of --credentials was blanked, so this differs from the site's file and may be damaged.")


def report(message: str) -> None:
    """One line, with nothing in it that a terminal would obey."""
    print("fetchwell:", "".join(char if char.isprintable() else " " for char in message), file=sys.stderr)


def read_file(name: str, most: int = -1) -> bytes:
    """The bytes of a file, or of standard input for `-`."""
    try:
        with nullcontext(sys.stdin.buffer) if name == "-" else open(name, "rb") as file:  # noqa: PTH123
            return file.read(most)
    except OSError as error:
        raise InvalidRequest(f"Cannot read {name}: {error.strerror}.") from None
