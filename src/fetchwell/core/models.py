"""The plain values that pass between the engine and its callers."""

import codecs
import math
import re
import sys
from binascii import b2a_base64
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, fields
from functools import cached_property
from typing import Any, NamedTuple

from fetchwell.core.notices import Notice, Spelling, as_argument
from fetchwell.core.patterns import lazy_pattern
from fetchwell.core.regions import Region, regions_line

_TEXT_LIKE = lazy_pattern(
    r"\s*(?:text/[^;]*|[^;]*[/+](?:x-)?(?:(?:nd)?jsonl?|xml|ya?ml|toml|(?:java|ecma)script|www-form-urlencoded))\s*(?:[;,]|$)",
    re.IGNORECASE,
)


def media_type(content_type: str | None) -> str:
    """A Content-Type without its parameters. If the header was sent twice, the first."""
    return (content_type or "").partition(";")[0].partition(",")[0].strip().lower()


@dataclass(frozen=True, slots=True, kw_only=True)
class Need:
    """How much of a long document a call needs, and can wait for. A converter may give more."""

    chars: int | None = None
    """Only this much of its start."""
    page: int | None = None
    """Only the page that the URL's fragment names."""
    deadline: float = math.inf
    """When to stop reading pages, by the `time.monotonic` of the process that converts."""
    shares: tuple[bytes, ...] = ()
    """Its pages, which other processes have read."""
    section: str | None = None
    fragment: str = ""
    """If the main content has the section that these name, `Page.rest` is not needed."""

    def is_met_by(self, page: "Page") -> bool:
        """Whether what was converted for another call will do."""
        if not page.progress:
            return True
        is_enough = not page.estimated_chars or (self.chars is not None and self.chars <= len(page.markdown))
        return is_enough and page.progress.page == self.page


class Progress(NamedTuple):
    """How far a long document was converted. With one checksum and page, each is a start of the same text."""

    checksum: int
    page: int | None
    """The `Need.page` that it was converted for."""
    estimated_chars: int | None
    """The likely length of the whole, if conversion stopped because the call needed no more."""
    is_late: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Source:
    """Content to convert, with what is known about where it came from."""

    data: bytes | str
    url: str | None = None
    content_type: str | None = None
    """The whole Content-Type header, parameters included."""
    truncated: bool = False
    """The download stopped at its cap, so `data` is only the start."""
    asked_url: str | None = None
    """The address that was asked for, which a redirect may have led away from."""
    is_settled: bool = False
    """A browser ran its scripts, which are no longer in it, and had nothing to remark."""
    fragment: str = ""
    """The URL's fragment, if it chooses what a site reader gives."""
    fetched: "dict[str, Source | None] | None" = None
    """What a converter asked for, by address, with None for a failure. None itself if there is no network."""
    need: Need = field(default_factory=Need)
    depth: int = 0
    """How many other files it lies inside."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Content:
    """The part of an HTML page that its Markdown was written from."""

    html: str
    """Without scripts, styles or hidden text, and with absolute addresses."""
    links: tuple[str, ...]
    """Where it leads, in order and without repeats."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Page:
    """A page or document as Markdown."""

    url: str | None
    title: str
    markdown: str
    truncated: bool = False
    description: str | None = None
    author: str | None = None
    date: str | None = None
    language: str | None = None
    site_name: str | None = None
    canonical_url: str | None = None
    status: int | None = None
    """The site's HTTP status, if the page was downloaded."""
    rendered: bool = False
    """A browser ran the page's scripts first."""
    notices: tuple[Notice, ...] = ()
    """Our remarks on what is missing from `markdown`. They never quote the page."""
    left_out: tuple[Region, ...] = ()
    """Up to three regions that may be content and are not in `markdown`, the likeliest first."""
    next_url: str | None = None
    """The next page of an article, a thread or a list."""
    facts: dict[str, Any] = field(default_factory=dict)
    """What the page states as data, ready for JSON: a price, ingredients, a date."""
    total_chars: int | None = None
    """The length of the whole page, if `markdown` is only a part of it. Of a long PDF, it may be an estimate."""
    remaining_chars: int = 0
    """How much of the page, or of the section that was asked for, comes after this part."""
    next_start_index: int | None = None
    """The `start_index` of the next part, if there is one."""
    anchors: dict[str, int] = field(default_factory=dict, repr=False)
    """For each URL fragment that names a section, the offset in `markdown` of the line that starts it."""
    html: str | None = field(default=None, repr=False)
    """The source of an HTML page, if `keep_html` asked for it."""
    content: Content | None = field(default=None, repr=False)
    """Of an HTML page, if `keep_content` asked for it."""
    source_bytes: int = field(default=0, repr=False)
    """The size of what `read` converted: the download, or the page that a browser made of it."""
    rest: tuple[Region, ...] = field(default=(), repr=False)
    """What was not taken for the main content, if `keep_rest` asked for it."""
    offsets: tuple[int, ...] = field(default=(), repr=False)
    """Each `start_index` that this part offers."""
    progress: Progress | None = field(default=None, repr=False)

    @property
    def estimated_chars(self) -> int | None:
        """The likely length of a long document, of which only the start was converted."""
        return self.progress.estimated_chars if self.progress else None

    @property
    def is_late(self) -> bool:
        """Its conversion stopped at the deadline, so another may get further."""
        return bool(self.progress and self.progress.is_late)

    @property
    def weight(self) -> int:
        """Roughly its size in memory, in bytes."""
        content = 2 * sys.getsizeof(self.content.html) if self.content else 0  # its links are a part of it
        rest = sum(sys.getsizeof(region.markdown) + 150 * len(region.anchors) + 512 for region in self.rest)
        texts = sys.getsizeof(self.markdown) + sys.getsizeof(self.html)
        return texts + content + rest + 150 * len(self.anchors) + 2048

    def remarks(self, spell: Spelling = as_argument) -> list[str]:
        """The notices, worded for a door that shows text, and a line for the regions that were left out."""
        return [*(notice.worded(spell) for notice in self.notices), *regions_line(self.left_out, spell)]

    def to_dict(self, spell: Spelling = as_argument) -> dict[str, Any]:
        """What a reader needs of the page, ready for JSON."""
        shown = {item.name: getattr(self, item.name) for item in fields(self) if item.repr}
        return shown | _told(self.notices, spell) | {"left_out": tuple(region.to_dict() for region in self.left_out)}


@dataclass(frozen=True, kw_only=True)
class Response:
    """The answer to a raw request. Exactly one of `body_text` and `body_base64` is set."""

    status: int
    final_url: str
    headers: dict[str, str]
    """Names are lower case. Repeated headers are joined by commas, and Set-Cookie by newlines."""
    content_type: str | None
    truncated: bool
    body: bytes = field(repr=False)
    """After decompression."""
    redacted: bool = False
    """One of the operator's secrets was blanked in the body, which may have damaged a binary file."""

    @property
    def bytes_read(self) -> int:
        return len(self.body)

    @cached_property
    def body_text(self) -> str | None:
        """The body, if its type is text-like and it is valid UTF-8."""
        if not _TEXT_LIKE.match(self.content_type or ""):
            return None
        try:
            return codecs.utf_8_decode(self.body, "strict", not self.truncated)[0]  # our cut may split a character
        except UnicodeDecodeError:
            return None

    @cached_property
    def body_base64(self) -> str | None:
        return b2a_base64(self.body, newline=False).decode() if self.body_text is None else None

    def to_dict(self) -> dict[str, Any]:
        names = "status final_url headers content_type truncated bytes_read body_text body_base64"
        return {name: getattr(self, name) for name in names.split()} | ({"redacted": True} if self.redacted else {})


@dataclass(frozen=True, slots=True, kw_only=True)
class Saved:
    """A file that was downloaded whole."""

    path: str
    size: int
    content_type: str | None
    sha256: str
    url: str
    """After redirects."""
    redacted: bool = False
    """One of the operator's secrets was blanked in it, which may have damaged a binary file."""

    def to_dict(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if name != "redacted" or value}


class Link(NamedTuple):
    url: str
    title: str
    """The site's own words, or "" if it gave none."""


class SiteMap(list[Link]):
    """A site's pages, the likeliest first."""

    def __init__(self, links: Iterable[Link], *, total: int, notices: tuple[Notice, ...]) -> None:
        super().__init__(links)
        self.total = total
        """How many were found, of which these are the first."""
        self.notices = notices

    def to_dict(self, spell: Spelling = as_argument) -> dict[str, Any]:
        links = [link._asdict() for link in self]
        return {"total": self.total, **_told(self.notices, spell), "links": links}


def _told(notices: tuple[Notice, ...], spell: Spelling) -> dict[str, tuple[str, ...]]:
    return {
        "notices": tuple(notice.worded(spell) for notice in notices),
        "notice_codes": tuple(notice.code for notice in notices),
    }
