"""Dates in HTTP headers."""

from datetime import UTC
from email.utils import parsedate_to_datetime


def parse_http_date(value: str | None) -> float | None:
    try:
        moment = parsedate_to_datetime(value or "")
    except (ValueError, OverflowError):
        return None
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
