"""Frames. One that is a page's content is noted for `elsewhere` to read, and `srcdoc` is put in its place."""

import re

from turbohtml import Element, parse_fragment

from fetchwell.convert.html.draft import Draft
from fetchwell.convert.html.elements.census import FRAMES
from fetchwell.convert.html.elements.embeds import frame_address
from fetchwell.convert.html.obstacles.own_text import SHORT_TEXT
from fetchwell.convert.html.obstacles.viewers import drawn_document, own_document
from fetchwell.convert.html.tree import body_of, child_elements, names_of, parent_of, text_size, whole_number
from fetchwell.convert.text.addresses import absolute
from fetchwell.core.patterns import lazy_pattern

_MOST_FRAMES = 8
_SHORTEST_SRCDOC = 40
_SCREEN = 1000
_MAIN = lazy_pattern(r"main|content|body|text|haupt|inhalt|classframe|basefrm", re.IGNORECASE)
_MARGIN = lazy_pattern(r"menu|nav|toc|contents|head|foot|banner|logo|left|top|bottom", re.IGNORECASE)


def open_srcdocs(draft: Draft) -> None:
    """Each becomes a shadow root, so that its style sheets apply to it alone."""
    for frame in draft.document.select("iframe[srcdoc]"):
        source = frame.attr("srcdoc") or ""
        if any(whole_number(frame.attr(side)) in (0, 1) for side in ("width", "height")):
            continue
        if text_size(parse_fragment(source).remove("script,style,title,a")) >= _SHORTEST_SRCDOC:
            frame.clear()
            frame.tag = "div"
            frame.attrs["style"] = f"overflow:hidden;{frame.attr('style') or ''}"
            frame.set_inner_html(
                f"<template shadowrootmode=open>{re.sub('(?i)</template', '</span', source)}</template>"
            )


def find_content_frame(draft: Draft) -> None:
    if body_of(draft.document) is None:
        _name_frameset(draft)
        return
    own = draft.own_text
    if own is None or own.has_article:
        return
    if shown := own_document(draft):
        draft.frames, draft.is_only_frames = [shown], True
    elif len(own.text) <= 6 * SHORT_TEXT:
        frames = [frame for frame in draft.document.iter_elements(FRAMES) if not frame.closest("aside,footer,nav")]
        is_alone = bool(frames) and own.size_beside_heading < _SHORTEST_SRCDOC
        found = {address: frame for frame in frames if (address := frame_address(frame, draft.metadata.base, is_alone))}
        addresses = sorted(found, key=lambda address: _rank(found[address]), reverse=True)
        if not addresses and (drawn := drawn_document(draft)):
            addresses, is_alone = [drawn], own.size_beside_heading < _SHORTEST_SRCDOC
        if 0 < len(addresses) <= _MOST_FRAMES and own.prose_size <= 2 * SHORT_TEXT:
            draft.frames, draft.is_only_frames = addresses, is_alone


def _name_frameset(draft: Draft) -> None:
    frames = sorted(draft.document.select("frame[src]")[:_MOST_FRAMES], key=_rank, reverse=True)
    addresses = (absolute(frame.attr("src") or "", draft.metadata.base) for frame in frames if frame.attr("src"))
    draft.frames = list(dict.fromkeys(filter(None, addresses)))
    draft.is_only_frames = bool(draft.frames)


def _rank(frame: Element) -> float:
    """Roughly its share of the screen, weighed by what it is called."""
    names = f"{frame.attr('name') or ''} {names_of(frame)}"
    weight = 0.3 if _MARGIN.search(names) else 3 if _MAIN.search(names) else 1
    if frame.tag != "frame":
        return weight * (whole_number((frame.attr("height") or "").replace("%", "0")) or _SCREEN / 2)
    while (frameset := parent_of(frame)) and frameset.tag == "frameset":
        sizes = max((frameset.attr(name) or "" for name in ("cols", "rows")), key=len).split(",")
        place = child_elements(frameset).index(frame)
        weight *= _share(sizes[place], sizes) if place < len(sizes) and sizes[place] else 0.01
        frame = frameset
    return weight


def _share(size: str, sizes: list[str]) -> float:
    if "*" not in size:
        return (whole_number(size) or 0) / (100 if "%" in size else _SCREEN)
    taken = sum(_share(other, sizes) for other in sizes if "*" not in other)
    return max(1 - taken, 0.1) * (whole_number(size) or 1) / sum(whole_number(one) or 1 for one in sizes if "*" in one)
