"""Several pages in one call."""

import json
import threading

import pytest

from fetchwell import FetchError
from tests.excerpt.pages import filler
from tests.origin import article, reply
from tests.support import fails

FERRY = "The zeppelin ferry leaves the north pier at dawn and costs twelve crowns."


def markdown(text):
    return reply(text, "text/markdown")


def test_each_url_has_its_page_or_its_error_in_order(origin, client):
    broken = [origin.on(f"/{number}", reply(status=500, headers={"Retry-After": "99"})) for number in range(9)]
    one, two = origin.page("/one", article("One")), origin.page("/two", article("Two"))
    outcomes = client.read_many(iter([one, *broken, "nonsense", two, one]))
    shown = [outcome.type if isinstance(outcome, FetchError) else outcome.title[:3] for outcome in outcomes]
    assert shown == ["One", *["upstream_failed"] * 9, "invalid_url", "Two", "One"]
    assert origin.count("/one") == 1


def test_they_are_read_at_once_but_four_at_a_time_from_a_host(origin, client):
    four = threading.Barrier(4)

    def together(visit):
        four.wait(30)
        reply(article())(visit)

    url = origin.on("/", together)
    assert [page.status for page in client.read_many([f"{url}?{n}" for n in range(8)], timeout_secs=60)] == [200] * 8
    assert origin.connections == 4


def test_they_share_max_chars_and_each_can_be_continued(origin, client):
    texts = ["Short.", filler(100), filler(200)]
    urls = [origin.on(f"/{n}", markdown(text), markdown("Changed.")) for n, text in enumerate(texts)]
    short, one, two = pages = client.read_many(urls, max_chars=3000)
    assert 2000 < sum(len(page.markdown) for page in pages) <= 3000
    assert (short.markdown, short.next_start_index) == ("Short.", None)
    assert one.markdown + client.read(urls[1], start_index=one.next_start_index).markdown == texts[1]
    assert two.next_start_index


def test_a_query_ranks_across_pages_and_drops_repeats(origin, client):
    texts = [filler(50), f"{filler(50)}\n\n## Ferry\n\n{FERRY}", f"## Ferry\n\n{FERRY}\n\n## Other\n\n{filler(50)}"]
    urls = [origin.on(f"/{n}", markdown(text)) for n, text in enumerate(texts)]
    pages = client.read_many(urls, "what does the zeppelin ferry cost?", 1000)
    assert [page.url for page in pages] == urls
    assert (pages[0].markdown, sum(page.markdown.count(FERRY) for page in pages)) == ("", 1)
    assert sum(len(page.markdown) for page in pages) <= 1000


def records(origin, path, *items):
    return origin.on(path, reply(json.dumps({"items": items}), "application/json"))


def test_a_url_that_is_given_twice_does_not_double_the_reply(origin, client):
    url = origin.on("/", markdown(f"{FERRY}\n\n{filler(50)}"))
    assert 600 < sum(len(page.markdown) for page in client.read_many([url] * 3, max_chars=900)) <= 900
    first, second = client.read_many([url] * 2, "what does the zeppelin ferry cost?")
    assert (FERRY in first.markdown, second.markdown, second.notices[0].code) == (True, "", "repeats")


def test_a_record_that_two_replies_share_is_given_once(origin, client):
    ferry, barge = {"boat": "zeppelin ferry"}, {"boat": "zeppelin barge"}
    urls = [records(origin, "/a", ferry), records(origin, "/b", barge, ferry), records(origin, "/c", ferry)]
    pages = client.read_many(urls, "zeppelin")
    assert [(page.markdown.count("ferry"), page.markdown.count("barge")) for page in pages] == [(1, 0), (0, 1), (0, 0)]
    assert [notice.code for notice in pages[2].notices] == ["repeats"]


def test_replies_that_do_not_match_leave_their_room_to_the_one_that_does(origin, client):
    urls = [records(origin, f"/{n}", {"id": n}) for n in range(9)] + [records(origin, "/a", {"id": 9, "note": FERRY})]
    assert f'{{"id":9,"note":"{FERRY}"}}' in client.read_many(urls, "zeppelin", 300)[-1].markdown


@pytest.mark.parametrize("json_path", [None, "$.items[*]"])
@pytest.mark.parametrize("max_chars", [None, 1000, 12_000])
def test_the_items_of_several_replies_fill_one_max_chars(origin, client, json_path, max_chars):
    urls = [records(origin, f"/{n}", *({"id": f"{n}-{k}", "note": FERRY} for k in range(200))) for n in range(2)]
    sizes = [len(page.markdown) for page in client.read_many(urls, "zeppelin", max_chars, json_path=json_path)]
    assert all(0.35 < size / (max_chars or 4000) <= 0.5 for size in sizes)


def test_a_missing_section_fails_only_its_page(origin, client):
    found, missing = client.read_many([origin.page("/a", article("Ebb")), origin.page("/b")], section="Ebb")
    assert (found.markdown[:5], missing.type) == ("# Ebb", "invalid_request")


@pytest.mark.parametrize(("urls", "options"), [("http://a/", {}), ([1], {}), (None, {}), ([], {"start_index": 5})])
def test_bad_arguments_are_one_error(client, urls, options):
    with fails("invalid_request"):
        client.read_many(urls, **options)


def test_four_pages_of_a_host_are_read_at_once(client, origin):
    all_four = threading.Barrier(4)

    def answer(visit):
        all_four.wait(10)
        reply(article())(visit)

    pages = client.read_many([f"{origin.on('/', answer)}?{number}" for number in range(4)])
    assert [page.status for page in pages] == [200] * 4
