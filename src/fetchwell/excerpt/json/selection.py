"""A JSON page, or what a path selects of it, as values and as a shape."""

import json
from collections.abc import Iterator

from fetchwell.convert.text.markup import fenced
from fetchwell.core.errors import InvalidRequest
from fetchwell.core.limits import MAX_TEXT_BYTES
from fetchwell.core.models import Page
from fetchwell.core.notices import Notice
from fetchwell.excerpt.json.paths import select_nodes, too_much
from fetchwell.excerpt.json.shape import shape
from fetchwell.excerpt.json.values import Node, Parsed, path_of, written
from fetchwell.excerpt.part import part_of

_SHAPE_CHARS = 8000
_MAX_SELECTED_CHARS = 2 * MAX_TEXT_BYTES

_LINES = Notice("json_lines", "This is JSON Lines, read as one array.")
_CUT = Notice("json_cut", "The JSON is cut short. Only what is whole before the cut is used, so lengths are too low.")
_REPEATS = Notice("json_repeated_keys", "An object has a key twice. Only the last value of each is used.")
_SHAPE = Notice("shape", "This is the shape of the JSON.", "Pass one of its paths as {json_path}.")
_MORE_SHAPE = Notice(
    "more_shape", "The innermost paths are left out.", "For those under a path, pass it as {json_path} with {outline}."
)


class JsonSelection:
    """It raises InvalidRequest if the text is not JSON, and RecursionError if that is nested too deeply."""

    def __init__(self, text: str, path: str | None, *, may_be_cut: bool) -> None:
        try:
            parsed = Parsed(text, may_be_cut=may_be_cut)
        except json.JSONDecodeError as error:
            fact = f"The page is not valid JSON, at line {error.lineno}, column {error.colno}: {error.msg}."
            raise InvalidRequest(Notice("not_json", fact, "Read it without {json_path}.")) from None
        remarks = ((_LINES, parsed.is_lines), (_CUT, parsed.is_cut), (_REPEATS, parsed.repeats_keys))
        self.notices = [notice for notice, applies in remarks if applies]
        self.nodes, self.is_single = [Node((), parsed.value)], True
        if path:
            self.nodes, self.is_single = select_nodes(path, parsed.value)
        self._path = path_of(self.nodes[0].location) if self.is_single or not path else path

    def values(self, page: Page) -> Page:
        """The one value, or an array of the matches. Each member has a line, so that parts end between them."""
        value = self.nodes[0].value if self.is_single else [node.value for node in self.nodes]
        if isinstance(value, list) and value:
            text = "[\n" + ",\n".join(_bounded(map(written, value))) + "\n]"
        elif isinstance(value, dict) and value:
            text = "{\n" + ",\n".join(f"{written(key)}: {written(item)}" for key, item in value.items()) + "\n}"
        else:
            text = written(value)
        count = f"an array of the {len(self.nodes)} matches" if len(self.nodes) > 1 else "an array of the one match"
        fact = f"This is {'the value' if self.is_single else count} of the path."
        return part_of(page, fenced(text, "json"), [*self.notices, Notice("json_path", fact)])

    def outline(self, page: Page, max_chars: int | None) -> Page:
        values = [node.value for node in self.nodes]
        room = max_chars or _SHAPE_CHARS
        lines, is_whole = shape(self._path, values, room)
        while lines and len(fenced("\n".join(lines))) > room:
            lines, is_whole = lines[:-1], False
        notices = [*self.notices, _SHAPE] if is_whole else [*self.notices, _SHAPE, _MORE_SHAPE]
        return part_of(page, fenced("\n".join(lines)), notices)


def _bounded(texts: Iterator[str]) -> Iterator[str]:
    """Matches may lie within each other, so they can add up to far more than the page."""
    room = _MAX_SELECTED_CHARS
    for text in texts:
        if (room := room - len(text)) < 0:
            raise too_much(f"{_MAX_SELECTED_CHARS} characters")
        yield text
