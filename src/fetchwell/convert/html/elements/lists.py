"""Lists keep their nesting and their numbers. Terms stay with their definitions."""

from collections import defaultdict

from turbohtml import Element, Text

from fetchwell.convert.html.draft import Draft
from fetchwell.convert.html.tree import (
    BLOCKS,
    child_elements,
    is_blank,
    make,
    neighbour,
    parent_of,
    whole_number,
)
from fetchwell.core.patterns import lazy_pattern

_CONTAINERS = "ul,ol,blockquote"
_PARTS = ("ul", "ol", "blockquote", "dt", "summary")
_LEVELLED = ":is(ol,ul):is([class*=lst-kix_],[class^=ql-indent-],:is(.bulleted-list,.numbered-list)[id])"
_DRAFT_LEVEL = "public-DraftStyleDefault-depth1"
_DEEPEST = 16
_LETTERING = lazy_pattern(r"list-style(?:-type)?:\s*(lower|upper)-(alpha|latin|roman)")
_LEVEL = lazy_pattern(r"(?:ql-indent-|lst-kix_\w+-|DraftStyleDefault-depth)(\d)\b")
_ROMAN = ((100, "c"), (90, "xc"), (50, "l"), (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i"))


def item_numbers(listing: Element) -> list[tuple[Element, int]]:
    items = [child for child in child_elements(listing) if child.tag == "li"]
    step = -1 if listing.attr("reversed") is not None else 1
    number = whole_number(listing.attr("start"))
    number = number if number is not None else len(items) if step < 0 else 1
    numbered = []
    for item in items:
        own = whole_number(item.attr("value"))
        number = number if own is None else own
        numbered.append((item, number))
        number += step
    return numbered


def normalise_lists(draft: Draft) -> None:
    root = draft.root
    if draft.classes.among(("ql-indent-1", "ql-ui", _DRAFT_LEVEL)):
        for listing in root.select(f":is(ol,ul):has(> li:is([data-list],.ql-indent-1,.{_DRAFT_LEVEL}))"):
            _split_by_level(listing)
    found: dict[str, list[Element]] = defaultdict(list)
    for element in root.iter_elements(_PARTS):
        found[element.tag].append(element)
    lists = found["ul"] + found["ol"]
    if any(listing.attr("class") and listing.matches(_LEVELLED) for listing in lists):
        _nest_by_level(root.select(_LEVELLED))
    if 2 * (len(lists) + len(found["blockquote"])) > _DEEPEST:
        _limit_nesting(root)
    for listing in found["ol"]:
        if listing.tag == "ol" and listing.parent is not None:
            _keep_numbers(listing)
    for item in reversed(root.select("ul > li")) if lists else ():
        if is_blank(item):
            item.extract()
    for term in (*found["summary"], *found["dt"]):
        if term.has_class("sig") or term.select_one(".descname"):
            term.set_text(" ".join(term.remove(".headerlink,.viewcode-link").text.split()))
            term.wrap_children(make("code"))
        elif not term.select_one(f"{BLOCKS},b,strong"):
            term.wrap_children(make("strong"))


def _level(element: Element) -> int:
    found = _LEVEL.search(element.attr("class") or "")
    return int(found[1]) if found else 0


def _split_by_level(listing: Element) -> None:
    """Quill and Draft.js write one flat list, and give each item its level and its kind of marker."""
    run: Element | None = None
    for item in child_elements(listing):
        tag = listing.tag if item.attr("data-list") in (None, "ordered") else "ul"
        if run is None or (run.tag, _level(run)) != (tag, _level(item)):
            listing.insert_before(run := Element(tag, {"class": f"ql-indent-{_level(item)}"}))
        run.append(item)
    listing.extract()


def _nest_by_level(listings: list[Element]) -> None:
    """Editors write a nested list as lists that follow one another, each with its level in a class."""
    follows = [neighbour(listing.previous_siblings) for listing in listings]
    last_items = {listing: item for listing in listings for item in child_elements(listing)}
    open_lists: list[Element] = []
    for index, listing in enumerate(listings):
        if not index or follows[index] != listings[index - 1]:
            open_lists = []
        while open_lists and _level(open_lists[-1]) > _level(listing):
            open_lists.pop()
        if open_lists and _level(open_lists[-1]) == _level(listing):
            if open_lists[-1].tag == listing.tag:
                for item in child_elements(listing):
                    open_lists[-1].append(item)
                    last_items[open_lists[-1]] = item
                listing.extract()
                continue
            open_lists.pop()
        if open_lists and (holder := last_items.get(open_lists[-1])) is not None:
            holder.append(listing)
        open_lists.append(listing)


def _limit_nesting(root: Element) -> None:
    """Markdown parsers limit nesting, and past that the writer falls back on HTML. A list and its item count as two."""
    depths: dict[object, int] = {}
    for container in root.select(_CONTAINERS):
        parent = parent_of(container)
        if parent is None or container.tag == "div":
            continue
        depths[container] = depths.get(parent.closest(_CONTAINERS), 0) + (1 if container.tag == "blockquote" else 2)
        if depths[container] > _DEEPEST:
            for element in (container, *container.select(f"{_CONTAINERS},li")):
                element.tag = "div"


def _keep_numbers(listing: Element) -> None:
    """A Markdown list counts up by one, so a list that jumps or counts down becomes several."""
    numbered = item_numbers(listing)
    kind = listing.attr("type") or "1"
    if lettering := _LETTERING.search(listing.attr("style") or ""):
        kind = "i" if lettering[2] == "roman" else "a"
        kind = kind.upper() if lettering[1] == "upper" else kind
    listing.attrs.clear()
    if kind in ("a", "A", "i", "I"):
        listing.tag = "ul"
        for item, number in numbered:
            first = item.select_one("p")
            opens_with_paragraph = first is not None and neighbour(iter(item.children)) == first
            (first if first and opens_with_paragraph else item).insert(0, Text(f"{_label(number, kind)}. "))
        return
    numbers = dict(numbered)
    current, expected = listing, None
    for node in list(listing.children):
        if isinstance(node, Element) and node in numbers:
            node.attrs.pop("value", None)
            if is_blank(node):
                node.extract()
                continue
            if expected is not None and numbers[node] != expected:
                current.insert_after(current := make("ol"))
            if numbers[node] != expected:
                current.attrs["start"] = str(max(numbers[node], 0))
            expected = numbers[node] + 1
        if current != listing:
            current.append(node)


def _label(number: int, kind: str) -> str:
    label = str(number)
    if kind in "aA" and 0 < number <= 26:
        label = chr(ord("a") + number - 1)
    elif kind in "iI" and 0 < number < 400:
        label = ""
        for value, letters in _ROMAN:
            count, number = divmod(number, value)
            label += letters * count
    return label.upper() if kind.isupper() else label
