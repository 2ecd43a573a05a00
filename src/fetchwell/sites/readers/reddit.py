"""Reddit's threads and lists, in its old and its new layout."""

from turbohtml import Element

from fetchwell.convert.html.tree import whole_number
from fetchwell.sites.page import SitePage
from fetchwell.sites.shapes import POSTS_NOT_LOADED, Entry, Finding, Hyperlink, Listing, Post, Thread
from fetchwell.sites.values import attribute, day, depths, number

_SCORE = ".score.unvoted"  # the page holds two more, for a visitor who votes up or down


def read(page: SitePage) -> Finding:
    stories = page.all("#siteTable > .thing.link:not(.promoted)")
    if "/comments/" not in page.path and not page.one("body.comments-page"):
        entries = [*map(_old_entry, stories), *map(_new_entry, page.all("shreddit-post"))]
        if not entries or page.one("#siteTable > .thing.comment"):  # a user's page has comments among the stories
            return None
        more = page.address(".next-button a")
        return Listing(title=page.metadata.title, entries=entries, within="#siteTable,shreddit-feed", next_url=more)
    if story := page.one("shreddit-post"):
        return _new_thread(page, story)
    return _old_thread(page, stories[0]) if stories else None


def _old_thread(page: SitePage, story: Element) -> Thread:
    comments = page.all(".commentarea .thing.comment")
    levels = depths(comments, ".thing.comment")
    title = story.select_one("a.title")
    return Thread(
        title=title,
        details=[attribute(story, "data-subreddit-prefixed"), story.select_one(".linkflairlabel")],
        link=None if story.has_class("self") else _link(page, attribute(story, "data-url") or attribute(title, "href")),
        posts=[_old_post(story, 0), *map(_old_post, comments, levels)],
        omit=".infobar,.commentsignupbar",
        within="div.content[role=main]",
        notices=[POSTS_NOT_LOADED] * bool(page.one(".morecomments,.deepthread")),
    )


def _old_post(thing: Element, depth: int) -> Post:
    entry = thing.select_one(".entry") or thing
    score = (thing if thing.has_class("link") else entry).select_one(_SCORE)
    return Post(
        body=entry.select_one(".usertext-body .md"),
        author=attribute(thing, "data-author") or entry.select_one(".tagline .author") or "[deleted]",
        date=day(entry.select_one(".tagline time")),
        score=number(attribute(score, "title") or score),
        depth=depth,
    )


def _old_entry(story: Element) -> Entry:
    title, comments, score = story.select_one("a.title"), story.select_one("a.comments"), story.select_one(_SCORE)
    points = number(attribute(score, "title") or score)
    about = (points and f"score {points}", attribute(story, "data-author"), day(story.select_one(".tagline time")))
    return Entry([Hyperlink(title, attribute(title, "href")), *about, Hyperlink(comments, attribute(comments, "href"))])


def _new_entry(story: Element) -> Entry:
    post, thread = _new_post(story, None), attribute(story, "permalink")
    title = Hyperlink(attribute(story, "post-title"), attribute(story, "content-href") or thread)
    comments = Hyperlink(f"{number(attribute(story, 'comment-count')) or 0} comments", thread)
    return Entry([title, post.score and f"score {post.score}", post.author, post.date, comments], text=_text_of(story))


def _text_of(story: Element) -> Element | None:
    text = story.select_one("[slot=text-body]")
    return text and (text.select_one(".md") or text)


def _new_thread(page: SitePage, story: Element) -> Thread:
    comments = page.all("shreddit-comment")
    bodies = {body.closest("shreddit-comment"): body for body in reversed(page.all("[slot=comment]"))}
    return Thread(
        title=attribute(story, "post-title"),
        details=[attribute(story, "subreddit-prefixed-name")],
        link=_link(page, attribute(story, "content-href")),
        posts=[_new_post(story, _text_of(story)), *(_new_post(comment, bodies.get(comment)) for comment in comments)],
        within="main",
        notices=[POSTS_NOT_LOADED] * (len(comments) < (whole_number(story.attr("comment-count")) or 0)),
    )


def _new_post(element: Element, body: Element | None) -> Post:
    created = attribute(element, "created-timestamp") or attribute(element, "created")
    return Post(
        body=body,
        author=attribute(element, "author"),
        date=day(created or element.select_one("time")),
        score=number(attribute(element, "score")),
        depth=whole_number(element.attr("depth")) or 0,
    )


def _link(page: SitePage, address: str) -> str | None:
    """A post of text links to itself."""
    thread = page.path.partition("/comments/")[2].partition("/")[0]
    return None if f"/comments/{thread}/" in address else page.absolute(address)
