"""An issue, a pull request or a discussion."""

import re
from functools import cache

from turbohtml import Element

from fetchwell.convert.html.tree import make, replace
from fetchwell.sites.embedded import Data
from fetchwell.sites.page import SitePage
from fetchwell.sites.readers.github.changes import table_lines
from fetchwell.sites.readers.github.payload import payload, repository_name
from fetchwell.sites.shapes import POSTS_NOT_LOADED, Change, Finding, Post, Thread
from fetchwell.sites.values import Label, attribute, day, line

TITLE = ".js-issue-title,[data-testid=issue-title],h1 .markdown-title"
STATE = ".gh-header-meta .State,#partial-discussion-header .State,[data-testid=header-state],[class*=StateLabel]"

_BODIES = ":is(.comment-body,[data-testid=markdown-body]):not(form *,.js-preview-body,.comment-body *)"
_COMMENT = ".timeline-comment-group,.timeline-comment,.review-comment,.react-issue-comment,[data-testid=issue-body]"
_AUTHOR = (
    ":is(.author,[data-testid$=-author],[data-testid=avatar-link],:is(h2,h3) [data-hovercard-type])"
    ":not(.comment-body *,[data-testid=markdown-body] *)"  # or a mention in a heading would sign the post
)
_REVIEW = ".js-resolvable-timeline-thread-container,.file"
_REPLIES = "[data-child-comments],.discussion-nested-comment-timeline-item"
_LABELS = ".js-issue-labels :is(.IssueLabel,.label),[data-testid=issue-labels] a"
_SHOWN_EVENT = re.compile(r"approved these changes|requested changes|merged commit|(?:closed|reopened) this")
_EVENTS = {"ClosedEvent": "closed this", "ReopenedEvent": "reopened this"}


def read_conversation(page: SitePage) -> Finding:
    issues = (found["issue"] for found in payload(page).find_all("repository"))
    if issue := next((issue for issue in issues if issue["frontTimelineItems"]), None):
        return _from_data(page, issue)
    posts = shown_posts(page)
    if not any(post.body for post in posts):
        return None
    refs = page.all(":is(.gh-header-meta,#partial-discussion-header) .commit-ref,[class*=BranchName]")[:2]
    branches = " ← ".join(line(ref.text) for ref in refs)
    labels = [attribute(label, "data-name") or line(label.text) for label in page.all(_LABELS)]
    return Thread(
        title=page.one(TITLE),
        details=[_name(page), page.one(STATE), branches, _labels(labels)],
        posts=posts,
        omit=".email-hidden-toggle,.js-minimize-comment,.flash,form:not(.comment-body *)",
        within=".js-discussion,[data-testid=issue-viewer-container]",
        notices=[POSTS_NOT_LOADED] * bool(page.one(".ajax-pagination-form,[data-deferred-content-url]")),
    )


def _name(page: SitePage) -> str:
    return f"{repository_name(page)}#{page.path.split('/')[4]}"


def _labels(names: list[str]) -> str:
    return f"labels: {', '.join(dict.fromkeys(names))}" if names else ""


def _from_data(page: SitePage, issue: Data) -> Thread:
    """The server draws only the first post, and leaves the others to a script."""
    front, back = issue["frontTimelineItems"], issue["backTimelineItems"]
    items = [edge["node"] for edge in (*front["edges"].each, *back["edges"].each)]
    posts = [_post(page, issue)]
    for item in items:
        if item["__typename"].text == "IssueComment":
            posts.append(_post(page, item))
        elif event := _EVENTS.get(item["__typename"].text):
            posts.append(Post(author=item["actor"]["login"].text, date=day(item["createdAt"].text), marks=[event]))
    state, reason = issue["state"].text.capitalize(), issue["stateReason"].text.lower().replace("_", " ")
    labels = [edge["node"]["name"].text for edge in issue["labels"]["edges"].each]
    is_cut = front["pageInfo"]["hasNextPage"] and len(items) < front["totalCount"].count
    return Thread(
        title=issue["title"].text,
        details=[_name(page), f"{state} as {reason}" if state == "Closed" and reason else state, _labels(labels)],
        posts=posts,
        omit="[data-testid=issue-viewer-container]",  # the same, as far as it was drawn
        within="main",
        notices=[POSTS_NOT_LOADED] * bool(is_cut),
    )


def _post(page: SitePage, comment: Data) -> Post:
    is_hidden = bool(comment["isHidden"])
    return Post(
        body=None if is_hidden else page.embed(comment["bodyHTML"].text),
        author=comment["author"]["login"].text or "ghost",
        date=day(comment["createdAt"].text),
        marks=["hidden by a maintainer"] * is_hidden,
        anchor=comment["url"].text.partition("#")[2],
    )


def shown_posts(page: SitePage, *, with_changes: bool = True) -> list[Post]:
    """The comments, with reviews and changes of state among them."""
    posts = []
    reviews: set[Element] = set()
    byline = cache(_byline)  # a box may have any number of bodies
    for suggestion in page.all(".comment-body .js-suggested-changes-blob"):
        replace(suggestion, make("p", "Suggested change:"), Change("", table_lines(suggestion)).block())
    for element in page.all(f"{_BODIES},.TimelineItem-body:not(:has(.comment-body))"):
        if element.has_class("TimelineItem-body"):
            if (event := _SHOWN_EVENT.search(line(element.text))) and (actor := element.select_one(".author")):
                posts.append(Post(author=actor, date=day(element.select_one("[datetime]")), marks=[event[0]]))
        elif comment := element.closest(_COMMENT):
            review = comment.closest(_REVIEW)
            author, date = byline(comment)
            is_reply = review in reviews or comment.closest(_REPLIES) is not None
            posts.append(
                Post(
                    body=element,
                    name=None if with_changes else attribute(review and review.select_one("[data-path]"), "data-path"),
                    author=author,
                    date=date,
                    marks=["answer"] * (bool(comment.closest(".timeline-chosen-answer")) and not is_reply),
                    depth=int(is_reply),
                    anchor=attribute(comment.closest("[id]"), "id"),
                    change=_change(review) if review and review not in reviews and with_changes else None,
                )
            )
            reviews.update([review] if review else [])
    return posts


def _byline(comment: Element) -> tuple[Label, Label]:
    """The first link to an author may be only a picture."""
    author = next((link for link in comment.select(_AUTHOR) if link.text.strip()), None)
    return author, day(comment.select_one("[datetime]"))


def _change(review: Element) -> Change | None:
    name, table = review.select_one(":is(summary,.file-header) a"), review.select_one("table.diff-table")
    if name is None or table is None:
        return None
    return Change(attribute(name, "title") or name.text, table_lines(table.extract()))
