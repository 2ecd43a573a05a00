"""Firecrawl's routes, through its own SDKs."""

import json
import shutil
import socket
import ssl
import subprocess
from pathlib import Path

import pytest
import trustme
from firecrawl import Firecrawl
from firecrawl.v2.utils.error_handler import FirecrawlError, RequestTimeoutError

from tests.origin import SENTENCE, Origin, article, drip, redirect, reply, reset
from tests.service.pages import CROWDED, MENU_ITEM, SHOP
from tests.support import environment, npm_install


@pytest.fixture
def firecrawl(caller, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    return Firecrawl(api_key=caller.key, api_url=caller.service.url)


def test_a_scrape_and_its_metadata(firecrawl, caller, origin):
    final, url = origin.page(html=SHOP), origin.on("/old", redirect("/page"))
    document = firecrawl.scrape(url, timeout=300_000)
    assert SENTENCE in document.markdown
    assert (document.raw_html, document.html, document.links, document.warning) == (None,) * 4
    about = document.metadata
    assert (about.source_url, about.url, about.status_code) == (url, final, 200)
    assert (about.title, about.description, about.language) == ("Tide clock", "A clock.", "en")
    assert caller.billed == 1


@pytest.mark.parametrize("version", ["v1", "v2"])
def test_what_is_selected_holds_for_every_format(firecrawl, origin, version):
    scrape = firecrawl.v1.scrape_url if version == "v1" else firecrawl.scrape

    def forms(**options):
        document = scrape(origin.page(html=SHOP), formats=["markdown", "html", "links"], **options)
        return document.markdown, document.html, document.links

    *texts, links = forms()
    assert all("40 euros" in text and MENU_ITEM not in text for text in texts)
    assert links == [f"{origin.url}/manual.pdf"]
    *texts, links = forms(only_main_content=False, exclude_tags=[".offer", "h1"])
    assert all(MENU_ITEM in text and "Buy two" not in text and "Tide clock" not in text for text in texts)
    assert links == [f"{origin.url}/home", f"{origin.url}/manual.pdf"]
    *texts, links = forms(include_tags=["h1", ".price", " "])
    assert all("Tide clock" in text and "40 euros" in text and SENTENCE not in text for text in texts)
    assert links == []


def test_html_is_clean_and_raw_html_is_not(firecrawl, origin):
    document = firecrawl.scrape(origin.page(html=SHOP), formats=["html", "rawHtml"])
    assert document.raw_html == SHOP
    assert '<p class="price">' in document.html and f'src="{origin.url}/clock.png"' in document.html
    assert "track" not in document.html and "Obey" not in document.html


def test_tags_and_formats_do_not_fail_what_is_not_html(firecrawl, caller, origin):
    url = origin.on("/notes", reply(SENTENCE, "text/plain"))
    document = firecrawl.scrape(url, formats=["markdown", "html"], exclude_tags=["nav"])
    assert SENTENCE in document.markdown and document.html is None
    assert "excludeTags were ignored" in document.warning and 'no "html"' in document.warning
    assert caller.billed == 1


def test_max_age_is_a_bound_and_never_makes_a_page_stale(firecrawl, origin):
    kept = origin.on("/kept", *(reply(article(name), headers={"Cache-Control": "max-age=3600"}) for name in "AB"))
    live = origin.on("/live", *(reply(article(name)) for name in "AB"))
    titles = [
        firecrawl.scrape(url, max_age=age).metadata.title[0] for url in (kept, live) for age in (10**20, 10**6, 0)
    ]
    assert "".join(titles) == "AABABB"


def test_headers_reach_the_site_and_the_key_does_not(firecrawl, origin):
    url = origin.on("/page", *(reply(article(name), headers={"Cache-Control": "max-age=3600"}) for name in "AB"))
    documents = [firecrawl.scrape(url, headers={"Cookie": f"user={name}"}) for name in "AB"]
    assert [(document.metadata.title[0], document.warning) for document in documents] == [("A", None), ("B", None)]
    assert [visit.headers["cookie"] for visit in origin.seen] == ["user=A", "user=B"]
    assert not any("authorization" in visit.headers for visit in origin.seen)


def test_a_region_that_was_left_out_is_named_in_firecrawls_terms(caller, origin):
    data = caller.post("/v2/scrape", {"url": origin.page(html=CROWDED)}).json()["data"]
    assert f'"{data["metadata"]["leftOut"][0]["selector"]}" in includeTags' in data["warning"]


def test_what_is_ignored_is_named(firecrawl, origin):
    formats, actions = ["markdown", "screenshot"], [{"type": "wait", "milliseconds": 1}]
    warning = firecrawl.scrape(origin.page(), formats=formats, mobile=True, actions=actions, wait_for=10).warning
    assert all(name in warning for name in ("screenshot", "mobile", "actions", "waitFor"))
    assert "blockAds" not in warning


@pytest.mark.parametrize("status", [404, 429, 500])
def test_a_sites_status_is_in_the_metadata(firecrawl, caller, origin, status):
    document = firecrawl.scrape(origin.on("/page", reply("Sorry", status=status)))
    assert (document.markdown, document.metadata.status_code) == ("", status)
    assert f"HTTP {status}" in document.metadata.error and document.warning == document.metadata.error
    assert caller.billed == 0


def test_a_site_that_fails_is_not_tried_until_its_breaker_opens(firecrawl, origin):
    for _ in range(2):
        with pytest.raises(FirecrawlError) as caught:
            firecrawl.scrape(origin.on("/broken", reset))
        assert (caught.value.status_code, caught.value.code) == (500, "SCRAPE_SITE_ERROR")
    assert SENTENCE in firecrawl.scrape(origin.page()).markdown


def test_a_name_that_does_not_resolve(start_service, monkeypatch):
    def without_dns(host, *args, real=socket.getaddrinfo, **options):
        return real(host, *args, **options) if host == "127.0.0.1" else []

    monkeypatch.setattr(socket, "getaddrinfo", without_dns)
    caller = start_service(only=("gone.test",)).caller()
    response = caller.post("/v2/scrape", {"url": "gone.test/page"})
    assert (response.status_code, response.json()["code"]) == (500, "SCRAPE_DNS_RESOLUTION_ERROR")


def test_timeout_is_in_milliseconds(firecrawl, origin):
    with pytest.raises(RequestTimeoutError, match=r"0\.2 s.* with timeout ") as caught:
        firecrawl.scrape(origin.on("/slow", drip), timeout=200)
    assert caught.value.code == "SCRAPE_TIMEOUT"


@pytest.mark.parametrize(
    "wrong",
    [
        {"onlyMainContent": "false"},
        {"includeTags": "main"},
        {"maxAge": -1},
        {"formats": "html"},
        {"waitFor": 2000, "timeout": 1000},
    ],
    ids=lambda wrong: next(iter(wrong)),
)
def test_a_wrong_field_is_named(caller, origin, wrong):
    response = caller.post("/v2/scrape", {"url": origin.page(), **wrong})
    assert (response.status_code, response.json()["success"]) == (400, False)
    assert response.json()["error"].startswith(next(iter(wrong)))


def test_no_field_weakens_anything(caller, origin, internal):
    loose = {"skipTlsVerification": True, "allow_private": True, "proxy": internal.url}
    trustme.CA().issue_cert("127.0.0.1").configure_cert(context := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER))
    with Origin(tls=context) as untrusted:
        answers = [
            caller.post("/v2/scrape", {"url": site.page(), **loose}).json() for site in (internal, untrusted, origin)
        ]
    assert [answer.get("code") for answer in answers] == ["security_risk", "SCRAPE_SSL_ERROR", None]
    assert all(name in answers[2]["data"]["warning"] for name in loose)
    assert not internal.connections and not untrusted.seen


@pytest.mark.skipif(not shutil.which("npm"), reason="needs Node")
def test_with_the_javascript_sdk(caller, origin, tmp_path):
    npm_install(tmp_path, "@mendable/firecrawl-js@4.52.0")
    script = shutil.copy(Path(__file__).with_name("firecrawl.mjs"), tmp_path)
    origin.page(html=SHOP), origin.on("/broken", reset)
    job = json.dumps({"apiKey": caller.key, "apiUrl": caller.service.url, "site": origin.url})
    run = subprocess.run(["node", script, job], env=environment(no_proxy="*"), capture_output=True, timeout=300)
    assert run.returncode == 0, run.stderr
    got = json.loads(run.stdout)
    for document in (got["v1"], got["v2"]):
        assert MENU_ITEM in document["markdown"] and "Buy two" not in document["html"] and not document.get("warning")
        assert document["links"] == [f"{origin.url}/home", f"{origin.url}/manual.pdf"]
    assert [link["url"] for link in got["map"]["links"]] == [f"{origin.url}/manual.pdf"]
    assert got["missing"]["metadata"]["statusCode"] == 404
    assert got["broken"] == {"status": 500, "code": "SCRAPE_SITE_ERROR"}
