"""Hacker News. Its comments are flat rows, each of which states its depth."""

from turbohtml import Element

from fetchwell.convert.html.tree import neighbour, whole_number
from fetchwell.sites.page import SitePage
from fetchwell.sites.shapes import Entry, Finding, Hyperlink, Listing, Post, Thread
from fetchwell.sites.values import attribute, day, line, number

_TITLE = ".titleline > a,a.storylink,a.titlelink"
_STORY = ".onstory a,.storyon a"
_INDENT_PIXELS = 40


def read(page: SitePage) -> Finding:
    more = page.address("a.morelink")
    item, comments = page.one(".fatitem"), page.all("tr.comtr,tr.athing:has(.commtext):not(.fatitem *)")
    if item is None and not comments:
        entries = [_entry(row, title) for row in page.all("tr.athing") if (title := row.select_one(_TITLE))]
        return Listing(title=page.metadata.title, entries=entries, next_url=more) if entries else None
    title = item and item.select_one(_TITLE)
    story = item and item.select_one(_STORY)
    is_under_comment = item is not None and title is None
    posts = [_post(row, _depth(row) + is_under_comment) for row in comments]
    link = attribute(title, "href")
    return Thread(
        title=title or attribute(story, "title") or story or page.metadata.title,
        details=[Hyperlink("the whole thread", attribute(story, "href")) if story else None],
        link=None if link.startswith("item?") else page.absolute(link),
        posts=[_post(item, 0), *_poll(item), *posts] if item else posts,
        omit=".reply",
        next_url=more,
    )


def _post(box: Element, depth: int) -> Post:
    story = box.select_one(_STORY)  # in a list of comments
    return Post(
        body=box.select_one(".commtext,.toptext,.comment > span") or _text_of(box),
        author=box.select_one(".hnuser"),
        date=day(box.select_one(".age")),
        score=number(box.select_one(".subtext .score")),
        marks=[f"on: {line(story.text)}"] if story and not box.has_class("fatitem") else [],
        depth=depth,
        anchor=box.attr("id"),
    )


def _text_of(box: Element) -> Element | None:
    """What stands for a flagged comment, or a story's text in the older layout."""
    if box.has_class("comtr"):
        return box.select_one(".comment")
    cells = box.select("tr:has(> .subtext) ~ tr > td:last-child:not(:has(form,table))")
    return next((cell for cell in cells if cell.text.strip()), None)


def _poll(item: Element) -> list[Post]:
    choices = zip(item.select("td.comment"), item.select(".comhead > .score"), strict=False)
    return [Post(body=choice, score=number(score), depth=1) for choice, score in choices]


def _depth(row: Element) -> int:
    stated = whole_number(attribute(row.select_one("td.ind"), "indent"))
    pixels = whole_number(attribute(row.select_one("td.ind img"), "width")) or 0
    return pixels // _INDENT_PIXELS if stated is None else stated


def _entry(row: Element, title: Element) -> Entry:
    below = neighbour(row.next_siblings)
    about = below if isinstance(below, Element) else row
    comments = about.select_one(':is(.subline,.subtext) > a[href^="item?"]')
    return Entry(
        [
            Hyperlink(title, attribute(title, "href")),
            row.select_one(".sitestr"),
            about.select_one(".score"),
            about.select_one(".hnuser"),
            about.select_one(".age"),
            Hyperlink(comments, attribute(comments, "href")),
        ]
    )
