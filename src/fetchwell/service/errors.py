"""The rows of the error table that only the service has."""

import math
import time

from fetchwell.core.errors import FetchError


class RateLimited(FetchError):
    type, code = "rate_limited", -32029
    service_error = 429, "rate_limited"

    def __init__(self, message: str, limit: int, *, per_second: bool = False) -> None:
        super().__init__(message)
        self.headers = {"X-RateLimit-Limit": str(limit), "X-RateLimit-Remaining": "0", "Retry-After": "1"}
        if per_second:
            self.headers["X-RateLimit-Reset"] = str(math.ceil(time.time() + 1))


class RateLimitUnavailable(FetchError):
    type, code = "rate_limit_unavailable", -32029
    service_error = 429, "rate_limit_unavailable"


class ClientCanceled(FetchError):
    type = "client_canceled"
    service_error = 408, "client_canceled"
