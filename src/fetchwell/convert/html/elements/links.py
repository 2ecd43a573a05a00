"""Links are absolute and lead somewhere. Permalink marks go."""

import re

from turbohtml import Element, Text

from fetchwell.convert.html.draft import Draft
from fetchwell.convert.html.marks import VERBATIM
from fetchwell.convert.html.tree import HEADINGS, make, names_of, parent_of, text_nodes
from fetchwell.convert.text.addresses import absolute
from fetchwell.core.patterns import lazy_pattern

_MARK = lazy_pattern(r"[¶§#🔗⚓∞⛓\ue000-\uf8ff\u200b\ufe0f\s]*")
_MARK_WORDS = lazy_pattern(r"(?:perma(?:nent )?|anchor ?|direct |copy )?link\b.*|anchor|section titled.*", re.I | re.S)
_MARK_NAMES = lazy_pattern(r"header-?link|permalink|anchor|hash-?link|heading-link", re.IGNORECASE)
_PICTURE = lazy_pattern(r"\.(?:jpe?g|png|gif|webp|avif)(?:\?|$)", re.IGNORECASE)
_STRUCTURE = f"{HEADINGS},p,li,pre,table,blockquote"
_STRETCHED = lazy_pattern(r"inset-0|stretched|overlay|cover|absolute|full-?link")
_LONGEST_MARK = 200
_LARGEST_CARD = 60


def normalise_links(draft: Draft) -> None:
    base, keeps_addresses = draft.metadata.base, draft.style.links
    addresses: dict[str, str | None] = {}
    for link in draft.root.select("a"):
        target, text = link.attr("href") or "", link.text.strip()
        if "#" in target and _is_permalink_mark(link, text):
            link.extract()
            continue
        if isinstance(following := link.next_sibling, Element) and _joins(link, following):
            continue
        if target not in addresses:
            addresses[target] = absolute(target, base) if keeps_addresses and target and target.strip() != "#" else None
        address = addresses[target]
        if address is not None and not text and _covers_card(link, address):
            continue
        if address is None or _is_pointless(link, text, "#" if address == base else target):
            link.unwrap()
            continue
        attributes = link.attrs
        if address != target:
            attributes["href"] = address
        if "title" in attributes:
            del attributes["title"]
        if link.select_one("*") and link.select_one(_STRUCTURE):
            _move_into_card(link)
        elif isinstance(code := link.parent, Element) and code.tag == "code" and len(code.text) == len(link.text):
            link.wrap_children(make("code"))  # Markdown has code in links, but no links in code
            code.tag = "span"


def unlink_repeats(draft: Draft) -> None:
    """A card's picture and its title lead to the same place. The one with words keeps the link."""
    kept: Element | None = None
    for link in draft.root.select("a"):
        if kept is not None and kept.attr("href") == link.attr("href"):
            if not link.text.strip():
                link.unwrap()
                continue
            if not kept.text.strip():
                kept.unwrap()
        kept = link


def _is_permalink_mark(link: Element, text: str) -> bool:
    if len(text) > _LONGEST_MARK:
        return False
    if _MARK.fullmatch(text):
        return link.select_one("img") is None or link.closest(HEADINGS) is not None
    if not _MARK_WORDS.fullmatch(text) or not _MARK_NAMES.search(names_of(link)):
        return False
    heading = link.closest(HEADINGS)
    return heading is None or heading.text.strip() != text


def _is_pointless(link: Element, text: str, target: str) -> bool:
    """It shows nothing, enlarges its own picture, or is a heading that points at its own page."""
    if not text:
        return link.select_one("img") is None or _PICTURE.search(target) is not None
    return target[0] == "#" and (link.closest(HEADINGS) or link.select_one(HEADINGS)) is not None


def _joins(link: Element, following: Element) -> bool:
    """Editors cut a link in two, even inside a word. Links to different places are parted instead."""
    if following.tag != "a":
        return False
    if following.attr("href") != link.attr("href"):
        link.insert_after(Text(" "))
        return False
    if len(link) != 1 or link.select_one("*") or following.select_one("*") or len(link.text) > _LONGEST_MARK:
        return False
    following.set_text(link.text + following.text)
    link.extract()
    return True


def _covers_card(link: Element, address: str) -> bool:
    """An empty link that is stretched over a card gives its address to the card's title."""
    card = parent_of(link) if _STRETCHED.search(link.attr("class") or "") and not link.select_one("img") else None
    if card is None or len(card.find_all(limit=_LARGEST_CARD)) == _LARGEST_CARD:
        return False
    titles = card.select("h2,h3,h4,h5,h6")
    if len(titles) != 1 or titles[0].select_one("a") or titles[0].closest("a"):
        return False
    titles[0].wrap_children(make("a", href=address))
    link.extract()
    return True


def _move_into_card(link: Element) -> None:
    """A Markdown link holds one line, so a linked card keeps its blocks and its title gets the link."""
    title = link.select_one(HEADINGS)
    inner = make("a", href=link.attr("href") or "")
    if title is not None and title.text.strip():
        title.wrap_children(inner)
    else:
        texts = (node for node in text_nodes(link) if node.data.strip())
        plain = (node for node in texts if (parent := parent_of(node)) and not parent.closest(f"pre,{VERBATIM}"))
        if first := next(plain, None) or link.select_one("img"):
            first.wrap(inner)
    link.tag = "div"
