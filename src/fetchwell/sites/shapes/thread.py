"""Posts and their replies. A post gets a heading, so that outlines and sections find it, and replies nest as lists."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, islice

from turbohtml import Element, Text

from fetchwell.convert.html.tree import BLOCKS, HEADINGS, in_page, make, neighbour, parent_of, text_nodes
from fetchwell.core.notices import Notice
from fetchwell.sites.comparison import squeezed
from fetchwell.sites.shapes.base import LONGEST_NAME, SEPARATOR, Hyperlink, Shape, joined, name, shown
from fetchwell.sites.shapes.code import Change
from fetchwell.sites.values import Label, line

DEEPEST = 7
"""Markdown parsers limit nesting, so deeper replies are indented no further, and name whom they answer."""
_SHORTEST_REPEAT = 80
_OPENING = 40
_AFTER_NAME = re.compile(r"\s*[:·]")

POSTS_NOT_LOADED = Notice("posts_not_loaded", "The thread has more posts or comments, which the site did not send.")


@dataclass(kw_only=True)
class Post:
    body: Element | None = None
    """None for an entry that is only its marks, such as a deleted post or a change of state."""
    name: Label = None
    """For a post that has a title of its own, such as a release."""
    author: Label = None
    date: Label = None
    score: str | None = None
    marks: Sequence[Label] = ()
    """Such as "accepted answer"."""
    depth: int = 0
    """A reply follows its parent, one deeper."""
    anchor: str | None = None
    """The URL fragment that names the post."""
    change: Change | None = None
    """The code under review."""


@dataclass(kw_only=True)
class Thread(Shape):
    posts: Sequence[Post]
    link: str | None = None
    """The address under discussion."""
    replies_label: str = ""
    """Sets replies apart, where they are remarks on a post rather than a part of the discussion."""

    def __post_init__(self) -> None:
        if self.posts:
            self.author, self.date = self.author or self.posts[0].author, self.date or self.posts[0].date

    def summary(self) -> Sequence[Label | Hyperlink]:
        return self.details  # the first post names the author and the date

    def blocks(self) -> Iterator[Element]:
        if self.link:
            yield make("p", make("a", self.link, href=self.link))
        posts = _outermost(self.posts)
        _shorten_repeats([post.body for post in posts if post.body])
        yield from write_posts(posts, self.replies_label)


def _outermost(posts: Sequence[Post]) -> list[Post]:
    """A post inside the body of another, such as one that is embedded, is a part of that one."""
    inside: set[Element] = set()
    kept = []
    for post in posts:
        if post.body not in inside:
            kept.append(post)
            inside.update((post.body, *post.body.select("*")) if post.body else ())
    return kept


def _shorten_repeats(bodies: list[Element]) -> None:
    """A forum's reply button quotes all of a post. Its first words say which, since the post itself stands above."""
    earlier: dict[str, tuple[str, str]] = {}
    for body in bodies:
        quotes = body.select("blockquote:not(blockquote *)")
        for quote in quotes:
            quoted = squeezed(quote.text)
            letters, opening = earlier.get(quoted[-_SHORTEST_REPEAT:], ("", ""))
            if letters and quoted.endswith(letters) and len(quoted) - len(letters) <= LONGEST_NAME:
                label = _start(line(quote.text), len(quoted) - len(letters))
                quote.set_text(f"{label} {opening}".strip())
        own = "".join(node.data for node in text_nodes(body) if not _is_quoted(node)) if quotes else body.text
        if len(letters := squeezed(own)) >= _SHORTEST_REPEAT:
            earlier[letters[-_SHORTEST_REPEAT:]] = letters, f"{line(own)[:_OPENING].rsplit(' ', 1)[0]} …"


def _is_quoted(node: Text) -> bool:
    return (parent := parent_of(node)) is not None and parent.closest("blockquote") is not None


def _start(text: str, letters: int) -> str:
    """The words that have its first so many letters, such as "Ada said:"."""
    words = text.split()
    before = accumulate((len(squeezed(word)) for word in words), initial=0)
    return " ".join(word for word, count in zip(words, before, strict=False) if count < letters)


@dataclass
class _Parent:
    depth: int
    author: str
    date: str
    holder: Element
    replies: Element | None = None

    def add(self, reply: Element, label: str) -> None:
        if self.replies is None:
            self.replies = make("ul")
            self.holder.extend([make("p", label), self.replies] if label else [self.replies])
        self.replies.append(reply)


def write_posts(posts: Sequence[Post], replies_label: str = "") -> Iterator[Element]:
    sections: list[Element] = []
    parents: list[_Parent] = []
    for post in posts:
        while parents and parents[-1].depth >= post.depth:
            parents.pop()
        if post.body is not None and not in_page(post.body):
            continue
        author, date = name(post.author), name(post.date)
        about = [f"score {post.score}" if post.score else "", *(line(mark) for mark in post.marks)]
        if not parents:
            heading = joined("h2", (post.name, author, date, *about))
            if post.anchor:
                heading.attrs["id"] = post.anchor
            sections.append(holder := make("div", heading, *_content(post)))
        else:
            if len(parents) > DEEPEST:
                about.append(f"to {parents[-1].author}")
            holder = _reply(post, author, [date if date != parents[-1].date else "", *about])
            parents[min(len(parents), DEEPEST) - 1].add(holder, replies_label)
        parents.append(_Parent(post.depth, author, date, holder))
    return iter(sections)


def _content(post: Post) -> Iterator[Element]:
    if post.change:
        yield make("p", make("code", line(post.change.path)))
        yield post.change.block()
    for body in shown(post.body, under=2):
        _demote_bylines(body)
        yield body


def _demote_bylines(body: Element) -> None:
    """Only a reply starts as `- **name**:`. In a post's own list such words become italic, and cannot pose as one."""
    for item in body.select("li:has(b,strong)"):
        first, second = (*islice(item.stripped_strings, 2), "", "")[:2]
        bold = item.select_one("b,strong")
        if bold and (label := bold.text.strip()).startswith(first):
            after = second if label == first else item.text.strip().removeprefix(label)
            if _AFTER_NAME.match(after):
                for element in (bold, *bold.select("b,strong")):
                    element.tag = "em"


def _reply(post: Post, author: str, about: list[str]) -> Element:
    """The byline shares the first paragraph, which keeps a short reply on one line."""
    item = make("li", *_content(post))
    for heading in item.select(HEADINGS):  # or a reply would start a section of the thread
        heading.tag = "p"
        heading.wrap_children(make("strong"))
    byline = make("span", make("strong", author), SEPARATOR.join([""] * bool(author) + list(filter(None, about))))
    if (opening := _opening(item)) is not None and byline.text:
        byline.append(Text(": "))
        opening.insert(0, byline)
    else:
        item.insert(0, make("p", byline))
    return item


def _opening(element: Element) -> Element | None:
    """The block in which the first words stand, unless that is code, a quotation, a list or the like."""
    first = neighbour(iter(element))
    while isinstance(first, Element) and first.tag in ("div", "p"):
        element, first = first, neighbour(iter(first))
    return None if first is None or (isinstance(first, Element) and first.matches(BLOCKS)) else element
