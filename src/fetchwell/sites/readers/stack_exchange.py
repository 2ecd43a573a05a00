"""A question on Stack Overflow or any other site of Stack Exchange."""

from collections.abc import Iterator

from turbohtml import Element

from fetchwell.sites.page import SitePage
from fetchwell.sites.shapes import POSTS_NOT_LOADED, Finding, Post, Thread
from fetchwell.sites.values import Label, attribute, day, line, number

_BODY = ".js-post-body,.post-text"
_COMMENT = "li.comment,tr.comment,[itemprop=comment]"
_MORE_COMMENTS = ".js-show-link:not(.dno)"


def read(page: SitePage) -> Finding:
    question = page.one("#question")
    if question is None or question.select_one(_BODY) is None:
        return None
    tags = ", ".join(dict.fromkeys(line(tag.text) for tag in question.select(".post-taglist .post-tag")))
    return Thread(
        title=page.one("#question-header h1"),
        details=[tags],
        posts=[post for box in (question, *page.all("#answers .answer:not(.answer *)")) for post in _posts(box)],
        replies_label="Comments:",
        omit=".js-post-notice .s-btn,.snippet-ctas,.snippet-result,.bottom-notice,#post-form",
        within="#mainbar",
        next_url=page.address("#answers a[rel=next]"),
        notices=[POSTS_NOT_LOADED] * bool(page.one(_MORE_COMMENTS)),
    )


def _posts(box: Element) -> Iterator[Post]:
    signature = (box.select(".post-signature") or [box])[-1]  # an editor's comes first
    # The microdata calls the top answer accepted even if none is.
    is_accepted = box.matches(".accepted-answer,.js-accepted-answer")
    kind = "Question" if box.attr("id") == "question" else "Accepted answer" if is_accepted else "Answer"
    yield Post(
        body=box.select_one(_BODY),
        name=kind,
        author=_author(signature),
        date=day(box.select_one("time[itemprop=dateCreated]") or signature.select_one(".relativetime")),
        score=number(box.select_one(".js-vote-count,.vote-count-post")),
        anchor=attribute(box, "id").removeprefix("answer-"),
    )
    for comment in box.select(_COMMENT):
        if body := comment.select_one(".comment-copy,[itemprop=text]"):
            author = comment.select_one(".comment-user")
            yield Post(body=body, author=author, score=number(comment.select_one(".comment-score")), depth=1)


def _author(signature: Element) -> Label:
    if signature.select_one(".community-wiki"):
        history = [text for link in signature.select('a[id^="history-"]') for text in link.stripped_strings]
        return f"{history[-1]} (community wiki)" if history else "community wiki"
    details = signature.select_one(".user-details,.s-user-card--info")
    return details and (details.select_one("a") or next(details.stripped_strings, None))  # a deleted user has no link
