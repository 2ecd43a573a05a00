"""A thread on a forum that runs common software, or that marks its posts with schema.org's microdata."""

import re
from dataclasses import dataclass

from turbohtml import Element

from fetchwell.sites.page import SitePage
from fetchwell.sites.shapes import Finding, Post, Thread
from fetchwell.sites.values import Label, attribute, day, depths, number


@dataclass(frozen=True)
class _Software:
    """CSS selectors. All but `post`, `title` and `omit` are looked for inside a post."""

    post: str
    body: str
    author: str
    date: str
    title: str = ""
    omit: str = ""
    solution: str = ""
    """It matches the post itself."""


_SOFTWARE = {
    "XenForo 2": _Software(
        post="article.message--post,article.message--article",
        body=".message-body .bbWrapper",
        author=".message-name .username,.message-name,.username",
        date=".message-attribution time,time",
        title="h1.p-title-value",
        omit=".message-signature,.bbCodeBlock-expandLink,.bbCodeBlock-shrinkLink,.message-userExtras,.p-body-sidebar,"
        ".bbCodeBlock--unfurl :is(.contentRow-snippet,.contentRow-minor,.contentRow-figure)",
        solution=".message--solution",
    ),
    "XenForo 1": _Software(
        post="li.message[data-author]",
        body=".messageText",
        author="a.username",
        date=".datePermalink .DateTime,.DateTime",
        omit=".signature,.quoteExpand,.messageUserInfo .extraUserInfo",
    ),
    "phpBB": _Software(
        post="div.post:has(> .inner .postbody)",
        body=".postbody .content",
        author=".author :is(.username,.username-coloured,strong),.postprofile :is(.username,.username-coloured)",
        date=".author time,p.author",
        title="h2.topic-title",
        omit=".signature,.rules",
    ),
    "Invision": _Software(
        post="article.cPost,article.ipsEntry--post",
        body="[data-role=commentContent]",
        author=".cAuthorPane_author a,.cAuthorPane_author,.ipsEntry__username",
        date=".ipsComment_meta time,time",
        omit="[data-role=memberSignature],[data-excludequote],.ipsRepBadge",
        solution=".ipsComment_solved,.ipsEntry--solved",
    ),
    "vBulletin 4": _Software(
        post="li.postcontainer",
        body=".postcontent",
        author=".username",
        date=".postdate .date",
        omit=".signature",
    ),
    "vBulletin 3": _Software(
        post="table[id^=post]:has(.bigusername)",
        body="[id^=post_message_]",
        author=".bigusername",
        date="td.thead:first-child",
    ),
    "Vanilla": _Software(
        post=".ItemDiscussion,.ItemComment",
        body=".Message",
        author=".Username",
        date=".DateCreated time",
        omit=".Signature",
        solution=".QnA-Item-Accepted,.AcceptedAnswer",
    ),
    "NodeBB": _Software(
        post='[component="post"]',
        body='[component="post/content"]',
        author="[itemprop=author] a[data-username],a[itemprop=author],a[data-username]",
        date="meta[itemprop=datePublished],.timeago",
        omit='[component="post/signature"]',
    ),
    "bbPress": _Software(
        post=".bbp-body > :is(.topic,.reply,.type-reply)",
        body=".bbp-reply-content,.bbp-topic-content",
        author=".bbp-author-name",
        date=".bbp-reply-post-date,.bbp-topic-post-date",
        omit=".bbp-signature,.bbp-reply-revision-log,.bbp-topic-revision-log",
    ),
    "FluxBB": _Software(
        post=".blockpost",
        body=".postmsg:not(.postsignature)",
        author=".postleft dt",
        date="h2 a",
        omit=".postsignature,.postedit",
    ),
    "MyBB": _Software(
        post="#posts > .post",
        body=".post_body",
        author=".author_information strong",
        date=".post_date",
        omit=".signature",
    ),
    "Simple Machines": _Software(
        post="#forumposts .post_wrapper",
        body=".post > .inner",
        author=".poster h4",
        date=".keyinfo .smalltext",
        omit=".signature",
    ),
    "Discuz!": _Software(
        post="#postlist > div[id^=post_]",
        body="td.t_f",
        author=".authi a.xw1",
        date="em[id^=authorposton] span[title],em[id^=authorposton]",
        title="#thread_subject",
        omit=".sign,.pstatus,.jammer,.aimg_tip",
    ),
}
_MARKED = ",".join(f'[itemtype$="/{kind}"]' for kind in ("DiscussionForumPosting", "Question", "Answer", "Comment"))
_HAS_YEAR = re.compile(r"\d\b.*\b(?:19|20)\d\d\b|\b(?:19|20)\d\d\b.*\d")
_LONGEST_DATE = 48
_IS_THREAD = '[itemtype$="/DiscussionForumPosting"],[itemtype$="/QAPage"]'


def read(page: SitePage) -> Finding:
    for software in _SOFTWARE.values():
        if posts := [
            post
            for box in page.all(f":is({software.post}):not(:is({software.post}) *)")
            if (post := _post(box, software))
        ]:
            title = page.one(software.title) if software.title else None
            return Thread(title=title, posts=posts, omit=software.omit)
    return _marked_thread(page) if page.one(_IS_THREAD) else None


def _post(box: Element, software: _Software) -> Post | None:
    if (body := box.select_one(software.body)) is None:
        return None
    return Post(
        body=body,
        author=box.attr("data-author") or box.select_one(software.author),
        date=_date(box.select_one(software.date)),
        marks=["accepted solution"] * bool(software.solution and box.matches(software.solution)),
        anchor=box.attr("data-content") or box.attr("id"),
    )


def _date(element: Element | None) -> Label:
    """Older software writes it as loose text, among the post's author or number."""
    if not isinstance(stated := day(element), Element):
        return stated
    dates = (text.strip("»,\xa0 ") for text in stated.stripped_strings if len(text) <= _LONGEST_DATE)
    return next(filter(_HAS_YEAR.search, dates), stated)


def _marked_thread(page: SitePage) -> Thread | None:
    fields: dict[Element | None, dict[str, Element]] = {}
    for field in page.all("[itemprop]"):
        holder = field.parent.closest("[itemscope]") if isinstance(field.parent, Element) else None
        for name in attribute(field, "itemprop").split():
            fields.setdefault(holder, {}).setdefault(name, field)
    bodies = {box: own.get("text") or own.get("articleBody") for box in page.all(_MARKED) if (own := fields.get(box))}
    boxes = [box for box, body in bodies.items() if body and body.tag != "meta"]
    posts = []
    # Comments on a question or an answer are remarks on it. Those on a posting are the thread.
    level = 0 if page.one('[itemtype$="/Question"]') else 1
    for box, depth in zip(boxes, depths(boxes, '[itemtype$="/Comment"]'), strict=True):
        own = fields[box]
        author = own.get("author")
        author = author and fields.get(author, {}).get("name", author)
        posts.append(
            Post(
                body=bodies[box],
                author=attribute(author, "content") or author,
                date=day(own.get("datePublished") or own.get("dateCreated")),
                score=number(own.get("upvoteCount")),
                marks=["accepted answer"] * box.matches("[itemprop~=acceptedAnswer]"),
                depth=max(depth - level, 0),
                anchor=box.attr("id"),
            )
        )
    return Thread(posts=posts) if len(posts) > 1 and any(post.author for post in posts) else None
