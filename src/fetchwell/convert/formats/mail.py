"""Saved mail, and web pages saved in the same form (MHTML)."""

import re

from fetchwell.convert.formats.declaration import Format, Probe
from fetchwell.core.patterns import lazy_pattern

_HEADERS = lazy_pattern(r"(?:[A-Za-z][\w.-]*+:.*+\n?(?:[ \t].*+\n?)*+){2,}+(?:\r?\n|[\w.-]*+\Z)")
_OF_MAIL = lazy_pattern(
    r"^(?:mime-version: *1|message-id:\s*<|received:\s*(?:from|by) |return-path: *<|delivered-to:|from:.*@)",
    re.IGNORECASE | re.MULTILINE,
)


def _recognises(probe: Probe) -> object:
    """Servers seldom know these files, and some programs export MHTML under the name of a Word document."""
    headers = _HEADERS.match(probe.text)
    return headers and _OF_MAIL.search(headers[0]) and probe.suffix not in ("patch", "diff", "yaml", "yml")


FORMAT = Format(
    name="mail",
    convert="fetchwell.convert.mail:convert_mail",
    media_types=("message/rfc822", "multipart/related", "application/x-mimearchive", "application/mbox"),
    suffixes=("eml", "mht", "mhtml", "mbox"),
    recognises=_recognises,
    needs_whole=True,
    needs_worker=True,  # an attachment may be any document
    takes_selectors=True,
)
