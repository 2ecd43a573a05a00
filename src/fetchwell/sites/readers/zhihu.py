"""An article on Zhihu, or a question with its answers."""

from turbohtml import Element

from fetchwell.convert.html.tree import whole_number
from fetchwell.sites.embedded import Data, in_scripts
from fetchwell.sites.page import SitePage
from fetchwell.sites.shapes import POSTS_NOT_LOADED, Article, Finding, Post, Thread
from fetchwell.sites.values import attribute, day, number, unix_day

_BEIJING = 8


def read(page: SitePage) -> Finding:
    if body := page.one(".Post-RichText"):
        return Article(
            title=page.one(".Post-Title"),
            author=_stated(page.one(".Post-Author,.AuthorInfo"), "name"),
            date=day(page.metadata.tags.get("datepublished") or page.one(".ContentItem-time")),
            body=body,
            omit=".Catalog",
            within="article",
        )
    if answers := [_answer(box) for box in page.all(".AnswerItem")]:
        question = _question(page)
        total = whole_number(page.metadata.tags.get("answercount")) or 0
        return Thread(
            title=page.one("h1.QuestionHeader-title"),
            posts=[Post(body=question), *answers] if question else answers,
            omit=".QuestionRichText--collapsed" if question in page.embedded else "",
            notices=[POSTS_NOT_LOADED] * (total > len(answers)),
        )
    article = _entities(page)["articles"][page.path.removeprefix("/p/")]
    if not article["content"].text:
        return None
    return Article(
        title=article["title"].text,
        author=article["author"]["name"].text,
        date=unix_day(article["created"].value, _BEIJING),
        body=page.embed(article["content"].text),
    )


def _entities(page: SitePage) -> Data:
    return in_scripts(page, "script#js-initialData").find("entities")


def _question(page: SitePage) -> Element | None:
    """The page has only the start of a long one, until it is clicked."""
    identifier = page.path.removeprefix("/question/").partition("/")[0]
    if page.one(".QuestionRichText--collapsed") and (whole := _entities(page)["questions"][identifier]["detail"].text):
        return page.embed(whole)
    return page.one(".QuestionRichText [itemprop=text],.QuestionRichText .RichText")


def _answer(box: Element) -> Post:
    return Post(
        body=box.select_one(".RichContent .RichText"),
        author=_stated(box, "name"),
        date=day(_stated(box, "dateCreated")),
        score=number(_stated(box, "upvoteCount")),
    )


def _stated(box: Element | None, name: str) -> str:
    return attribute(box and box.select_one(f"meta[itemprop={name}]"), "content")
