"""What is wanted of a page, and the Page that holds it."""

from collections.abc import Iterable
from dataclasses import replace

from fetchwell.convert.text.forgery import with_forgeries_labelled
from fetchwell.core.errors import InvalidRequest
from fetchwell.core.models import Page
from fetchwell.core.notices import Notice
from fetchwell.core.options import PartOptions, option_group
from fetchwell.excerpt.words import words

REPEATS = Notice("repeats", "What another of the pages also has is shown only there.")
SLOW_PATH = Notice(
    "slow_json_path",
    "The deadline passed while the path was followed.",
    "Use fewer filters, regular expressions or '..' in {json_path}, or raise {timeout_secs}.",
)


@option_group
class Part(PartOptions):
    """What is wanted of a page, by the options and by the URL's fragment."""

    fragment: str = ""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.query and not words(self.query):
            raise InvalidRequest("query must hold a word or a number. Punctuation is not searched.")
        if self.query and (self.outline or self.start_index):
            raise InvalidRequest("query cannot be combined with outline or start_index. For more, raise max_chars.")
        if self.json_path and self.section:
            raise InvalidRequest("json_path cannot be combined with section: JSON has no headings.")

    @property
    def names_a_section(self) -> bool:
        """A fragment often just comes with a link, so it never narrows a search or an outline."""
        return bool(self.section or (self.fragment and not (self.query or self.outline)))

    def is_all_of(self, page: Page) -> bool:
        fits = self.max_chars is None or len(page.markdown) <= self.max_chars
        return fits and not any(
            (self.start_index, self.outline, self.section, self.query, self.json_path, self.fragment)
        )


def part_of(page: Page, text: str, notices: Iterable[Notice], offsets: Iterable[int] = ()) -> Page:
    """`page` with only `text`, in which a cut or a label may have brought the page's words to the start of a line."""
    found = replace(
        page,
        markdown=text,
        notices=(*page.notices, *notices),
        anchors={},
        rest=(),
        offsets=tuple(offsets),
        total_chars=page.estimated_chars or len(page.markdown),
    )
    return with_forgeries_labelled(found)
