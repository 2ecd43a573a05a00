"""The front page or a folder of a repository, its releases, and the list of those that are trending."""

from urllib.parse import unquote

from turbohtml import Element

from fetchwell.sites.page import SitePage
from fetchwell.sites.readers.github.payload import payload, repository_name
from fetchwell.sites.shapes import Entry, File, Finding, Hyperlink, Listing, Post, Repository, Thread
from fetchwell.sites.values import attribute, day, line, number

_STARS = '#repo-stars-counter-star,a.social-count[href$="/stargazers"],a[href$="/stargazers"] :is(strong,.text-bold)'
_FORKS = '#repo-network-counter,a.social-count[href*="/network"],a[href$="/forks"] strong'
_ENTRIES = ".react-directory-filename-column a,:is([role=rowheader],td.content) a.js-navigation-open:not([rel])"
_ABOUT = ".BorderGrid-cell > p.f4,.BorderGrid-cell > div > p.f4,[itemprop=about],[class*=SidebarAbout] p"
_RELEASE_NOTES = "[data-test-selector=body-content],.release .markdown-body"


def read_repository(page: SitePage) -> Finding:
    data = payload(page)
    items = data.find("tree")["items"].each
    entries = [item["name"].text + "/" * (item["contentType"].text == "directory") for item in items]
    entries = entries or [line(link.text) + "/" * ("/tree/" in attribute(link, "href")) for link in page.all(_ENTRIES)]
    readme = page.one("article.markdown-body,#readme .plain")
    if readme is None and (html := (data.find("overviewFiles").first or data.find("readme"))["richText"].text):
        readme = page.embed(html)
    counts = {"stars": number(page.one(_STARS)), "forks": number(page.one(_FORKS))}
    if not entries and not (readme and counts["stars"]):  # a script may load the list of files
        return None
    licence = page.one(".BorderGrid-cell a:has(.octicon-law)")
    website = page.address(".BorderGrid-cell a[role=link]")
    topics = ", ".join(dict.fromkeys(line(topic.text) for topic in page.all("a.topic-tag")))
    return Repository(
        title=unquote(page.path.strip("/")),
        details=[
            *(f"{count} {name}" for name, count in counts.items() if count),
            "archived" if "archived" in page.text(".flash-warn.flash-full.text-center") else None,
            None if licence and "View license" in licence.text else licence,
            Hyperlink(website, website),
            topics and f"topics: {topics}",
        ],
        description=page.one(_ABOUT) or data.find("sidebarAbout")["description"].text,
        entries=list(dict.fromkeys(entries)),
        readme=File("README", rendered=readme) if readme else None,
        within="article.markdown-body",
    )


def read_releases(page: SitePage) -> Finding:
    boxes = (notes.closest("section,.release") or notes.closest(".Box") for notes in page.all(_RELEASE_NOTES))
    if not (releases := page.all("section:has(> h2.sr-only):has(.Box-body)") or list(filter(None, boxes))):
        return None
    return Thread(
        title=f"Releases of {repository_name(page)}",
        posts=[_release(box) for box in dict.fromkeys(releases)],
        next_url=page.address("a.next_page"),
    )


def _release(box: Element) -> Post:
    return Post(
        body=box.select_one(_RELEASE_NOTES),
        name=box.select_one(':is(h1,.f1 a,a[href*="/releases/tag/"]):not(.markdown-body *)'),
        author=box.select_one("a[data-hovercard-type=user]:not(.markdown-body *,:has(img))"),
        date=day(box.select_one("[datetime]")),
        marks=list(dict.fromkeys(line(label.text) for label in box.select(".Label--success,.Label--warning"))),
    )


def read_trending(page: SitePage) -> Finding:
    rows = page.all('article.Box-row:has(a[href$="/stargazers"])')
    return Listing(title=page.metadata.title, entries=[_trending(row) for row in rows], within="main") if rows else None


def _trending(row: Element) -> Entry:
    address = attribute(row.select_one(":is(h1,h2) a"), "href")
    stars = number(row.select_one('a[href$="/stargazers"]'))
    about = map(row.select_one, ("[itemprop=programmingLanguage]", ".float-sm-right"))
    return Entry([Hyperlink(address.strip("/"), address), f"{stars} stars", *about], text=row.select_one("p"))
