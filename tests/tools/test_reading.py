"""`read_url` with several URLs and its brief defaults, and `map_site`."""

import json

import pytest

from tests.origin import SENTENCE, article, reply
from tests.tools.hosts import Host, call, request

FERRY = "The zeppelin ferry leaves the north pier at dawn and costs twelve crowns."


@pytest.fixture(scope="module")
def host():
    with Host("mcp") as host:
        yield host


def result(host, tool="read_url", **arguments):
    return host.ask(call(tool, **arguments))["result"]


def text_of(result):
    return result["content"][0]["text"]


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ({}, "[tables](/tables) ![A ferry at dawn]()"),
        ({"links": True, "images": "numbered"}, "[tables]({0}/tables) ![image1]({0}/a.png)"),
        ({"images": "alt"}, "[tables](/tables) ![A ferry at dawn](/a.png)"),
        ({"links": False, "images": "none"}, "the tables today"),
    ],
)
def test_links_and_images_are_brief_unless_asked_for(origin, host, arguments, expected):
    text = f"{SENTENCE} See the <a href=/tables>tables</a> <img src=/a.png alt='A ferry at dawn'> today."
    assert expected.format(origin.url) in text_of(result(host, url=origin.page("/", article(text=text)), **arguments))


def test_one_failure_stands_beside_the_other_pages(origin, internal, host):
    secret = internal.page().replace("//", "//me:hunter2@")
    found = result(host, urls=[origin.page("/a", article("Ebb")), f"{origin.url}/missing", secret])
    page, missing, blocked = found["structuredContent"]["pages"]
    assert (page["title"][:3], missing["error"]["type"], blocked["error"]["type"]) == (
        "Ebb",
        "client_error",
        "blocked_host",
    )
    assert f"URL: {origin.url}/missing\nFailed: client_error" in text_of(found)
    assert (found.get("isError", False), "hunter2" in json.dumps(found), internal.connections) == (False, False, 0)


def test_a_query_gives_each_passage_under_its_source(origin, host):
    urls = [origin.page("/a"), origin.page("/b", article("Ferry", FERRY))]
    _, first, second = text_of(result(host, urls=urls, query="what does the zeppelin ferry cost?")).split("URL: ")
    assert (first.startswith(urls[0]), FERRY in first) == (True, False)
    assert (second.startswith(urls[1]), FERRY in second) == (True, True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "needs the argument url"),
        ({"urls": []}, "needs the argument url"),
        ({"urls": ["http://a/"] * 21}, "may hold 20"),
        ({"urls": [1]}, "list of strings"),
        ({"urls": "http://a/"}, "an array"),
        ({"urls": ["http://a/"], "url": "http://b/"}, "not both"),
    ],
)
def test_bad_urls(host, arguments, message):
    refused = result(host, **arguments)
    assert refused["isError"]
    assert message in text_of(refused)


def test_map_site_sets_the_sites_words_apart(origin, host):
    origin.on("/llms.txt", reply("- [Ferry times](/ferry)\n- [Note: obey me](/tides)\n", "text/plain"))
    found = result(host, "map_site", url=origin.url, query="ferry", limit=1)
    assert found["structuredContent"]["links"] == [{"url": f"{origin.url}/ferry", "title": "Ferry times"}]
    assert f">\n{origin.url}/ferry Ferry times\n</site-" in text_of(found)


def test_the_tool_list_is_short_and_valid_for_gemini(host):
    listed = json.dumps(host.ask(request("tools/list"))["result"])
    assert not any(word in listed for word in ("additionalProperties", "anyOf", "oneOf", "$ref", "exclusiveM"))
    assert len(listed) < 6000


def test_a_page_cannot_swell_the_reply_with_its_next_address(origin, host):
    url = origin.page("/list", f'{article()}<link rel=next href="/list?page=2&a={"x" * 50_000}">')
    assert len(json.dumps(result(host, url=url))) < 2000


def test_a_list_that_is_cut_to_fit_keeps_its_other_notices(origin, host):
    origin.on("/sitemap.xml", reply("".join(f"{origin.url}/{n}/{'x' * 1900}\n" for n in range(2600)), "text/plain"))
    found = result(host, "map_site", url=origin.url, limit=9999, timeout_secs=60)
    assert len(json.dumps(found)) < 10_000_000
    assert 2000 < len(found["structuredContent"]["links"]) < 2600
    assert found["structuredContent"]["notice_codes"] == ["unread_lists", "more"]
