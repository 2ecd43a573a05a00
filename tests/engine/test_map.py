"""Listing a site's pages."""

import gzip
import json

import pytest

from fetchwell import Client
from tests.origin import article, drip, redirect, reply
from tests.support import fails, fetchwell

NAMESPACE = 'xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"'


def sitemap(urls, root="urlset", entry="url"):
    entries = "".join(f"<{entry}><loc>{url}</loc></{entry}>" for url in urls)
    return f"<?xml version='1.0'?><{root} {NAMESPACE}>{entries}</{root}>"


def index(urls):
    return reply(sitemap(urls, "sitemapindex", "sitemap"), "text/xml")


def paths(links):
    return ["/" + link.url.split("/", 3)[3] for link in links]


def codes(links):
    return [notice.code for notice in links.notices]


@pytest.fixture
def site(origin, other_origin):
    base = origin.url
    links = (
        f'<a href="/about">About *us*</a> <a href="/about#team">x</a> <a href="{other_origin.url}/">Elsewhere</a>'
        '<a href="/logo.png">Logo</a> <a hidden href="/trap">Trap</a> <a href="/docs/install">Go</a>'
    )
    origin.page("/", '<link rel=alternate type="application/rss+xml" href="/feed">' + article(text=links))
    origin.on("/llms.txt", reply("# Harbour\r\n\r\n- [Install it](/docs/install): the first steps\r\n", "text/plain"))
    origin.on("/robots.txt", reply(f"User-agent: *\rSITEMAP : {base}/index.xml\r", "text/plain"))
    origin.on("/index.xml", index([f"{base}/docs.xml.gz", f"{base}/index.xml"]))
    packed = gzip.compress(sitemap([f"{base}/docs/tide-tables", f"{base}/docs-old"]).encode())
    origin.on("/docs.xml.gz", reply(packed, "application/gzip"))
    feed = (
        f"<rss><channel><title>News</title><item><title>Storm</title><link>{base}/news/1</link></item></channel></rss>"
    )
    origin.on("/feed", reply(feed, "application/rss+xml"))
    return origin


@pytest.mark.parametrize("workers", [None, 1])
def test_every_kind_of_list_is_read_and_no_listed_page(site, loopback, workers):
    with Client(policy=loopback, workers=workers) as client:
        links = client.map(site.url)
    assert dict(zip(paths(links), (link.title for link in links), strict=True)) == {
        "/docs/install": "Install it",
        "/": "Tides | Harbour",
        "/about": "About *us*",
        "/news/1": "Storm",
        "/docs/tide-tables": "",
        "/docs-old": "",
    }
    assert (links.total, links.notices, len(site.seen)) == (6, (), 7)


def test_what_is_under_the_path_comes_first(site, client):
    assert paths(client.map(f"{site.url}/docs/"))[:2] == ["/docs/install", "/docs/tide-tables"]


def test_a_query_ranks_by_title_and_address(site, client):
    assert paths(links := client.map(site.url, "table of tides", 1)) == ["/docs/tide-tables"]
    assert codes(links) == ["more"]
    assert paths(client.map(site.url, query="storms"))[0] == "/news/1"


@pytest.mark.parametrize(
    ("saved", "notices"),
    [
        (lambda text: text.encode("utf-16"), []),
        (lambda text: "\ufeff\r\n " + text.replace("<loc>", "<loc>\r\n  "), []),
        (lambda text: text.replace("<loc>", "<loc><![CDATA[").replace("</loc>", "]]></loc>"), []),
        (lambda text: text.replace(NAMESPACE, ""), []),
        (lambda text: text.removesuffix("</urlset>") + "<url><lo", ["unread_lists"]),
    ],
)
def test_a_sitemap_as_sites_write_it(origin, client, saved, notices):
    url = origin.on("/pages.xml", reply(saved(sitemap([f"{origin.url}/a?b=1&copy=2"])), "text/html"))
    assert (paths(links := client.map(url)), codes(links)) == (["/a?b=1&copy=2"], notices)


def titled(links):
    return dict(zip(paths(links), (link.title for link in links), strict=True))


@pytest.mark.parametrize("count", [1, 2, 5000])
@pytest.mark.parametrize("before", ["", "<br />\n<b>Warning</b>: no cache\n"])
def test_every_entry_of_a_sitemap_is_listed(origin, client, before, count):
    urls = [f"{origin.url}/{n}" for n in range(count)]
    url = origin.on("/pages.xml", reply(before + sitemap(urls), "text/xml"))
    assert [link.url for link in client.map(url, limit=count + 1)] == urls


@pytest.mark.parametrize("end", ["<url><loc>{}/ha", "<url><loc>{}/ha&#1;<</loc></url></urlset>"])
def test_no_part_of_an_address_is_listed_from_a_broken_sitemap(origin, client, end):
    text = sitemap([f"{origin.url}/a"]).replace("</urlset>", end.format(origin.url))
    links = client.map(origin.on("/pages.xml", reply(text, "text/xml")))
    assert (paths(links), codes(links)) == (["/a"], ["unread_lists"])


def test_a_sitemaps_entities_are_not_expanded(origin, client):
    text = "<!DOCTYPE urlset [<!ENTITY e 'wide'>]>" + sitemap([f"{origin.url}/a?b=&e;"]).partition("?>")[2]
    assert paths(client.map(origin.on("/pages.xml", reply(text, "text/xml")))) == ["/a?b=&e;"]


def test_robots_txt_is_known_by_its_lines(origin, client):
    origin.on("/robots.txt", redirect("/rules"))
    origin.on("/rules", reply("User-agent: *\nSitemap: /pages.txt # all of them", "text/html"))
    origin.on("/pages.txt", reply(f"{origin.url}/a\n{origin.url}/b\n", "text/html"))
    assert paths(client.map(origin.page("/"))) == ["/", "/a", "/b"]


def test_llms_txt_gives_titles_and_its_descriptions_rank(origin, client):
    listed = "- [Q &amp; A](/a): about gates\n- [List[T]](/b): how to rotate credentials\n- Fees: {}/c\n"
    origin.on("/llms.txt", reply(listed.format(origin.url), "text/plain"))
    links = client.map(origin.url, query="rotate credentials")
    assert list(titled(links).items()) == [("/b", "List[T]"), ("/a", "Q & A"), ("/c", "Fees")]


def test_a_pages_cards_pictures_and_closed_menus_are_listed(origin, client):
    body = (
        "<nav><ul hidden><li><a href=/menu>Pilots</a></ul></nav> <a href=/wiki/Node.js>Node<br>in brief</a>"
        "<a href=/card><h2>Storm</h2><p>It blew all night.</p></a> <a href=/quay><img src=q.png alt='The quay'></a>"
    )
    assert titled(client.map(origin.page("/", article() + body))) == {
        "/": "Tides | Harbour",
        "/wiki/Node.js": "Node in brief",
        "/card": "Storm",
        "/quay": "The quay",
        "/menu": "Pilots",
    }


def test_a_script_shell_still_leads_to_its_feed(site, client):
    site.page("/", '<link rel=alternate type="application/rss+xml" href=/feed><div id=root></div><script src=a.js>')
    assert ("/news/1" in paths(links := client.map(site.url)), codes(links)) == (True, ["unread_lists"])


def test_a_page_is_listed_once_however_its_address_is_written(origin, client):
    ends = ["/a/", "/a#top", "/a?utm_source=map", "/a?page=2", "/#/app", "/" + "long" * 600]
    origin.on("/sitemap.xml", reply(sitemap([origin.url + end for end in ends]), "text/xml"))
    links = client.map(origin.page("/", article(text="<a href=/a>Anchors</a>")))
    assert titled(links) == {"/": "Tides | Harbour", "/a": "Anchors", "/a?page=2": "", "/#/app": ""}


def test_a_list_of_another_hosts_pages_is_remarked_on(origin, other_origin, client):
    origin.on("/sitemap.xml", reply(sitemap([f"{other_origin.url}/a"]), "text/xml"))
    assert (paths(links := client.map(origin.page("/"))), codes(links)) == (["/"], ["other_hosts"])


def test_a_page_in_place_of_a_missing_list_lists_nothing(origin, client):
    origin.page("/sitemap.xml", article(text="<a href=/lost>Not found</a>"))
    assert paths(client.map(origin.page("/"))) == ["/"]


def test_a_site_that_moved_is_listed_where_it_is(origin, other_origin, client):
    other_origin.on("/sitemap.xml", reply(sitemap([f"{other_origin.url}/a"]), "text/xml"))
    assert paths(client.map(origin.on("/", redirect(other_origin.page("/"))))) == ["/", "/a"]


def test_lists_pass_the_guard(origin, internal, client):
    origin.on("/sitemap.xml", index([f"{internal.url}/sitemap.xml"]))
    assert (codes(client.map(origin.page("/"))), internal.connections) == (["unread_lists"], 0)
    with fails("blocked_host"):
        client.map(internal.url)


def test_it_stops_at_its_number_of_requests_after_the_likeliest_lists(origin, client):
    origin.on("/part", reply(sitemap([]), "text/xml"))
    wanted = origin.on("/tides.xml", reply(sitemap([f"{origin.url}/tides"]), "text/xml"))
    origin.on("/sitemap.xml", index([*(f"{origin.url}/part?{n}" for n in range(99)), wanted]))
    links = client.map(origin.url, query="tides")
    assert (paths(links), codes(links)[0], len(origin.seen)) == (["/tides"], "stopped_early", 30)


def test_it_stops_at_its_bytes(origin, client, monkeypatch):
    monkeypatch.setattr("fetchwell.engine.map.survey.MAX_MAP_BYTES", 5000)
    large = origin.on("/large.xml", reply(sitemap([f"{origin.url}/{n}" for n in range(999)]), "text/xml"))
    links = client.map(origin.page("/", f'<link rel=sitemap href="{large}">{article()}'))
    assert (paths(links), codes(links)[0]) == (["/"], "stopped_early")


def test_at_the_deadline_it_gives_what_it_has(origin, client):
    client.map(origin.page("/"))  # loads the converter
    origin.on("/sitemap.xml", drip)
    links = client.map(origin.url, timeout_secs=2)
    assert (paths(links), codes(links)) == (["/"], ["stopped_early"])


def test_with_nothing_to_list_the_pages_failure_is_the_answer(origin, client):
    with fails("client_error", "404"):
        client.map(origin.url)


def test_the_command_line(site):
    run = fetchwell("map", site.url, "--limit", 1)
    assert run.stdout.decode() == f"{site.url}/docs/install\tInstall it\n"
    assert b"raise --limit" in run.stderr
    assert json.loads(fetchwell("map", site.url, "--json").stdout)["total"] == 6


def test_sitemaps_can_be_skipped_or_taken_alone(client, site):
    listed = {"/docs/tide-tables", "/docs-old"}
    assert set(paths(client.map(site.url, sitemap="skip"))) == {"/", "/about", "/docs/install", "/news/1"}
    assert not site.count("/robots.txt") + site.count("/sitemap.xml")
    assert set(paths(client.map(site.url, sitemap="only"))) == listed
    assert set(paths(client.map(f"{site.url}/docs.xml.gz", sitemap="only"))) == listed
    site.on("/robots.txt", reply("Sitemap: /plain.txt", "text/plain"))
    with fails("no_content", "No sitemap.*Leave out sitemap"):
        client.map(site.url, sitemap="only")
    site.on("/plain.txt", reply(f"{site.url}/plain", "text/plain"))
    assert paths(client.map(site.url, sitemap="only")) == ["/plain"]


@pytest.mark.parametrize("media_type", ["application/feed+json", "application/json"])
def test_a_json_feed_is_read_when_named_or_asked_for(origin, client, media_type):
    items = [
        {"id": "1", "url": "/news/storm", "title": "Storm\n\ud800", "content_html": "<a href=/other>x</a>"},
        {"id": f"{origin.url}/news/calm", "title": 7},
        {"id": "tag:3"},
        None,
    ]
    text = json.dumps({"version": "https://jsonfeed.org/version/1.1", "items": items}).replace("/", "\\/")
    feed = origin.on("/feed.json", reply("\ufeff" + text, media_type))
    named = (
        f'<link rel=alternate type="{media_type}" href=/feed.json><link rel=alternate type=application/json href=/api>'
    )
    for url in (origin.page("/", named + article()), feed):
        links = client.map(url)
        titles = dict(zip(paths(links), (link.title for link in links), strict=True))
        assert {path: title for path, title in titles.items() if path != "/"} == {
            "/news/storm": "Storm ?",
            "/news/calm": "",
        }
    assert origin.count("/api") == 0


def test_a_broken_json_feed_is_reported(site, client):
    site.on("/feed", reply('{"version": "https://jsonfeed.org/version/1", "items": [{', "application/feed+json"))
    assert codes(client.map(site.url)) == ["unread_lists"]
