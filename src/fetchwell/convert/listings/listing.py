"""What one file says of a site's pages."""

from dataclasses import dataclass, field


@dataclass(slots=True)
class LinkList:
    links: list[tuple[str, str]] = field(default_factory=list)
    """Each page's URL, and its title or ""."""
    descriptions: dict[str, str] = field(default_factory=dict)
    """What else it says of a page, by its URL."""
    lists: list[str] = field(default_factory=list)
    """The URLs of further sitemaps and feeds."""
    moved_to: str | None = None
    is_cut: bool = False
    is_sitemap: bool = False
