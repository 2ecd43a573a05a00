"""The parts of a page that were not taken for its content, and how every door names them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from fetchwell.core.errors import quoted
from fetchwell.core.notices import Notice, Spelling, as_argument

LEFT_OUT = Notice("left_out", "Some text that may be content was left out.", "Pass its {selector}, or {full_page}.")
_NO_BRACKETS = str.maketrans("[]", "()")  # a door may put the line between brackets


@dataclass(frozen=True, slots=True)
class Region:
    """A part of a page that is not in its Markdown."""

    label: str
    """Its heading or first words. This is the page's own, untrusted text."""
    chars: int
    """About how long its text is."""
    selector: str
    """Returns it, when passed as `selector`."""
    markdown: str = field(default="", repr=False)
    """Only in `Page.rest`, as are `anchors`."""
    anchors: dict[str, int] = field(default_factory=dict, repr=False, hash=False)

    def to_dict(self) -> dict[str, Any]:
        return {"label": self.label, "chars": self.chars, "selector": self.selector}


def regions_line(regions: Iterable[Region], spell: Spelling = as_argument) -> list[str]:
    """One line or none. It is no part of the `left_out` notice, which may not quote the page."""
    named = "; ".join(
        " ".join(filter(None, (quoted(region.label), f"({region.chars} chars)", spell("selector", region.selector))))
        for region in regions
    )
    return [f"Left out (quotes are the page's text): {named}".translate(_NO_BRACKETS)] if named else []
