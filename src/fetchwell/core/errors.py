"""One exception tree. Each class is a row of the error table that every door reads."""

from typing import ClassVar

from fetchwell.core.limits import MAX_QUEUE_SECS, MAX_TIMEOUT_SECS
from fetchwell.core.notices import Notice, Spelling, as_argument

_MORE_TIME = f"Try later, or allow more time with {{timeout_secs}} (up to {MAX_TIMEOUT_SECS} s)."


class FetchError(Exception):
    """A call failed. The message says what happened and what to do next.

    Attributes beyond the message have class-level defaults and are set by keyword,
    so that an error survives pickling on its way back from a worker process.
    """

    type: ClassVar[str] = "internal_error"
    code: ClassVar[int] = -32603
    status: int | None = None
    """The site's HTTP status, when it answered."""
    retry_after: float | None = None
    """The seconds that the site asked us to wait, if it did."""

    def __init__(self, message: str, *, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status

    @property
    def notice(self) -> Notice:
        """The message, for a door to word."""
        message = self.args[0]
        return message if isinstance(message, Notice) else Notice(self.type, message)

    @property
    def cause(self) -> str:
        """A stable code for why it failed, such as "bot_wall". Where the type says all, it is the type."""
        return self.notice.code

    def to_dict(self, spell: Spelling = as_argument) -> dict[str, str]:
        return {"type": self.type, "cause": self.cause, "message": self.notice.worded(spell)}

    @property
    def service_error(self) -> tuple[int, str]:
        """The HTTP status and error type that the service answers with."""
        return 500, "internal_error"


class InternalError(FetchError):
    """Our own fault."""


class InvalidRequest(FetchError):
    type, code = "invalid_request", -32602
    service_error = 400, "invalid_request"


class Closed(InvalidRequest):
    def __init__(self, message: str = "This client is closed. Make a new one.") -> None:
        super().__init__(message)


class InvalidUrl(FetchError):
    type, code = "invalid_url", -32602
    service_error = 400, "invalid_url"


class BlockedHost(FetchError):
    type, code = "blocked_host", -32020
    service_error = 403, "security_risk"
    without_address: Notice | None = None
    """The message for a stranger, if the full one says what a name resolved to."""


class ClientError(FetchError):
    """The site answered 4xx."""

    type, code = "client_error", -32002

    @property
    def service_error(self) -> tuple[int, str]:
        return (502, "upstream_failed") if self.status in (408, 429) else (404, "markdown_not_found")


class UpstreamFailed(FetchError):
    type, code = "upstream_failed", -32003
    service_error = 502, "upstream_failed"


class CircuitOpen(FetchError):
    type, code = "circuit_open", -32004
    service_error = 502, "upstream_failed"


class Timeout(FetchError):
    type, code = "timeout", -32005
    service_error = 504, "timeout"


class TooLarge(FetchError):
    type, code = "too_large", -32021
    service_error = 404, "markdown_not_found"


class NoContent(FetchError):
    type, code = "no_content", -32030
    service_error = 404, "markdown_not_found"


class ScriptShell(NoContent):
    """The page is empty until its scripts run, so a browser may be able to read it."""


class MetaRefresh(NoContent):
    """The page only sends its visitor on to `target`, which `read` follows."""

    def __init__(self, message: str, *, target: str = "") -> None:
        super().__init__(message)
        self.target = target


class SecondUrl(FetchError):
    """A converter needs what is at `target`. `read` fetches it and converts again, so no caller sees this."""

    def __init__(self, message: str, *, target: str = "") -> None:
        super().__init__(message)
        self.target = target


class Picture(NoContent):
    """The content is an image, which a door that can show pictures may pass on."""

    def __init__(self, message: str, *, media_type: str = "", data: bytes = b"") -> None:
        super().__init__(message)
        self.media_type = media_type
        self.data = data


def quoted(text: str, limit: int = 200) -> str:
    """Text from outside, made fit for a message: short, on one line, in quotes, with nothing invisible in it."""
    line = " ".join(text.split())
    shown = "".join(filter(str.isprintable, line[:limit])).replace('"', "'")
    return f'"{shown}…"' if len(line) > limit else f'"{shown}"'


def timed_out(seconds: float) -> Timeout:
    return Timeout(Notice("timeout", f"Timed out after {seconds:g} s.", _MORE_TIME))


def queued_too_long() -> Timeout:
    fact = f"fetchwell is too busy: the call waited {MAX_QUEUE_SECS} s for its turn."
    return Timeout(Notice("busy", fact, "Make fewer calls at once."))


def check_range(name: str, value: object, most: float, *, whole: bool = True) -> None:
    """Refuse a limit that is not above zero and at most `most`. Clamping it would hide the caller's mistake."""
    if isinstance(value, bool) or not isinstance(value, int if whole else int | float) or not 0 < value <= most:
        kind = "a whole number from 1 to" if whole else "a number above 0 and at most"
        raise InvalidRequest(f"{name} must be {kind} {most}, not {quoted(str(value), 40)}.")


def check_switch(name: str, value: object) -> None:
    """The text "false", as read from a file, must not count as true."""
    if not isinstance(value, bool):
        raise InvalidRequest(f"{name} must be true or false.")
