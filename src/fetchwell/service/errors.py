"""The rows of the error table that only the service has."""

from fetchwell.core.errors import FetchError, InternalError


class RateLimited(FetchError):
    type, code = "rate_limited", -32029
    service_error = 429, "rate_limited"

    def __init__(self, message: str, limit: int, *, reset: int | None = None, wait_secs: int = 1) -> None:
        """`reset` is when the limit starts afresh, in Unix time."""
        super().__init__(message)
        self.headers = {"X-RateLimit-Limit": str(limit), "X-RateLimit-Remaining": "0", "Retry-After": str(wait_secs)}
        if reset:
            self.headers["X-RateLimit-Reset"] = str(reset)


class QuotaSpent(RateLimited):
    """The one limit that a short wait does not lift."""


class RateLimitUnavailable(FetchError):
    type, code = "rate_limit_unavailable", -32029
    service_error = 429, "rate_limit_unavailable"


class ClientCanceled(FetchError):
    type = "client_canceled"
    service_error = 408, "client_canceled"


def as_fetch_error(caught: Exception) -> FetchError:
    if isinstance(caught, FetchError):
        return caught
    error = InternalError("The service failed. Try again later, or report the X-Msh-Track-Id to its operator.")
    error.__cause__ = caught
    return error
