"""What one hop sends and receives. Header names are lower case throughout."""

import hashlib
import re
from base64 import b64encode
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from fetchwell.core.errors import InvalidRequest, quoted
from fetchwell.core.limits import DEFAULT_MAX_BYTES
from fetchwell.core.patterns import lazy_pattern
from fetchwell.net.body import Body
from fetchwell.net.urls import Url

METHODS = ("GET", "POST", "PUT", "DELETE", "HEAD", "PATCH", "OPTIONS")
BODY_HEADERS = frozenset({"content-type", "content-encoding", "content-language", "content-location"})
# Any other header may hold a secret (X-Api-Key, Referer, ...), so this is a list of what is harmless.
HARMLESS_HEADERS = BODY_HEADERS | {
    "accept",
    "accept-encoding",
    "accept-language",
    "cache-control",
    "pragma",
    "range",
    "user-agent",
}

_TOKEN = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
_NOT_IN_A_VALUE = re.compile("[\x00-\x08\x0a-\x1f\x7f\ud800-\udfff]")
_RANGE_FROM_START = lazy_pattern(r"bytes[ =]0-(?P<last>\d{1,18})/(?P<size>\d{1,18})", re.IGNORECASE)
_SEPARATORS = {"cookie": "; ", "set-cookie": "\n"}
_CONNECTION_HEADERS = frozenset({"transfer-encoding", "upgrade", "expect"})


@dataclass(slots=True)
class Request:
    url: Url
    method: str
    headers: dict[str, str]
    body: bytes | None = None
    max_bytes: int = DEFAULT_MAX_BYTES
    cap_by_content: Callable[[bytes, str | None, str], int] | None = None
    """Given the body's first bytes and its Content-Type, a cap that may be lower than `max_bytes`.

    Content that it does not lower is of use only whole: if its length is known to be over, the download stops there.
    """
    spills: bool = False
    """Whether a large body goes to a temporary file."""
    meter: Callable[[int], None] | None = None
    """Told the size of each piece of the body as it arrives. It may raise, which ends the download."""
    follows_refresh: bool = False
    """Whether a Refresh header counts as a redirect, as it does for a browser."""
    is_diverted: bool = False
    """Another origin led to it, so the operator's credentials stay behind."""

    @property
    def is_safe(self) -> bool:
        """Whether it only asks, and changes nothing."""
        return self.method in ("GET", "HEAD", "OPTIONS")

    @property
    def has_credentials(self) -> bool:
        return not HARMLESS_HEADERS.issuperset(self.headers)

    @property
    def header_digest(self) -> bytes:
        """Stands for the headers in a key, which outlives the call and so must hold no secret."""
        return hashlib.sha256(repr(sorted(self.headers.items())).encode()).digest() if self.headers else b""


@dataclass(slots=True)
class Reply:
    url: Url
    status: int
    headers: dict[str, str]
    """Repeated headers are joined by commas, and Set-Cookie, whose values hold commas, by newlines."""
    body: Body
    truncated: bool = False
    is_logged_in: bool = False
    """It answers a request with the operator's credentials, so the cookies that it sets are secrets too."""
    is_redacted: bool = False
    """A secret was blanked in the body, which therefore differs from the site's."""
    holds_secret: Callable[[str], bool] | None = None
    """If the host has had secrets, the test for one in a text that is made from the body."""

    @property
    def content_type(self) -> str | None:
        return self.headers.get("content-type")

    @property
    def is_partial(self) -> bool:
        """Whether the site sent less than the whole. Some answer 206 with all of it."""
        if self.status != 206:
            return False
        sent = _RANGE_FROM_START.fullmatch(self.headers.get("content-range", ""))
        return not sent or int(sent["last"]) + 1 < int(sent["size"])

    @property
    def bot_wall(self) -> str | None:
        """Whose wall answered in the site's place, if the headers or the status say that one did."""
        if "cf-mitigated" in self.headers:
            return "Cloudflare's challenge"
        if self.headers.get("x-amzn-waf-action") in ("challenge", "captcha"):
            return "AWS WAF's challenge"
        return "a refusal of automated visitors" if self.status == 999 else None

    @property
    def is_server_error(self) -> bool:
        return 500 <= self.status < 600 and not self.bot_wall

    @property
    def location(self) -> str | None:
        """Where this reply redirects to, if it does."""
        return self.headers.get("location") if self.status in (301, 302, 303, 307, 308) else None


def new_request(
    url: Url,
    method: str = "GET",
    headers: Mapping[str, str] | None = None,
    body: str | bytes | None = None,
    max_bytes: int = DEFAULT_MAX_BYTES,
) -> Request:
    """Check a caller's request, so that nothing in it can change the framing of what is sent."""
    if not isinstance(method, str) or method.upper() not in METHODS:
        raise InvalidRequest(f"method must be one of {', '.join(METHODS)}.")
    if isinstance(body, str):
        try:
            body = body.encode()
        except UnicodeEncodeError:
            raise InvalidRequest("body holds a lone surrogate, which UTF-8 cannot carry.") from None
    elif body is not None and not isinstance(body, bytes):
        raise InvalidRequest("body must be a string or bytes. Serialise JSON first.")
    checked = {} if headers is None else checked_headers(headers)
    if checked.pop("content-length", size := str(len(body or b""))) != size:
        raise InvalidRequest(f"Content-Length does not match the body's {size} bytes. Leave it out.")
    if url.credentials is not None:
        checked.setdefault("authorization", f"Basic {b64encode(url.credentials).decode()}")
    return Request(url, method.upper(), checked, body, max_bytes)


def checked_headers(headers: Mapping[str, str]) -> dict[str, str]:
    if not isinstance(headers, Mapping):
        raise InvalidRequest("headers must map names to strings.")
    checked: dict[str, str] = {}
    for name, value in headers.items():
        if not isinstance(name, str) or not _TOKEN.fullmatch(name):
            raise InvalidRequest(f"{quoted(str(name))} is not a valid header name.")
        if not isinstance(value, str) or _NOT_IN_A_VALUE.search(value):
            raise InvalidRequest(f"The {name} header must be a string without line breaks or control characters.")
        if name.lower() in _CONNECTION_HEADERS:
            raise InvalidRequest(f"The {name} header is not supported: a call is one whole request and its answer.")
        add_header(checked, name.lower(), value.strip())
    return checked


def add_header(headers: dict[str, str], name: str, value: str) -> None:
    headers[name] = f"{headers[name]}{_SEPARATORS.get(name, ', ')}{value}" if name in headers else value
