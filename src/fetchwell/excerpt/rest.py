"""The regions that extraction left out, as one text. An extractor errs, so a query or a section looks there too."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from fetchwell.core.models import Page
from fetchwell.core.notices import Notice
from fetchwell.core.regions import LEFT_OUT, Region
from fetchwell.excerpt.document import Document
from fetchwell.excerpt.part import Part
from fetchwell.excerpt.sections import Sections

# An empty heading ends the sections of the region before it, and no passage crosses a heading.
_PARTING = "# \n"
_FROM_REST = Notice(
    "left_out_section",
    "This section is outside the main content, and its offsets count from the start of its region.",
    "Pass them only with the same {section} or #fragment.",
)


class Rest:
    def __init__(self, regions: Sequence[Region]) -> None:
        self._regions = regions
        texts = [f"{_PARTING}{region.markdown}\n\n" for region in regions]
        self._ends = list(accumulate(map(len, texts)))
        self.text = "".join(texts)

    def label_at(self, offset: int) -> str:
        """No `start_index` leads there, but the region's selector does."""
        return f"left out, selector {self._regions[bisect_right(self._ends, offset)].selector}"

    def page_with(self, page: Page, part: Part) -> Page | None:
        """`page` with only the region that has the section or the fragment, if one does."""
        for region in self._regions:
            if _has_section(region, part):
                found = replace(page, markdown=region.markdown, anchors=region.anchors, rest=())
                return without_left_out(replace(found, notices=(*page.notices, _FROM_REST)))
        return None


def without_left_out(page: Page) -> Page:
    """For a reply that has looked at those regions already."""
    return replace(page, left_out=(), notices=tuple(each for each in page.notices if each.code != LEFT_OUT.code))


def _has_section(region: Region, part: Part) -> bool:
    """It takes a subheading with text under it, or #top and the page's own title would give a banner for the page."""
    document = Document(region.markdown)
    span = Sections(document).find(part, region.anchors)
    if not span or not (heading := document.heading_over(span[0])):
        return False
    return heading.start == span[0] and heading.level > 1 and bool(region.markdown[heading.body : span[1]].strip())
