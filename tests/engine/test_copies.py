"""A read is never silently stale, and a continuation never silently skips."""

import asyncio
import threading

import pytest

from fetchwell import AsyncClient, Client, Policy
from tests.origin import article, held, redirect, reply
from tests.support import fails, wait_until

FRESH = {"Cache-Control": "max-age=600"}
PARTS = [{"start_index": 0}, {"outline": True}, {"section": "Status"}, {"query": "status"}]


def status(state, headers=()):
    return reply(f"# Status\n\n## Status {state}\n\nThe status is {state}.", "text/markdown", headers=headers)


def paragraphs(first):
    text = "\n\n".join(f"## Day {n}\n\nOn day {n} the gauge was read." for n in range(first, 60))
    return reply(text, "text/markdown", headers={"Cache-Control": "no-store"})


def codes(page):
    return [notice.code for notice in page.notices]


@pytest.mark.parametrize("part", PARTS)
def test_a_part_follows_http_caching(origin, client, part):
    url = origin.on("/", status("red"), status("green", FRESH), status("blue"))
    assert ["green" in client.read(url, **part).markdown for _ in range(3)] == [False, True, True]


def test_a_page_that_is_gone_is_not_answered_from_a_copy(origin, client):
    url = origin.on("/", status("red"), reply(status=404))
    client.read(url)
    with fails("client_error"):
        client.read(url, query="status")


def test_unchanged_bytes_are_not_converted_again(origin, client):
    url = origin.page()
    assert client.read(url).markdown is client.read(url).markdown
    assert len(origin.seen) == 2


@pytest.mark.parametrize("method", ["PUT", "DELETE", "POST", "PATCH"])
def test_a_write_voids_the_url_and_the_one_that_it_names(origin, client, method):
    url = origin.on("/a", status("red", FRESH), reply(status=201, headers={"Location": "/b"}), status("green"))
    named = origin.on("/b", status("red", FRESH), status("green"))
    assert ["red" in client.read(each, query="status").markdown for each in (url, named)] == [True, True]
    client.fetch(url, method, allow_private=True)  # which is another policy
    assert ["green" in client.read(each, query="status").markdown for each in (url, named)] == [True, True]


def test_a_write_voids_what_another_client_left_in_the_folder(origin, loopback, tmp_path):
    url = origin.on("/", status("red", FRESH), reply(status=204), status("green"))
    with (
        Client(policy=loopback, cache=tmp_path) as one,
        Client(policy=Policy(allow="127.0.0.1"), cache=tmp_path) as two,
    ):
        one.read(url)
        two.fetch(url, "PUT")
        assert "green" in one.read(url).markdown


@pytest.mark.anyio
@pytest.mark.parametrize("after_a_write", [False, True])
async def test_a_download_that_began_too_early_is_neither_joined_nor_kept(origin, loopback, after_a_write):
    release = threading.Event()
    url = origin.on("/", held(release, status("red", FRESH)), status("green", FRESH))
    async with AsyncClient(policy=loopback) as client:
        early = asyncio.create_task(client.read(url, fresh=not after_a_write))
        await asyncio.to_thread(wait_until, lambda: origin.seen)
        if after_a_write:
            await client.fetch(url, "PUT")
        assert "green" in (await client.read(url, fresh=not after_a_write)).markdown
        release.set()
        assert "red" in (await early).markdown
        assert "green" in (await client.read(url)).markdown


def test_a_continuation_goes_on_with_its_own_copy_and_says_that_there_is_a_newer(origin, client):
    url = origin.on("/", paragraphs(0), paragraphs(5))
    first = client.read(url, max_chars=500)
    assert "Day 0" not in client.read(url).markdown
    rest = client.read(url, start_index=first.next_start_index)
    assert (first.markdown + rest.markdown).count("## Day") == 60
    assert codes(rest) == ["page_changed", "last_part"]


@pytest.mark.parametrize("part", [{"outline": True}, {"query": "day 30"}])
def test_an_at_number_belongs_to_the_copy_that_gave_it(origin, client, part):
    url = origin.on("/", paragraphs(0), paragraphs(5))
    line = next(line for line in client.read(url, **part).markdown.splitlines() if "Day 30" in line)
    client.read(url, max_chars=100)
    assert client.read(url, start_index=int(line.rpartition("at ")[2][:-1])).markdown.startswith("## Day 30")


@pytest.mark.parametrize(("later", "expected"), [(0, ["last_part"]), (5, ["page_changed", "last_part"])])
def test_when_the_copy_is_gone_a_change_is_reported(origin, client, later, expected):
    url = origin.on("/", paragraphs(0), paragraphs(later)).replace("//", "//ann:secret@")  # of which no copy is kept
    assert codes(client.read(url, start_index=client.read(url, max_chars=500).next_start_index)) == expected
    assert len(origin.seen) == 2


def test_an_offset_past_the_end_of_a_changed_page_names_the_change(origin, client):
    url = origin.on("/", paragraphs(0), paragraphs(59))
    with fails("invalid_request") as caught:
        client.read(url, start_index=client.read(url, max_chars=500).next_start_index, fresh=True)
    assert caught.value.cause == "page_changed"


def test_an_offset_from_elsewhere_is_not_vouched_for(origin, client):
    assert codes(client.read(origin.on("/", paragraphs(0)), start_index=100)) == ["no_earlier_copy", "last_part"]


def test_a_redirects_fragment_wins_and_ours_is_inherited(origin, client):
    page = origin.on("/days", paragraphs(0))
    assert client.read(origin.on("/a", redirect(f"{page}#day-7")) + "#day-9").markdown.startswith("## Day 7")
    assert client.read(origin.on("/b", redirect(page)) + "#day-9").markdown.startswith("## Day 9")
    assert client.read(origin.url + "/a", ignore_fragment=True).markdown.startswith("## Day 0")


@pytest.mark.parametrize(
    ("sent", "partial"), [("0-99/5000", True), ("50-99/100", True), ("", True), ("0-99/100", False)]
)
def test_a_206_that_was_not_asked_for_is_no_whole_page(origin, client, sent, partial):
    url = origin.on("/", reply(article(), status=206, headers={"Content-Range": f"bytes {sent}"}))
    page = client.read(url)
    assert (page.truncated, codes(page), client.fetch(url).truncated) == (partial, ["partial"] * partial, partial)
    assert not client.fetch(url, headers={"Range": "bytes=0-99"}).truncated


def test_a_part_of_a_document_is_the_sites_failure(origin, client):
    with fails("upstream_failed", "only a part"):
        client.read(origin.on("/", reply(b"%PDF-1.7\n", status=206, headers={"Content-Range": "bytes 0-8/999"})))
