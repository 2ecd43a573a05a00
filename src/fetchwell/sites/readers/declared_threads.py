"""A thread that only its JSON-LD marks. The data says which parts of the page are posts, and supplies no prose."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, islice

from turbohtml import Element

from fetchwell.convert.html.tree import lineage, parent_of, text_nodes, whole_number
from fetchwell.sites.comparison import folded, squeezed
from fetchwell.sites.embedded import Data
from fetchwell.sites.facts.fields import moment, name_of, plain
from fetchwell.sites.page import SitePage
from fetchwell.sites.schema import kinds_of
from fetchwell.sites.shapes import Finding, Post, Thread
from fetchwell.sites.values import number

_MOST_POSTS = 300
_DEEPEST = 20
_MOST_TRIES = 8
_EDGE = 24
"""A post is known by so many letters at its start and at its end."""
_NEAR = 400
"""Its author's name is within so many letters of it."""
_UNREAD = frozenset(("script", "style", "noscript", "template", "textarea"))


def read(page: SitePage) -> Finding:
    things = (
        item for item in page.metadata.items if kinds_of(item.get("@type")) & {"Question", "DiscussionForumPosting"}
    )
    first = Data(next(things, None))
    declared = list(islice(_declared(first, 0), _MOST_POSTS + 1))
    stated = whole_number((first["answerCount"] or first["commentCount"]).text) or 0
    # Data often has only the first or the best posts. The general path then keeps the others.
    if not max(stated, 1) < len(declared) <= _MOST_POSTS or (body := page.one("body")) is None:
        return None
    text, posts = _PageText(body), []
    for entry, depth, is_accepted in declared:
        if (found := text.take(plain(entry["text"] or entry["articleBody"]))) is None:
            return None
        start, element = found
        author = name_of(entry["author"])
        post = Post(
            body=element,
            author=author if text.is_near(author, start, element) else None,
            date=moment(entry["datePublished"] or entry["dateCreated"])[:10],
            score=number(entry["upvoteCount"].text),
            marks=["accepted answer"] * is_accepted,
            depth=depth,
        )
        posts.append((start, post))
    if not any(post.author for _, post in posts):
        return None
    return Thread(posts=[post for _, post in sorted(posts, key=lambda pair: pair[0])])


def _declared(post: Data, depth: int, *, is_accepted: bool = False) -> Iterator[tuple[Data, int, bool]]:
    """Comments on a question or an answer are remarks on it. Those on a posting are the thread."""
    yield post, depth, is_accepted
    is_posting = depth == 0 and "DiscussionForumPosting" in kinds_of(post["@type"].value)
    for comment in post["comment"].each if depth < _DEEPEST else ():
        yield from _declared(comment, depth + (not is_posting))
    accepted = post["acceptedAnswer"].each
    texts = {answer["text"].text for answer in accepted}
    for answer in accepted:
        yield from _declared(answer, depth, is_accepted=True)
    for answer in post["suggestedAnswer"].each:
        if answer["text"].text not in texts:
            yield from _declared(answer, depth)


class _PageText:
    """The page's letters, and the element that each is in."""

    def __init__(self, body: Element) -> None:
        nodes = ((parent_of(node), _letters(node.data)) for node in text_nodes(body) if _is_read(parent_of(node)))
        parts = [(parent, letters) for parent, letters in nodes if parent and letters]
        self._parents = [parent for parent, _ in parts]
        self._ends = list(accumulate(len(letters) for _, letters in parts))
        self._letters = "".join(letters for _, letters in parts)
        self._taken: set[Element] = set()

    def take(self, text: str) -> tuple[int, Element] | None:
        """Where the text starts, and the element that holds it and little else."""
        wanted, start = _letters(text), -1
        longest = len(wanted) * 5 // 4 + _EDGE
        for _ in range(_MOST_TRIES if wanted else 0):
            if (start := self._letters.find(wanted[:_EDGE], start + 1)) < 0:
                break
            tail = self._letters.rfind(wanted[-_EDGE:], start, start + longest)
            holder = self._holder(start, tail + len(wanted[-_EDGE:]) - 1) if tail >= 0 else None
            if holder and holder not in self._taken and len(_letters(holder.text)) <= longest:
                self._taken.add(holder)
                return start, _widened(holder)
        return None

    def is_near(self, name: str, start: int, post: Element) -> bool:
        return _letters(name) in self._letters[max(start - _NEAR, 0) : start + len(_letters(post.text)) + _NEAR]

    def _holder(self, first: int, last: int) -> Element | None:
        opening, closing = (self._parents[bisect_right(self._ends, place)] for place in (first, last))
        around = set(lineage(closing, _DEEPEST))
        return next((element for element in lineage(opening, _DEEPEST) if element in around), None)


def _widened(element: Element) -> Element:
    """A post of one paragraph may have pictures beside it, which its text does not tell of."""
    parent = parent_of(element)
    return parent if parent and element.tag != "div" and parent.text.strip() == element.text.strip() else element


def _is_read(element: Element | None) -> bool:
    return element is not None and element.tag not in _UNREAD


def _letters(text: str) -> str:
    return squeezed(folded(text))
