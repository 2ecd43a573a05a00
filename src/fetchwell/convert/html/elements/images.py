"""Each picture gives one real address. Placeholders, data URIs and tracking pixels give none."""

import re
from collections.abc import Iterator
from functools import lru_cache

from turbohtml import Element, Text

from fetchwell.convert.html.draft import Draft
from fetchwell.convert.html.elements.census import IMAGES
from fetchwell.convert.html.marks import NO_ADDRESS, NOSCRIPT_SOURCE
from fetchwell.convert.html.tree import neighbour, parent_of, replace, whole_number
from fetchwell.convert.text.addresses import absolute
from fetchwell.convert.text.alt_text import is_informative
from fetchwell.convert.text.characters import single_line
from fetchwell.core.options import Images
from fetchwell.core.patterns import lazy_pattern

_LAZY_SOURCE = lazy_pattern(
    r"data-(?:original|lazy|lazyload|url|echo|image|img|img-url|hi-res|full|delayed-url)|(?:data|nitro)-(?:[a-z-]*)src"
    r"|data-[a-z]+-lazy(?:load)?|lazy-src"
)
_PREVIEW = lazy_pattern(r"blur|thumb|placeholder|lqip|low|fallback|zoom|pin")
_PLACEHOLDER = lazy_pattern(
    r"(?:spacer|blank|none|pixel|transparent|trans|clear|1x1|1px|loading|spinner)[\d_x-]*\.(?:gif|png|svg)"
    r"|[\w-]{0,40}(?:placeholder|lazy-?load)[\w-]{0,20}\.(?:gif|png|svg|jpg)|(?:tr|pixel|beacon|collect)(?:\.php)?"
)
_CANDIDATE = lazy_pattern(r"[\s,]*+(\S*[^\s,])(?:,+|\s+([^,]*)|$)")
_SIZED = lazy_pattern(r" \d[\d.]{0,8}[wx]\s*(?:,|$)")
_ONE_PIXEL = lazy_pattern(r"(?<![\w-])(?:width|height)\s*:\s*[01]px", re.IGNORECASE)
_EMOJI = lazy_pattern(r"emoji|smil(?:ey|ie)|emoticon")
LONGEST_CELL_LABEL = 24
_TEMPLATE_WIDTH = "1080"
_MOST_SEARCHES = 200


def normalise_images(draft: Draft) -> None:
    if not draft.tags.isdisjoint(IMAGES):
        make_images_plain(draft.root, draft.metadata.base, draft.style.images)


def make_images_plain(root: Element, base: str | None, labels: Images) -> None:
    previous: tuple[Element, str] | None = None
    for image in list(root.iter_elements(IMAGES)):
        if image.tag != "img":
            image.clear()
            image.tag = "img"
        elif image.parent is None:
            continue  # it was the fallback in one of those
        alt = single_line(image.attr("alt") or "")
        if alt and len(alt) <= 32 and (_EMOJI.search(image.attr("class") or "") or _is_drawn_emoji(image, alt)):
            replace(image, alt)
            continue
        if labels != "alt" and alt:
            label_lone_icon(image, alt)
        address = _address(image, base) if labels != "none" else None
        if address is None or (previous and previous[1] == address and _is_same_picture_again(previous[0], image)):
            image.extract()
            continue
        attributes = image.attrs
        attributes.clear()
        attributes["src"], attributes["alt"] = address, alt
        previous = image, address


def _is_drawn_emoji(image: Element, alt: str) -> bool:
    return not alt.isascii() and not any(map(str.isalnum, alt)) and "emoji" in (image.attr("src") or "")


def number_images(draft: Draft) -> None:
    for number, image in enumerate(() if draft.tags.isdisjoint(IMAGES) else draft.root.select("img"), 1):
        image.attrs["alt"] = f"image{number}"


def keep_alt_text(draft: Draft) -> None:
    """A picture stays, without its address, if its alt text says what the page's own words do not."""
    images = draft.root.select("img")
    text = single_line(draft.root.text).casefold() if images else ""
    said: set[str] = set()
    for image in images:
        alt = image.attr("alt") or ""
        words = alt.casefold()
        is_new = words not in said and (len(said) > _MOST_SEARCHES or words not in text)
        said.add(words)
        if is_new and is_informative(alt):
            image.attrs["src"] = NO_ADDRESS
        else:
            image.extract()


def name_icons_in_cells(draft: Draft) -> None:
    for title in draft.document.select("td svg:not([aria-label]) > title"):
        if icon := parent_of(title):
            icon.attrs["aria-label"] = title.text


def label_lone_icon(icon: Element, label: str) -> None:
    """A tick or a cross is all that a cell of a comparison table says, so its label must be text."""
    cell = icon.closest("td") if 0 < len(label) <= LONGEST_CELL_LABEL else None
    if cell is not None and len(cell.find_all(limit=9)) < 9 and cell.text.strip() == icon.text.strip():
        icon.insert_after(Text(f" {label}"))


def _address(image: Element, base: str | None) -> str | None:
    for candidate in _candidates(image):
        if " " in candidate and _SIZED.search(candidate):
            candidate = _largest(candidate)  # a list of sizes where one address belongs
        if candidate and not _is_placeholder(candidate) and (address := absolute(candidate, base)):
            return address if address != base else None
    return None


def _candidates(image: Element) -> Iterator[str]:
    lazy = list(filter(_names_lazy_source, image.attrs))
    lazy_set = image.attr("data-srcset") or image.attr("data-lazy-srcset") or ""
    if not lazy_set and lazy in ([], [NOSCRIPT_SOURCE]) and _is_tracker(image):
        return
    for name in sorted(lazy, key=lambda name: not name.endswith("src")) if lazy else ():
        value = (image.attr(name) or "").strip().replace("{width}", _TEMPLATE_WIDTH)
        if ("." in value or "/" in value) and "{" not in value and (name.endswith("src") or _is_lazy(image, value)):
            yield value
    if lazy_set:
        yield _largest(lazy_set)
    yield (image.attr("src") or "").strip()
    yield (image.attr("file") or image.attr("original") or "").strip()
    yield _largest(image.attr("srcset") or "")
    picture = image.closest("picture")
    for source in picture.find_all("source", limit=16) if picture else ():
        yield _largest(source.attr("data-srcset") or source.attr("srcset") or "")


@lru_cache(maxsize=256)
def _names_lazy_source(attribute: str) -> bool:
    return bool(_LAZY_SOURCE.fullmatch(attribute)) and not _PREVIEW.search(attribute)


def _is_lazy(image: Element, value: str) -> bool:
    """`data-url` and its like may name a page or a larger version instead."""
    source = image.attr("src") or "data:"
    is_picture = re.search(r"\.(?:jpe?g|png|webp|gif|avif|svg)\b", value, re.IGNORECASE)
    return bool(is_picture or source.startswith("data:") or _is_placeholder(source))


def _is_placeholder(address: str) -> bool:
    folder, _, name = address[:2000].partition("?")[0].lower().rpartition("/")
    return _PLACEHOLDER.fullmatch(name or folder[-8:].rpartition("/")[2]) is not None


def _is_tracker(image: Element) -> bool:
    if image.attr("srcset"):
        return False
    width, height, style = image.attr("width"), image.attr("height"), image.attr("style")
    sizes = (whole_number(width), whole_number(height)) if width or height else ()
    return 1 in sizes or sizes == (0, 0) or (style is not None and _ONE_PIXEL.search(style) is not None)


def _largest(srcset: str) -> str:
    """Addresses may hold commas, so the list is split by the standard's rules."""
    candidates = [found for found in _CANDIDATE.findall(srcset) if not found[0].startswith("data:")]
    return str(max(candidates, key=lambda found: _size(found[1]))[0]) if candidates else ""


def _size(descriptor: str) -> float:
    number = re.match(r"\d{1,9}(?:\.\d{1,9})?", descriptor)
    return float(number[0]) if number else 1


def _is_same_picture_again(first: Element, second: Element) -> bool:
    """The same picture twice with nothing between, for two themes, two screen sizes or a visitor without scripts."""
    one, other = parent_of(first), parent_of(second)
    for _ in range(3):
        if one is None or other is None or one.tag in ("td", "th", "li"):
            break
        if one == other:
            return neighbour(first.next_siblings) == second and not first.text.strip()
        first, second, one, other = one, other, parent_of(one), parent_of(other)
    return False
