"""What kind of content is this? Signatures outrank the content type, which servers often get wrong.

Only the first few KB are examined, and nothing heavy is imported: this runs on every download.
"""

import re
from typing import Literal, NamedTuple

from fetchwell.core.limits import HEAD_BYTES
from fetchwell.core.models import media_type

Kind = Literal["pdf", "office", "picture", "binary", "html", "xml", "json", "csv", "markdown", "text"]


class Format(NamedTuple):
    kind: Kind
    name: str = ""
    """A picture's media type, or words for what binary content is."""


_SIGNATURES = {
    rb"(?:\xef\xbb\xbf)?\s*%PDF-\d": Format("pdf"),
    rb"PK\x03\x04|\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1|\{\\rtf1": Format("office"),
    rb"\x89PNG\r\n": Format("picture", "image/png"),
    rb"\xff\xd8\xff": Format("picture", "image/jpeg"),
    rb"GIF8[79]a": Format("picture", "image/gif"),
    rb"RIFF....WEBP": Format("picture", "image/webp"),
    rb"\0...ftypavi[fs]": Format("picture", "image/avif"),
    rb"\0...ftyp(?:hei[cx]|mif1)": Format("picture", "image/heic"),
    rb"II\*\0|MM\0\*": Format("picture", "image/tiff"),
    rb"BM....\0\0\0\0": Format("picture", "image/bmp"),
    rb"\0\0\x01\0[^\0]\0": Format("picture", "image/x-icon"),
    rb"\0...ftyp|\x1a\x45\xdf\xa3|OggS\0|ID3[\x02-\x04]|fLaC[\0\x80]|RIFF....(?:WAVE|AVI )": Format(
        "binary", "audio or video"
    ),
    rb"\x1f\x8b\x08|BZh\d1AY&SY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!\x1a|PK\x05\x06": Format(
        "binary", "a compressed archive"
    ),
    rb"\x7fELF|MZ[\x90P]\0|\0asm|\xcf\xfa\xed\xfe|\xca\xfe\xba\xbe": Format("binary", "a program"),
    rb"wOF[F2](?:\0|OTTO)|OTTO\0|\0\x01\0\0\0": Format("binary", "a font"),
}
_SIGNATURE = re.compile(b"|".join(b"(%s)" % pattern for pattern in _SIGNATURES), re.DOTALL)
_SIGNED_FORMATS = tuple(_SIGNATURES.values())

# Readers accept junk before a PDF's header. A text about PDF can quote the header, but not the binary line after it.
_LATE_PDF_HEADER = re.compile(rb"%PDF-\d\.\d\s+% ?[\x80-\xff]{4}")
_CONTROL_BYTES = bytes([*range(0x09), *range(0x0E, 0x1B), *range(0x1C, 0x20)])
_UTF_16_MARKS = (b"\xff\xfe", b"\xfe\xff")
_CHARSET = re.compile(r"""charset\s*=\s*["']?([\w.:-]+)""", re.IGNORECASE)

_FIRST_TAG = re.compile(r"(?:\s|<\?.*?\?>|<!--.*?-->)*+<(?:!doctype\s+)?([\w:.-]+)(?=[\s/>\[])", re.I | re.DOTALL)
_HTML_TAG = re.compile(
    r"</(?:a|b|i|p|em|strong|span|div|h[1-6]|li|td|pre|script|style)>|<(?:p|br|body|html|img|meta|div)[\s/>]", re.I
)
_JSON_START = re.compile(r'\s*(?:\[\s*)*+(?:\{\s*(?:"(?:[^"\\]|\\.)*+"\s*:|\})|(?<=\[)(?:"|-?[\d.]+\s*,|\]\s*$))')
_HTML_ROOTS = re.compile(
    "head|body|title|meta|link|base|script|style|noscript|main|article|section|header|nav|aside|form|div|span|center"
    "|h[1-6]|p|a|b|i|br|img|ul|ol|dl|table|pre|code|blockquote|figure|details|math|iframe|frameset"
)
FEED_ROOTS = {"rss", "feed", "rdf:rdf"}

_BY_SUBTYPE: dict[str, Kind] = {
    "html": "html",
    "xhtml+xml": "html",
    "markdown": "markdown",
    "csv": "csv",
    "comma-separated-values": "csv",
    "tab-separated-values": "csv",
    "json": "json",
    "ndjson": "json",
    "jsonl": "json",
    "xml": "xml",
}
_BY_SUFFIX: dict[str, Kind] = {
    "md": "markdown",
    "mdx": "markdown",
    "markdown": "markdown",
    "csv": "csv",
    "tsv": "csv",
    "json": "json",
    "jsonl": "json",
    "ndjson": "json",
    "xml": "xml",
}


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


def root_tag(text: str) -> str | None:
    """The name, in lower case, in the doctype or the first tag, if the text opens with one."""
    tag = _FIRST_TAG.match(text, 0, HEAD_BYTES)
    return tag[1].lower() if tag else None


def sniff(data: bytes | str, content_type: str | None, url: str | None = None) -> Format:
    if isinstance(data, str):
        return Format(_text_kind(data[:HEAD_BYTES], content_type, url))
    head = data[:HEAD_BYTES]
    if signed := _SIGNATURE.match(head):
        return _SIGNED_FORMATS[(signed.lastindex or 1) - 1]
    if _LATE_PDF_HEADER.search(head, 0, 1024):
        return Format("pdf")
    if head.startswith(_UTF_16_MARKS) or (charset(content_type) or "").startswith("utf-16"):
        head = head.lstrip(b"\xff\xfe").replace(b"\0", b"")  # leaves the ASCII, which is all that is looked at
    elif _is_binary(head) and not root_tag(head.decode("latin-1")):
        return Format("binary", "binary data")
    return Format(_text_kind(head.removeprefix(b"\xef\xbb\xbf").decode("latin-1"), content_type, url))


def _is_binary(head: bytes) -> bool:
    """Text may hold a stray control byte. Compressed or random data has one in ten."""
    return len(head) - len(head.translate(None, _CONTROL_BYTES)) > 2 + len(head) // 25


def _text_kind(head: str, content_type: str | None, url: str | None) -> Kind:
    head = head.removeprefix("\ufeff")
    subtype = media_type(content_type).partition("/")[2].removeprefix("x-")
    declared = _BY_SUBTYPE.get(subtype) or _BY_SUBTYPE.get(subtype.rpartition("+")[2])
    root = root_tag(head)
    named = declared or _BY_SUFFIX.get(suffix(url))
    if named == "markdown":
        return named
    if root == "html":
        return "html"
    if root in FEED_ROOTS:
        return "xml"
    if named == "csv":
        return named
    if _JSON_START.match(head):
        return "json"
    if named:
        return named
    if head.lstrip().startswith("<?xml"):
        return "xml"
    if subtype == "plain" or "script" in subtype:
        return "text"
    if root:
        return "html" if _HTML_ROOTS.fullmatch(root) or _HTML_TAG.search(head) else "xml"
    is_fragment = "</" in head and _HTML_TAG.search(head) and "\n\n" not in head and "`" not in head
    return "html" if is_fragment or head.lstrip().startswith("<!--") else "text"
