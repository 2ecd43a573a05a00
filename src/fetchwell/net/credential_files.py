"""The credentials file: JSON, or a line for each host with its headers under it, as in INI, TOML and YAML.

A message gives a line's number and never its text.
"""

import json
import os
import re
from pathlib import Path
from typing import Any, NamedTuple

from fetchwell.core.errors import InvalidRequest, InvalidUrl
from fetchwell.net.urls import parse_url

_QUOTES = "\"'“”‘’"
_SITE = re.compile(r"(?:https?://)?(?P<host>[\w.-]+|\[[\da-f:.]+\])(?::(?P<port>\d{1,5}))?/?", re.IGNORECASE)
_HEADER = re.compile(rf"[{_QUOTES}]?(?P<name>[\w-]+)[{_QUOTES}]?\s*[:=]\s*(?P<value>\S.*)", re.ASCII)
_QUOTED_VALUE = re.compile(rf"[{_QUOTES}](?P<text>.*?)[{_QUOTES}],?(?:\s+#.*)?")
_COMMENT = re.compile(r"\s+#.*")
_COOKIE_JAR_COLUMNS = 7


class HostHeaders(NamedTuple):
    host: str
    port: int | None
    """None for any."""


def parse_site(text: str) -> HostHeaders | None:
    if not (found := _SITE.fullmatch(text.strip())):
        return None
    try:
        host = parse_url(f"http://{found['host']}/").host.rstrip(".")
    except InvalidUrl:
        return None
    return HostHeaders(host, int(found["port"]) if found["port"] else None)


def read_credentials(file: str | os.PathLike[str]) -> Any:
    try:
        data = Path(file).expanduser().read_bytes()
        text = data.decode(json.detect_encoding(data))  # UTF-8, or UTF-16 as PowerShell writes it
    except OSError as error:  # the name is not shown, since it may be the credentials themselves
        raise InvalidRequest(f"Cannot read the credentials file: {error.strerror}. Give its path.") from None
    except ValueError:
        raise InvalidRequest("The credentials file is not in UTF-8 or UTF-16. Save it as UTF-8.") from None
    if not text.lstrip().startswith("{"):
        return _parse_lines(text)
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise _bad_line(error.lineno, f"is not valid JSON: {error.msg}") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(members := dict(pairs)) < len(pairs):
        raise InvalidRequest("The credentials file names a host, or one of its headers, twice.")
    return members


def _parse_lines(text: str) -> dict[str, dict[str, str]]:
    hosts: dict[str, dict[str, str]] = {}
    starts: dict[str, int] = {}
    headers: dict[str, str] | None = None
    for number, line in enumerate(map(str.strip, text.replace("\xa0", " ").splitlines()), 1):
        if not line or line.startswith(("#", ";", "//", "---")):
            continue
        if len(line.split("\t")) == _COOKIE_JAR_COLUMNS:
            raise _bad_line(number, "is from a cookies.txt. Give the host, and under it `Cookie: name=value; ...`")
        if host := _host_in(line):
            headers = hosts.setdefault(host, {})
            starts.setdefault(host, number)
        elif not (header := _HEADER.fullmatch(line)) or header["value"].startswith("//"):
            raise _bad_line(number, "is neither one host, with no * or path, nor a header such as `Cookie: a=b`")
        elif headers is None:
            raise _bad_line(number, "is a header, and no line above it names its host")
        else:
            name, value = header["name"].lower(), _value_of(header["value"])
            if name in headers and name != "cookie":
                raise _bad_line(number, "repeats a header of its host")
            headers[name] = f"{headers[name]}; {value}" if name in headers else value
    for host, number in starts.items():
        if not hosts[host]:
            raise _bad_line(number, "reads as a host, and has no header under it. A header must be on one line")
    if not hosts:
        raise InvalidRequest("The credentials file names no host.")
    return hosts


def _host_in(line: str) -> str | None:
    """`wiki:8443` counts as a host, though it could be a header: taking it for one would misdirect those below."""
    bare = _COMMENT.sub("", line).removesuffix(":")
    for name in (bare, bare.removeprefix("[").removesuffix("]")):
        if parse_site(name := name.strip().strip(_QUOTES)):
            return name
    return None


def _value_of(written: str) -> str:
    if quoted := _QUOTED_VALUE.fullmatch(written):
        return re.sub(r'\\(["\\])', r"\1", quoted["text"]) if written[0] == '"' else quoted["text"]
    return _COMMENT.sub("", written)


def _bad_line(number: int, problem: str) -> InvalidRequest:
    return InvalidRequest(f"Line {number} of the credentials file {problem}.")
