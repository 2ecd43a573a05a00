"""Names, dates and numbers out of markup, in the one form that the shapes write."""

from datetime import UTC, datetime, timedelta

from turbohtml import Element

from fetchwell.convert.html.tree import in_page, parent_of
from fetchwell.convert.text.characters import single_line
from fetchwell.core.patterns import lazy_pattern

Label = str | Element | None
"""A short text. An element is read only once hidden text has left the page, so prefer it to its `.text`."""

_LONGEST_LABEL = 400
_ISO_DAY = lazy_pattern(r"\d{4}-\d\d-\d\d")
_NUMBER = lazy_pattern(r"[-−]?\d[\d,.]{0,14}[kKmM]?")
_DATE_ATTRIBUTES = ("datetime", "content", "title")


def line(label: Label, longest: int = _LONGEST_LABEL) -> str:
    if isinstance(label, Element):
        label = label.text if in_page(label) else ""
    text = single_line(label or "")
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def attribute(element: Element | None, name: str) -> str:
    return (element.attr(name) or "") if element else ""


def day(moment: Label) -> Label:
    """`2024-05-17` if the text or the element's attributes state the day so, and otherwise the date as it is shown."""
    if isinstance(moment, Element):
        stated = " ".join((*(attribute(moment, name) for name in _DATE_ATTRIBUTES), moment.text))
    else:
        stated = moment or ""
    return found[0] if (found := _ISO_DAY.search(stated)) else moment


def depths(posts: list[Element], nest: str) -> list[int]:
    """For each post, how many elements that match `nest` hold it, beyond those that hold the first."""
    levels: dict[Element | None, int] = {None: 0}

    def level(element: Element | None) -> int:
        unknown = []
        while (element := element.closest(nest) if element else None) not in levels:
            unknown.append(element)
            element = parent_of(element) if element else None
        known = levels[element]
        levels.update((holder, known + step) for step, holder in enumerate(reversed(unknown), 1))
        return known + len(unknown)

    found = [level(post) for post in posts]
    return [max(depth - found[0], 0) for depth in found]


def unix_day(seconds: object, hours_east: int = 0) -> str | None:
    try:
        moment = datetime.fromtimestamp(int(str(seconds)), UTC) + timedelta(hours=hours_east)
    except (ValueError, OverflowError, OSError):
        return None
    return moment.date().isoformat()


def number(label: Label) -> str | None:
    """The first number in it, as it is shown: `-3`, `1,204` or `32k`."""
    text = (label.attr("content") or label.text) if isinstance(label, Element) else label
    return found[0].rstrip(",.") if (found := _NUMBER.search(text or "")) else None
