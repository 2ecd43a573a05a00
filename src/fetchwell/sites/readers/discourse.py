"""A Discourse topic, on any host: as it is sent to crawlers, as data for its scripts, or as a browser has drawn it."""

import re

from turbohtml import Element

from fetchwell.core.errors import ScriptShell
from fetchwell.core.notices import Notice
from fetchwell.sites.embedded import Data
from fetchwell.sites.page import SitePage
from fetchwell.sites.shapes import POSTS_NOT_LOADED, Finding, Post, Thread
from fetchwell.sites.values import attribute, day, number, unix_day

_TOPIC = re.compile(r"(.*/t/(?:[^/]*[^/\d][^/]*/)?(\d+))(?:/\d+)?/?")
_POSTS_A_PAGE = 20
_SOLUTION = ["accepted solution"]
_NOT_CONTENT = (
    "#banner,.global-notice,aside.accepted-answer,.cooked-selection-barrier,#related-topics,.more-topics__container,"
    "aside.onebox.allowlistedgeneric:has(.preview-title a) :is(header,p,img)"  # the preview of a link, but for the link
)
_NO_POSTS = Notice("script_shell", "The topic's posts are not in the page: it is empty until its scripts run.")


def read(page: SitePage) -> Finding:
    for noscript in page.all("body noscript"):
        if "crawler-post" in noscript.text:
            page.open_noscript(noscript)
    address, topic = _TOPIC.fullmatch(page.path[:2000]), _preloaded(page)
    boxes = page.all(".topic-post article[id^=post_]") or page.all(".crawler-post:has(.post)")
    if address and not boxes and not topic and (sent := page.fetch(f"{address[1]}.json?{page.query}".rstrip("?"))):
        topic = Data.parse(sent.data if isinstance(sent.data, str) else sent.data.decode(errors="replace"))
    solutions = _solutions(page, topic)
    entries = topic["post_stream"]["posts"].each
    posts = [_shown_post(box, solutions) for box in boxes if box.select_one(".creator,.names")]
    posts = posts or [_post(page, entry, solutions) for entry in entries if entry["cooked"] and not entry["hidden"]]
    if not posts:
        if address and page.one("#d-splash,#data-preloaded") and not page.one("h1,#main-outlet"):
            raise ScriptShell(_NO_POSTS)
        return None
    for body in filter(None, (post.body for post in posts)):
        for heading in body.select("aside.onebox :is(h3,h4)"):  # a preview's title is no section of the post
            heading.tag, heading.attrs["class"] = "div", "preview-title"
    stream = [post.value for post in topic["post_stream"]["stream"].each]
    last = entries[-1]["id"].value if entries else None
    seen = stream.index(last) + 1 if last in stream else len(stream)
    more = f"{address[1]}?page={seen // _POSTS_A_PAGE + 1}" if address and seen < len(stream) else ""
    next_url = page.address(":is(link,a)[rel=next]") or page.absolute(more)
    return Thread(
        title=page.one("#topic-title h1 a") or topic["title"].text or page.one("h1 a"),
        posts=posts,
        omit=_NOT_CONTENT,
        within="#main-outlet",
        next_url=next_url,
        notices=[POSTS_NOT_LOADED]
        * (not next_url and bool(page.one(".post-stream .placeholder,.post-stream--cloaked"))),
    )


def _preloaded(page: SitePage) -> Data:
    holder = page.one("#data-preloaded")
    store = Data.parse(holder.attr("data-preloaded") or holder.text).value if holder else None
    topics = (text for key, text in store.items() if re.fullmatch(r"topic_\d+", key)) if isinstance(store, dict) else ()
    return Data.parse(next((text for text in topics if isinstance(text, str)), ""))


def _solutions(page: SitePage, topic: Data) -> set[str]:
    """The numbers of the posts that solved the topic."""
    accepted = (*topic["accepted_answer"].each, *topic["accepted_answers"].each)
    marked = (post for post in topic["post_stream"]["posts"].each if post["accepted_answer"].value is True)
    linked = Data(page.metadata.items).find("acceptedAnswer").first["url"].text
    return {
        *(post["post_number"].text for post in (*accepted, *marked)),
        attribute(page.one("aside.accepted-answer"), "data-post"),
        linked.rpartition("/")[2],
    } - {""}


def _shown_post(box: Element, solutions: set[str]) -> Post:
    position = number(attribute(box, "id") or box.select_one("[itemprop=position]"))
    milliseconds = attribute(box.select_one(".post-date [data-time]"), "data-time")
    return Post(
        body=box.select_one(".cooked,.post"),
        author=box.select_one(".creator [itemprop=name],.creator a,.names .username,.names .first"),
        date=day(box.select_one(".crawler-post-infos time,time.post-time")) or unix_day(milliseconds[:-3]),
        marks=_SOLUTION * (position in solutions or box.matches("[itemprop~=acceptedAnswer]")),
        anchor=box.attr("id"),
    )


def _post(page: SitePage, entry: Data, solutions: set[str]) -> Post:
    position = entry["post_number"].text
    return Post(
        body=page.embed(entry["cooked"].text),
        author=entry["username"].text,
        date=day(entry["created_at"].text),
        marks=_SOLUTION * (position in solutions),
        anchor=f"post_{position}",
    )
