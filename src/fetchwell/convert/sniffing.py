"""What kind of content is this? Signatures outrank the content type, which servers often get wrong.

Only the first few KB are examined, and nothing heavy is imported: this runs on every download.
"""

import re
from functools import cache

from fetchwell.convert.formats import BUILT_IN, added
from fetchwell.convert.formats.declaration import Format, Probe
from fetchwell.core.limits import HEAD_BYTES
from fetchwell.core.models import media_type

_CONTROL_BYTES = bytes([*range(0x09), *range(0x0E, 0x1B), *range(0x1C, 0x20)])
_UTF_16_MARKS = (b"\xff\xfe", b"\xfe\xff")
_CHARSET = re.compile(r"""charset\s*=\s*["']?([\w.:-]+)""", re.IGNORECASE)

_FIRST_TAG = re.compile(r"(?:\s|<\?.*?\?>|<!--.*?-->)*+<(?:!doctype\s+)?([\w:.-]+)(?=[\s/>\[])", re.I | re.DOTALL)


def charset(content_type: str | None) -> str | None:
    found = _CHARSET.search(content_type or "")
    return found[1].lower() if found else None


def file_name(url: str | None) -> str:
    """The last segment of the URL's path, still percent-encoded."""
    path = (url or "").partition("#")[0].partition("?")[0].partition("://")[2].partition("/")[2]
    return path.rpartition("/")[2]


def suffix(url: str | None) -> str:
    _, dot, ending = file_name(url).rpartition(".")
    return ending.lower() if dot else ""


def content_type_for(name: str) -> str | None:
    """The label that a file's name gives it."""
    _, dot, ending = name.lower().rpartition(".")
    if not dot or not ending.isalnum():
        return None
    known = (each.media_types[0] for each in (*added(), *BUILT_IN) if ending in each.suffixes and each.media_types)
    return next(known, None) or {"txt": "text/plain", "htm": "text/html"}.get(ending, f"text/x-{ending}")


def root_tag(text: str) -> str | None:
    """The name, in lower case, in the doctype or the first tag, if the text opens with one."""
    tag = _FIRST_TAG.match(text, 0, HEAD_BYTES)
    return tag[1].lower() if tag else None


def sniff(data: bytes | str, content_type: str | None, url: str | None = None) -> Format:
    probe = _probe(data, content_type, url)
    for candidate in added():
        # An added format may be a kind of JSON, XML or ZIP, so its labels outrank ours. A sign-in page stays a page.
        is_labelled = candidate.name == probe.labelled or probe.suffix in candidate.suffixes
        if candidate.recognises(probe) or (is_labelled and "html" not in (probe.root, probe.labelled)):
            return candidate
    for candidate in BUILT_IN:
        if candidate.recognises(probe):
            return candidate
    labelled = next((candidate for candidate in BUILT_IN if candidate.name == probe.labelled), None)
    return labelled or next(candidate for candidate in (*added(), *BUILT_IN) if candidate.resembles(probe))


def _probe(data: bytes | str, content_type: str | None, url: str | None) -> Probe:
    head = data[:HEAD_BYTES] if isinstance(data, bytes) else b""
    is_wide = head.startswith(_UTF_16_MARKS) or (charset(content_type) or "").startswith("utf-16")
    narrow = head.lstrip(b"\xff\xfe").replace(b"\0", b"") if is_wide else head  # leaves the ASCII
    text = data[:HEAD_BYTES] if isinstance(data, str) else narrow.removeprefix(b"\xef\xbb\xbf").decode("latin-1")
    text = text.removeprefix("\ufeff")
    root, subtype, ending = root_tag(text), _subtype(content_type), suffix(url)
    by_subtype, by_suffix = _labels()
    return Probe(
        head=head,
        text=text,
        is_binary=not is_wide and not root and _is_binary(head),
        root=root,
        subtype=subtype,
        suffix=ending,
        labelled=by_subtype.get(subtype) or by_subtype.get(subtype.rpartition("+")[2]) or by_suffix.get(ending),
    )


@cache
def _labels() -> tuple[dict[str, str], dict[str, str]]:
    """The names of formats, by subtype and by suffix."""
    formats = (*BUILT_IN, *added())
    by_subtype = {_subtype(label): each.name for each in formats for label in each.media_types}
    return by_subtype, {label: each.name for each in formats for label in each.suffixes}


def _subtype(content_type: str | None) -> str:
    """Servers mix up `text/` and `application/`, and add or drop `x-`."""
    return media_type(content_type).partition("/")[2].removeprefix("x-")


def _is_binary(head: bytes) -> bool:
    """Text may hold a stray control byte. Compressed or random data has one in ten."""
    return len(head) - len(head.translate(None, _CONTROL_BYTES)) > 2 + len(head) // 25
