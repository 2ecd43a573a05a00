"""A page on its way through the passes."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Callable

    from turbohtml import Element, Node

    from fetchwell.convert.html.content.omissions import Omission
    from fetchwell.convert.html.css.cascade import Cascade
    from fetchwell.convert.html.css.sheet import Sources
    from fetchwell.convert.html.elements.footnotes import Footnotes
    from fetchwell.convert.html.elements.headings import PageHeading
    from fetchwell.convert.html.elements.roles import Roles
    from fetchwell.convert.html.obstacles.own_text import OwnText
    from fetchwell.convert.html.parsing import ParsedPage
    from fetchwell.convert.html.tree import Classes, TextSearch
    from fetchwell.convert.html.visibility.styles import Concealment
    from fetchwell.core.models import Content
    from fetchwell.core.notices import Notice
    from fetchwell.core.options import Style
    from fetchwell.core.regions import Region


class Draft:
    """The tree, and what passes have learnt of it. A pass that runs before the one it relies on finds no attribute."""

    style_sources: Sources
    scripts: list[Element]
    inline_code: list[Node]
    """The text in them, which outlives their emptying. It is much of a page, and is seldom read."""
    text_areas: list[Element]
    roles: Roles
    classes: Classes
    cascade: Cascade
    concealment: Concealment
    own_text: OwnText | None
    """Only for a page with so little text that it may be an obstacle."""
    dialogs: list[Element]
    """Those that seem to hold the content."""
    visible_text: str
    """Of the whole page, before selection."""
    heading: PageHeading
    standfirst: str
    inline_notes: Footnotes
    footnotes: Footnotes
    root: Element
    """The content, on which all passes after its selection work."""
    tags: set[str]
    """Those in it that `census` counts."""
    title: str
    texts: TextSearch
    sections: list[list[str]]
    """The fragments that name each marked heading."""
    markdown: str
    anchors: dict[str, int]

    def __init__(
        self,
        page: ParsedPage,
        style: Style,
        content: Callable[[], Element] | None = None,
        *,
        watch: Callable[[Element], None] | None = None,
        may_be_obstacle: bool = True,
    ) -> None:
        self.source, self.document, self.metadata = page.source, page.document, page.metadata
        self.style, self.content, self.watch = style, content, watch
        is_embedded = page.source.depth and style.full_page  # a mail that says "sign in" is no wall
        self.may_be_obstacle = may_be_obstacle and content is None and not is_embedded
        self.wants_main_content = content is None and style.selector is None and not style.full_page
        self.emptied: list[Element] = []
        """What no visitor reads, kept in its place until style rules have been matched."""
        self.boilerplate: list[Element] = []
        """The menus and footers, which keep their places until selection. Most have been emptied."""
        self.left_out: tuple[Region, ...] = ()
        self.rest: tuple[Omission, ...] = ()
        self.kept_content: Content | None = None
        self.frames: list[str] = []
        """On a page with little text, the addresses of the frames that hold content, the main one first."""
        self.is_only_frames = False
        self.has_tabs = False
        self.consent_panels: list[Element] = []
        self.next_url: str | None = None
        self.notices: list[Notice] = []
