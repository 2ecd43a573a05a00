"""Read options and notices, on /v1/read and on the routes that other clients expect."""

import json
import re

import pytest

from fetchwell import ReadOptions
from tests.origin import article, reply
from tests.service.harness import assert_tracked, error_of
from tests.service.pages import CROWDED, GUIDE, MENU_ITEM, RECIPE

ROUTES = ["/v1/read", "/v1/fetch", "/v1/load", "/v1/scrape", "/v2/scrape"]


def post(caller, route, url, /, **options):
    return caller.post(route, ({"urls": [url]} if route == "/v1/load" else {"url": url}) | options)


def markdown(caller, route, url, **options):
    response = post(caller, route, url, **options)
    assert response.status_code == 200, response.text
    if route == "/v1/fetch":
        return response.text
    answer = response.json()
    return answer[0]["page_content"] if route == "/v1/load" else answer.get("data", answer)["markdown"]


def test_read_gives_the_page_that_the_library_does(caller, client, origin):
    url = origin.page(html=GUIDE) + "#limits"
    expected = client.read(url).to_dict() | {"source_bytes": len(GUIDE)}
    assert post(caller, "/v1/read", url).json() == json.loads(json.dumps(expected))
    assert markdown(caller, "/v1/read", url).startswith("## Limits")
    assert caller.billed == 2


def test_a_query_that_finds_nothing_is_an_answer(caller, origin):
    page = post(caller, "/v1/read", origin.page(html=GUIDE), query="zebra").json()
    assert page["markdown"] == "" and page["notices"]


def test_read_refuses_what_it_does_not_take_and_gives_the_cause(caller, origin, internal):
    for name in ("fullPage", "allow_private", "caller", "keep_html"):
        response = post(caller, "/v1/read", origin.page(), **{name: True})
        assert response.status_code == 400 and name in response.json()["error"]["message"]
    assert post(caller, "/v1/read", internal.page()).json()["error"]["cause"] == "unlisted_host"
    assert not origin.seen


@pytest.mark.parametrize("route", ROUTES)
def test_each_route_obeys_the_options(caller, origin, route):
    url = origin.page(html=GUIDE)
    assert markdown(caller, route, url, section="Limits", query=None).startswith("## Limits")
    assert markdown(caller, route, url, selector="#install", links=False).strip() == "## Install"
    assert "Install" not in markdown(caller, route, url, exclude="#install")
    for wrong in ({"full_page": "false"}, {"max_chars": 0}, {"render": ["always"]}, {"timeout_secs": 1000}):
        assert post(caller, route, url, **wrong).status_code == 400


def test_the_advice_is_enough_to_read_to_the_end(caller, origin):
    url, more, parts = origin.page(html=GUIDE), {}, []
    while True:
        part, _, line = markdown(caller, "/v1/fetch", url, max_chars=1000.0, **more).partition("\n\n[fetchwell: ")
        parts.append(part.strip())
        if not (advice := re.search(r'"start_index": \d+', line)):
            break
        more = json.loads(f"{{{advice[0]}}}")
    assert len(parts) > 1 and "\n\n".join(parts) == markdown(caller, "/v1/fetch", url)


@pytest.mark.parametrize("route", ROUTES)
def test_each_route_says_what_was_left_out_and_gives_it(caller, origin, route):
    url = origin.page(html=CROWDED)
    answer = post(caller, route, url).text
    assert "left out" in answer and ("onlyMainContent" if "scrape" in route else "full_page") in answer
    assert MENU_ITEM not in markdown(caller, route, url)
    assert MENU_ITEM in markdown(caller, route, url, full_page=True)


def test_kimis_route_names_no_region_since_it_takes_no_selector(caller, origin):
    url = origin.page(html=CROWDED)
    page = post(caller, "/v1/read", url).json()
    assert page["left_out"]
    assert caller.fetch(url).json()["markdown"] == page["markdown"]
    assert post(caller, "/v1/read", url).json()["left_out"] == page["left_out"]


def test_the_next_page_and_the_facts_are_on_the_routes(caller, origin):
    url = origin.page(html=RECIPE)
    page = post(caller, "/v1/read", url).json()
    assert page["next_url"] == f"{url}?page=2" and "2 eggs" in page["facts"]["ingredients"]
    scraped = post(caller, "/v2/scrape", url).json()["data"]["metadata"]
    assert (scraped["nextUrl"], scraped["facts"]) == (page["next_url"], page["facts"])
    loaded = post(caller, "/v1/load", url).json()[0]["metadata"]
    assert (loaded["next_url"], json.loads(loaded["facts"])) == (page["next_url"], page["facts"])
    assert f"[fetchwell: The next page is at <{url}?page=2>." in markdown(caller, "/v1/fetch", url)
    assert (
        caller.fetch(url).json()["markdown"]
        == f"{page['markdown']}\n\n[fetchwell: The next page is at <{url}?page=2>.]"
    )


@pytest.mark.parametrize(("route", "field"), [("/v1/read", "selector"), ("/v2/scrape", "includeTags")])
def test_a_region_that_was_left_out_can_be_asked_for(caller, origin, route, field):
    url = origin.page(html=CROWDED)
    answer = post(caller, route, url).json()
    selector = (answer.get("left_out") or answer["data"]["metadata"]["leftOut"])[0]["selector"]
    assert MENU_ITEM in markdown(caller, route, url, **{field: [selector] if field == "includeTags" else selector})


def test_kimis_routes_take_no_options_and_advise_none(caller, origin):
    url = origin.page(html=CROWDED)
    assert "fetchwell" not in caller.fetch(url).json()["markdown"]
    assert error_of(post(caller, "/v1/provider/fetch", url, full_page=True)) == (400, "invalid_request")


def test_max_age_bounds_the_cache(caller, origin):
    editions = (reply(article(name), headers={"Cache-Control": "max-age=3600"}) for name in ("Old", "New"))
    url = origin.on("/page", *editions)
    assert "Old" in markdown(caller, "/v1/read", url)
    assert "Old" in markdown(caller, "/v1/read", url, max_age_secs=600)
    assert "New" in markdown(caller, "/v1/read", url, max_age_secs=1e-6)


def test_the_openapi_document_has_every_option(service):
    paths = service.get("/openapi.json").json()["paths"]
    for route in ROUTES:
        schema = paths[route]["post"]["requestBody"]["content"]["application/json"]["schema"]
        assert {option.name for option in ReadOptions.declared("service")} < schema["properties"].keys()


def test_kimi_cli_gets_the_markdown_itself(caller, origin):
    url = origin.page(html=article("Gezeiten – 潮汐"))
    response = caller.post("/v1/fetch", {"url": url}, {"Accept": "text/markdown"})
    assert response.headers["content-type"] == "text/markdown; charset=utf-8"
    assert "潮汐" in response.text and response.text == caller.fetch(url).json()["markdown"]
    assert_tracked(response)
    assert error_of(caller.post("/v1/fetch", {"url": origin.url + "/missing"})) == (404, "markdown_not_found")
    assert caller.billed == 2


def test_every_route_shares_the_keys_limits(service, origin, stalled):
    caller, url = service.caller(concurrency=1), origin.page()
    stalled.add(caller)
    for route in ("/v1/read", "/v1/fetch", "/v2/scrape"):
        refusal = post(caller, route, url)
        assert (refusal.status_code, refusal.headers["x-ratelimit-limit"]) == (429, "1")
    assert not origin.count("/page")
