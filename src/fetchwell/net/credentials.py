"""The operator's headers for named hosts. A caller gets the pages that they open, and never the secrets.

They are added to one hop at a time, past the redirect logic, so nothing that copies a request can carry them along.
"""

import os
import re
from base64 import b64decode
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from urllib.parse import unquote

from fetchwell.core.errors import InvalidRequest
from fetchwell.net.call import Call
from fetchwell.net.credential_files import HostHeaders, parse_site, read_credentials
from fetchwell.net.messages import HARMLESS_HEADERS, Request, checked_headers
from fetchwell.net.redaction import Redactor
from fetchwell.net.urls import Url

# Anything shorter is likely to be a word or a number of the page's own.
_MIN_SECRET_CHARS = 6
# A copied Cookie header holds preferences too, such as `theme=default`. Blanking those would spoil pages.
_SECRET_NAME = re.compile(r"auth|cred|jwt|key|pass|remember|secret|sess|sid|sig|ticket|token", re.IGNORECASE)
_UNLIKE_A_WORD = re.compile(r"[\w+=.-]{16}|(?=.*\d)(?=.*[a-z]).{10}|\d{12}|.{32}", re.IGNORECASE)
_PUBLIC_HEADER = re.compile(r".*-version|origin|referer|x-requested-with")
_PARAMETER = re.compile(r'(?P<name>[^\s;,=]*)=\s*"?(?P<value>[^\s;,"]*)')
# With these, a caller could send the secret to another site, get its echo in pieces, or change the method.
_MISUSABLE_HEADER = re.compile(
    r"host|(?:if-|request-)?range|accept-charset|connection|max-forwards|forwarded"
    r"|x-(?:forwarded-.*|original-.*|rewrite-url|host|(?:http-)?method.*|.*-override)"
)


class Credentials:
    def __init__(
        self,
        given: Mapping[str, Mapping[str, str]] | str | os.PathLike[str],
        *,
        for_writes: bool = True,
        for_caller: Callable[[str], bool] = lambda caller: True,
    ) -> None:
        """`given` maps hosts to headers, or is a file that does."""
        self._for_writes = for_writes
        self._for_caller = for_caller
        self._headers = _checked(read_credentials(given) if isinstance(given, str | os.PathLike) else given)
        self._hosts = {site.host for site in self._headers}
        fields = (field for headers in self._headers.values() for field in headers.items())
        self._redactor = Redactor(
            secret for field in fields for secret in _secrets_in(*field) if len(secret) >= _MIN_SECRET_CHARS
        )

    def redactor_for(self, url: Url) -> Redactor | None:
        """A host that has had a secret may repeat it to anyone, at any time."""
        return self._redactor if url.host.rstrip(".") in self._hosts else None

    def added_to(self, request: Request, call: Call) -> Request:
        """The request with its host's headers, if it may have them."""
        headers = self._headers_for(request.url, call)
        if not headers or self.why_withheld(request, call):
            return request
        own = {name: value for name, value in request.headers.items() if name != "accept-encoding"}
        if "cookie" in own and "cookie" in headers:
            headers = headers | {"cookie": _joined_cookies(headers["cookie"], own["cookie"])}
        return replace(request, headers=own | headers)

    def why_withheld(self, request: Request, call: Call) -> str | None:
        """None if they go with this request, or if this caller has none for its host."""
        url = request.url
        if not self._headers_for(url, call):
            return None
        if request.is_diverted:
            return "another origin led here. If the user wants this page, ask for its address directly"
        if url.scheme == "http" and not call.policy.opens(url.host):
            return f"this is plain HTTP. Use https://, or the operator can open the host with --allow {url.host}"
        if not self._for_writes and (request.method not in ("GET", "HEAD") or request.body):
            return "they go only with GET and HEAD, unless the operator passes --credentials-for-writes"
        for name in request.headers:
            if _MISUSABLE_HEADER.fullmatch(name.replace("_", "-")):
                return "the request sets Host, Range or a header like them. Leave that out"
        return None

    def _headers_for(self, url: Url, call: Call) -> dict[str, str] | None:
        host = url.host.rstrip(".")
        if host not in self._hosts or not self._for_caller(call.caller):
            return None
        return self._headers.get(HostHeaders(host, url.port)) or self._headers.get(HostHeaders(host, None))


def _checked(given: Mapping[str, Mapping[str, str]]) -> dict[HostHeaders, dict[str, str]]:
    """No message quotes what was given: a secret may stand in the wrong place."""
    shape = 'credentials must map each host to its headers, as {"wiki.corp": {"Authorization": "Bearer ..."}}.'
    if not isinstance(given, Mapping):
        raise InvalidRequest(shape)
    checked: dict[HostHeaders, dict[str, str]] = {}
    for number, (name, headers) in enumerate(given.items(), 1):
        if not (isinstance(name, str) and isinstance(headers, Mapping) and headers):
            raise InvalidRequest(shape)
        if (site := parse_site(name)) is None:
            raise InvalidRequest(f"Host {number} of the credentials is not one name or address, with no * or path.")
        # A token that was read from a file ends in a line break.
        trimmed = {key: value.strip() if isinstance(value, str) else value for key, value in headers.items()}
        try:
            fields = checked_headers(trimmed)
        except InvalidRequest:
            fields = {}
        if not (fields and all(fields.values())) or fields.keys() & {"host", "content-length"}:
            raise InvalidRequest(
                f"The credentials for {site.host} have a header that cannot be sent. "
                "Each needs a name such as Authorization or Cookie, and a value of one line."
            )
        if checked.setdefault(site, fields) != fields:
            raise InvalidRequest(f"The credentials name {site.host} twice. Put its headers together.")
    return checked


def _secrets_in(name: str, value: str) -> Iterator[str]:
    """The value, and each part of it that a server may show by itself."""
    if name in HARMLESS_HEADERS or _PUBLIC_HEADER.fullmatch(name):
        return
    scheme, _, token = value.partition(" ")
    if name == "cookie" or not token:
        yield value
    else:
        yield token.strip() if scheme.isalpha() and len(token) >= _MIN_SECRET_CHARS else value
    parameters = _PARAMETER.findall(value)
    for key, part in parameters:
        if len(parameters) == 1 or _SECRET_NAME.search(key) or _UNLIKE_A_WORD.search(unquote(part)):
            yield part
    if scheme.lower() == "basic":
        with suppress(ValueError):
            pair = b64decode(token + "==").decode()
            user, _, password = pair.partition(":")
            yield from (pair, password)
            if "@" not in user and (len(password) < 2 or _UNLIKE_A_WORD.search(user)):  # APIs take a key as the user
                yield user


def _joined_cookies(operators: str, others: str) -> str:
    names = {pair.partition("=")[0].strip() for pair in operators.split(";")}
    kept = [pair.strip() for pair in others.split(";") if pair.partition("=")[0].strip() not in names]
    return "; ".join([operators.rstrip("; "), *kept])
