"""A story on Lobsters, or a list of them."""

from turbohtml import Element

from fetchwell.sites.page import SitePage
from fetchwell.sites.shapes import Entry, Finding, Hyperlink, Listing, Post, Thread
from fetchwell.sites.values import attribute, day, depths, line, number

_AUTHOR = '.byline a:is([href^="/~"],[href^="/u/"],.u-author):not(:has(img))'
_DATE = ".byline :is(time,span[title])"
_SCORE = ".voters .score,.voters .upvoter:not(:has(+ .score))"


def read(page: SitePage) -> Finding:
    if not (stories := page.all("li.story")):
        return None
    if not page.path.startswith("/s/"):
        onward = (link for link in page.all(".morelink a") if ">>" in link.text)  # the last page links only back
        more = page.absolute(attribute(next(onward, None), "href"))
        return Listing(title=page.metadata.title, entries=[_entry(story) for story in stories], next_url=more)
    title, comments = stories[0].select_one("a.u-url"), page.all("div.comment[data-shortid]:has(.comment_text)")
    link = page.absolute(attribute(title, "href"))
    replies = zip(comments, depths(comments, "ol.comments"), strict=True)
    return Thread(
        title=title,
        details=[_tags(stories[0])],
        link=None if link and f"//{page.host}/s/" in link else link,
        posts=[
            _post(stories[0], page.one(".story_text"), 0),
            *(_post(comment, comment.select_one(".comment_text"), depth) for comment, depth in replies),
        ],
    )


def _post(box: Element, body: Element | None, depth: int) -> Post:
    author, date, score = map(box.select_one, (_AUTHOR, _DATE, _SCORE))
    return Post(body=body, author=author, date=day(date), score=number(score), depth=depth, anchor=box.attr("id"))


def _tags(story: Element) -> str:
    return ", ".join(line(tag.text) for tag in story.select(".tags a"))


def _entry(story: Element) -> Entry:
    title, comments = story.select_one("a.u-url"), story.select_one(".comments_label a")
    score = number(story.select_one(_SCORE))
    about = (score and f"score {score}", _tags(story), story.select_one(_AUTHOR))
    return Entry([Hyperlink(title, attribute(title, "href")), *about, Hyperlink(comments, attribute(comments, "href"))])
