"""Pages that the corpora lack, made from those that they have: short articles, crowded portals, older markup."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple, TypeVar

import numpy as np
import turbohtml
from turbohtml import Document, Element

from fetchwell.convert.html.content.arrays import Flags, Floats
from fetchwell.convert.html.content.layout import BlockLayout

_LANDMARKS = "nav,footer,header,aside,main,article,section,figure,figcaption"
_SHORTEST, _LONGEST = 150, 1500
_LISTS = (("<div{}>", "<div{}>", "</div>"), ("<ul{}>", "<li{}>", "</li>"), ("<table{}>", "<tr{}><td>", "</td></tr>"))
_TITLES = ("<h2>{}</h2>", "<h3>{}</h3>", "<div{name}>{}</div>", "<p{name}><b>{}</b></p>", "{}<br>", "{} ")
_SUMMARIES = (
    "<p{name}>{}</p>",
    "<div{name}>{}</div>",
    "<span{name}>{}</span>",
    "<div{name}><a href=/n>{}</a></div>",
    "",
)
_NAMES = "news item block list text title anons lenta box row entry post story line col b1 txt info art"
_T = TypeVar("_T")


class Story(NamedTuple):
    title: str
    opening: str


def age(document: Document, random: np.random.Generator) -> None:
    """Take away the tags, roles and metadata that say what each part of a page is."""
    document.remove('meta[property],script[type="application/ld+json"]')
    for element in document.select(_LANDMARKS):
        element.tag = "div"
    for element in document.select("[role],[itemprop]"):
        element.attrs.pop("role", None)
        element.attrs.pop("itemprop", None)
    if random.random() < 0.4:
        for heading in document.select("h1,h2,h3,h4"):
            heading.tag = "div"
    if random.random() < 0.3:
        for paragraph in document.select("p:not([class]) + p:not([class])"):
            paragraph.insert_before(Element("br"))
            paragraph.insert_before(Element("br"))
            paragraph.tag = "span"


def without_the_end(layout: BlockLayout, label: Floats, random: np.random.Generator) -> Flags:
    """The blocks that are left if the content stops after a few sentences, and all around it stays."""
    is_content = label > 0.5
    length = _SHORTEST * (_LONGEST / _SHORTEST) ** random.random()
    before = (layout.prose * is_content).cumsum() - layout.prose * is_content
    return (before < length) | (layout.index > layout.index[is_content].max(initial=0))


def other_stories(stories: list[Story], random: np.random.Generator) -> Element:
    """A portal's list of other stories: linked titles, perhaps with times and openings, under names that say little."""

    def pick(options: Sequence[_T]) -> _T:
        return options[random.integers(len(options))]

    def name() -> str:
        return f' class="{pick(_NAMES.split())}-{pick(_NAMES.split())}"' * (random.random() < 0.7)

    start, open_item, close_item = pick(_LISTS)
    open_item = open_item.format(name())
    if random.random() < 0.15 and "div" in start:  # with no element around each story
        open_item = close_item = ""
    title, summary = (pick(forms).replace("{name}", name()) for forms in (_TITLES, _SUMMARIES))
    has_time, has_picture, is_cut = (random.random(3) < (0.5, 0.3, 0.3)).tolist()
    items = []
    for number in random.permutation(len(stories))[: random.integers(5, 40)]:
        story = stories[number]
        time = f"<span>{random.integers(24)}:{random.integers(10, 60)}</span> " * has_time
        link = f"{time}<a href=/news/{number}>{escape(story.title)}</a>"
        opening = escape(f"{story.opening[:160]}..." if is_cut else story.opening)
        items.append(
            open_item + "<img src=/a.jpg>" * has_picture + title.format(link) + summary.format(opening) + close_item
        )
    return turbohtml.parse(f"<div{name()}>{start.format(name())}{''.join(items)}").select("body > div")[0]
