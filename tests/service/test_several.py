"""`urls` and `map_site` at /mcp, and Firecrawl's map: what they give, and what they count."""

import socket

import pytest
from firecrawl import Firecrawl

from tests.origin import SENTENCE, article, reply, reset
from tests.service.mcp_calls import HEADERS, read_url
from tests.support import wait_until


def call(caller, name="read_url", **arguments):
    return caller.post("/mcp", read_url("", name=name, arguments=arguments), HEADERS).json()["result"]


def errors(result):
    return [page.get("error", {}).get("type") for page in result["structuredContent"]["pages"]]


def numbered(url, count):
    return [f"{url}?{number}" for number in range(count)]


def test_each_page_that_is_delivered_counts_once(caller, origin, internal):
    first, second = numbered(origin.page(), 2)
    result = call(caller, urls=[first, "nonsense", origin.url + "/missing", internal.page(), second, first])
    assert errors(result) == [None, "invalid_url", "client_error", "blocked_host", None, None]
    assert caller.billed == 2 and not internal.connections


def test_a_call_that_delivers_no_page_counts_nothing(caller, origin):
    urls = numbered(origin.page(), 21)
    assert errors(call(caller, urls=urls[:2], section="Zebras")) == ["invalid_request"] * 2
    for wrong in ({"urls": urls}, {"urls": [1]}, {"urls": urls[:2], "url": urls[0]}, {"urls": urls[0]}):
        assert call(caller, **wrong)["isError"]
    assert caller.billed == 0 and wait_until(lambda: caller.service.under_way == 0)


def test_the_quota_lets_in_as_many_as_it_has_left(service, origin):
    caller, urls = service.caller(quota=3), numbered(origin.page(), 5)
    assert errors(call(caller, urls=[origin.url + "/missing", *urls])).count(None) == 3
    seen = len(origin.seen)
    refusal = call(caller, urls=[origin.url.replace("127.0.0.1", "localhost"), *urls])
    assert refusal["isError"] and "monthly quota" in refusal["content"][0]["text"]
    assert caller.billed == 3 and len(origin.seen) == seen


def test_the_pages_wait_within_the_keys_limits(service, origin):
    caller, under_way, peaks = service.caller(rate=4, concurrency=1), [], []

    def slowly(visit):
        under_way.append(visit)
        peaks.append(len(under_way))
        origin.stopping.wait(0.05)
        under_way.remove(visit)
        reply(article())(visit)

    assert errors(call(caller, urls=numbered(origin.on("/page", slowly), 6))) == [None] * 6
    assert max(peaks) == 1 and caller.billed == 6


def test_a_keys_rules_hold_for_every_tool(service, origin):
    caller = service.caller(deny=["127.0.0.1"])
    assert errors(call(caller, urls=[origin.page()])) == ["blocked_host"]
    assert call(caller, "map_site", url=origin.url)["content"][0]["text"].startswith("blocked_host")
    assert caller.post("/v2/map", {"url": origin.url}).status_code == 403
    assert not origin.connections


def test_no_page_says_what_a_name_resolved_to(start_service, origin, monkeypatch):
    real = socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda host, *args, **more: real("127.0.0.1", *args, **more))
    result = call(start_service(only=()).caller(), urls=[origin.page().replace("127.0.0.1", "wiki.example.com")])
    assert errors(result) == ["blocked_host"] and "127.0.0.1" not in str(result) and not origin.connections


@pytest.fixture
def site(origin):
    pages = {"/tides": "Tide tables", "/fees": "Mooring fees", "/news?week=1": "News"}
    links = "".join(f"<li><a href={path}>{title}</a>" for path, title in pages.items())
    return origin.on("/", reply(f"<title>Harbour</title><p>{SENTENCE}<ul>{links}</ul>"))


def test_map_site_counts_one(caller, site):
    links = call(caller, "map_site", url=site, query="mooring")["structuredContent"]["links"]
    assert links[0] == {"url": f"{site}fees", "title": "Mooring fees"} and caller.billed == 1


def test_firecrawls_map(caller, site, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    firecrawl = Firecrawl(api_key=caller.key, api_url=caller.service.url)

    def paths(**options):
        return {link.url.removeprefix(site) for link in firecrawl.map(site, **options).links} - {""}

    assert paths() == paths(include_subdomains=False) == {"tides", "fees", "news?week=1"}
    assert paths(ignore_query_parameters=True) == {"tides", "fees"}
    (best,) = firecrawl.map(site, search="mooring", limit=1).links
    assert (best.url, best.title) == (f"{site}fees", "Mooring fees") and caller.billed == 4


def test_map_can_leave_subdomains_out(start_service, origin, monkeypatch):
    real = socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda host, *args, **more: real("127.0.0.1", *args, **more))
    caller = start_service(only=("harbour.test", "127.0.0.1")).caller()
    home, www, shop = (origin.url.replace("127.0.0.1", f"{sub}harbour.test") + "/a" for sub in ("", "www.", "shop."))
    www += "/tides"  # or it would be the same page as `home`
    origin.on("/a", reply(f"<a href={www}>Tides</a> <a href={shop}>Shop</a>"))
    for wanted in (True, False):
        links = caller.post("/v2/map", {"url": home, "includeSubdomains": wanted}).json()["links"]
        assert {link["url"] for link in links} - {home} == ({www, shop} if wanted else {www})


def test_map_says_what_it_left_and_ignored(caller, site):
    answer = caller.post("/v2/map", {"url": site, "limit": 1, "location": {"country": "DE"}}).json()
    assert len(answer["links"]) == 1 and "location" in answer["warning"] and "raise limit" in answer["warning"]


def test_map_takes_sitemaps_alone_or_skips_them(caller, origin):
    site = origin.on("/", reply("<!doctype html><a href=/linked>Tides</a>"))
    origin.on("/sitemap.xml", reply(f"<urlset><url><loc>{site}listed</loc></url></urlset>", "text/xml"))
    for sitemap, paths in {"only": {"listed"}, "skip": {"linked"}, None: {"listed", "linked"}}.items():
        answer = caller.post("/v2/map", {"url": site, "sitemap": sitemap}).json()
        assert {link["url"].removeprefix(site) for link in answer["links"]} - {""} == paths and "warning" not in answer


@pytest.mark.parametrize(
    "wrong", [{"limit": 0}, {"limit": 1.5}, {"limit": "5"}, {"search": 1}, {"sitemap": "no"}, {"ignoreCache": "no"}]
)
def test_map_names_a_wrong_field(caller, site, wrong):
    response = caller.post("/v2/map", {"url": site, **wrong})
    assert response.status_code == 400 and response.json()["error"].startswith(next(iter(wrong)))


def test_a_map_that_fails_counts_nothing(caller, origin):
    response = caller.post("/v2/map", {"url": origin.on("/", reset)})
    assert (response.status_code, response.json()["code"], caller.billed) == (500, "SCRAPE_SITE_ERROR", 0)
