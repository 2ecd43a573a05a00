"""The plain values that pass between the engine and its callers."""

from dataclasses import dataclass, field
from typing import Literal

Images = Literal["numbered", "alt", "none"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Style:
    """How content is turned into Markdown."""

    selector: str | None = None
    """Convert only the elements that match this CSS selector."""
    full_page: bool = False
    """Convert the whole page, not just its main content."""
    links: bool = True
    """False keeps the text of links and drops their addresses."""
    images: Images = "numbered"
    """`![image1](url)`, `![alt text](url)`, or no images."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Source:
    """Content to convert, with what is known about where it came from."""

    data: bytes | str
    url: str | None = None
    content_type: str | None = None
    """The whole Content-Type header, parameters included."""
    truncated: bool = False
    """The download stopped at its cap, so `data` is only the start."""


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
    rendered: bool = False
    """A browser ran the page's scripts first."""
    notices: tuple[str, ...] = ()
    """Our remarks on what is missing from `markdown`. They never quote the page."""
    anchors: dict[str, int] = field(default_factory=dict, repr=False)
    """For each URL fragment that names a section, the offset in `markdown` of the line that starts it."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Response:
    """The answer to a raw request. Exactly one of `body_text` and `body_base64` is set."""

    status: int
    final_url: str
    headers: dict[str, str]
    content_type: str | None
    truncated: bool
    bytes_read: int
    body_text: str | None
    body_base64: str | None
