"""Paragraphs that open with a bullet, and those that Word exports for a list, become lists of one item each."""

from turbohtml import Element

from fetchwell.convert.html.draft import Draft
from fetchwell.convert.html.tree import make, text_nodes
from fetchwell.core.patterns import lazy_pattern

_BULLETS = "•·●▪\uf0b7"
_BULLET = lazy_pattern(rf"\s*[{_BULLETS}]\s*(?=\S)")
# Word draws bullets as letters of the Symbol and Wingdings fonts, and pads the marker with spaces.
_WORD_MARKER = lazy_pattern(
    rf"\s*(?:[{_BULLETS}o§ØüvqnÞ\uf000-\uf0ff–-]|(?P<number>\d{{1,4}})[.)]|(?P<label>\S{{1,8}}))(?:\s{{2,}}|\s(?<=[.)]\s))"
)
_WORD_CLASSES = ("MsoNormal", "MsoListParagraph", "MsoListParagraphCxSpFirst", "MsoListBullet", "MsoListNumber")
_WORD_ITEMS = "p:is([style*=mso-list],[class^=MsoList])"
_WORD_LEVEL = lazy_pattern(r"mso-list:\s*l\d+ level([1-9])")


def rebuild_typed_lists(draft: Draft) -> None:
    """Each list gets its level in a class, by which they are then joined and nested."""
    for item in draft.root.select(_WORD_ITEMS) if draft.classes.among(_WORD_CLASSES) else ():
        _rebuild_word_item(item)
    for paragraph in draft.root.select("p") if any(map(draft.texts.text.__contains__, _BULLETS)) else ():
        if bullet := _BULLET.match(text := paragraph.text):
            is_one_item = bullet[0].strip() not in text[bullet.end() :]
            if is_one_item and not paragraph.closest("li"):
                _make_item(paragraph, bullet.end())


def _rebuild_word_item(paragraph: Element) -> None:
    drawn = paragraph.select_one('[style*="mso-list"][style*=Ignore]')
    marker = _WORD_MARKER.match(f"{drawn.text}  " if drawn else paragraph.text)
    if marker is None or paragraph.closest("li"):
        return
    level = _WORD_LEVEL.search(paragraph.attr("style") or "")
    text = paragraph.text
    length = len(text) - len(text.lstrip()) + len(marker[0].strip())
    _make_item(paragraph, 0 if marker["label"] else length, int(level[1]) - 1 if level else 0, marker["number"])


def _make_item(paragraph: Element, marker_length: int, level: int = 0, number: str | None = None) -> None:
    for node in text_nodes(paragraph):
        if marker_length <= 0:
            break
        node.data, marker_length = node.data[marker_length:], marker_length - len(node.data)
    paragraph.tag = "li"
    if number:
        paragraph.attrs["value"] = number
    paragraph.wrap(make("ol" if number else "ul", **{"class": f"ql-indent-{level}"}))
