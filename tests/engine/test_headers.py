"""A caller's own headers in a read."""

import asyncio

import pytest

from fetchwell import AsyncClient
from tests.origin import article, redirect, reply
from tests.support import fails, fetchwell

GREETINGS = {"de": "Guten Tag", "fr": "Bonjour", None: "Good day"}


def in_the_visitors_language(visit):
    """With a lifetime, and without the Vary that it owes."""
    page = article(text=f"{GREETINGS[visit.headers['accept-language']]}, harbour master.</p><p>" * 40)
    reply(page, headers={"Cache-Control": "max-age=600"})(visit)


def test_each_language_has_its_own_cache_entry(client, origin):
    url = origin.on("/", in_the_visitors_language)
    for language in ["de", "fr", None] * 2:
        assert GREETINGS[language] in client.read(url, headers=language and {"Accept-Language": language}).markdown
    assert origin.count("/") == 3


def test_a_continuation_gets_the_copy_in_its_own_language(client, origin):
    url = origin.on("/", in_the_visitors_language)
    first = client.read(url, headers={"Accept-Language": "de"}, max_chars=200)
    rest = client.read(url, headers={"Accept-Language": "fr"}, start_index=first.next_start_index)
    assert "Bonjour" in rest.markdown and "Guten Tag" not in rest.markdown


@pytest.mark.anyio
async def test_reads_with_different_headers_share_no_download(origin, loopback):
    url = origin.on("/", in_the_visitors_language)
    async with AsyncClient(policy=loopback) as client:
        german, french = await asyncio.gather(
            *(client.read(url, headers={"Accept-Language": it}) for it in ("de", "fr"))
        )
    assert "Guten Tag" in german.markdown and "Bonjour" in french.markdown


def test_a_secret_header_stays_with_its_origin_and_out_of_the_cache(client, origin, other_origin):
    url = origin.on("/", redirect(other_origin.page(), headers={"Cache-Control": "max-age=600"}))
    for _ in range(2):
        client.read(url, headers={"X-Api-Key": "tide-table", "Accept": "text/html"})
    assert [seen.headers["x-api-key"] for seen in origin.seen] == ["tide-table"] * 2
    assert [(seen.headers["x-api-key"], seen.headers["accept"]) for seen in other_origin.seen] == [
        (None, "text/html")
    ] * 2


@pytest.mark.parametrize("headers", ["Accept: */*", {"X-Note": "one\r\nHost: two"}, {"X-Count": 1}])
def test_bad_headers_are_refused(client, origin, headers):
    with fails("invalid_request", "header"):
        client.read(origin.page(), headers=headers)
    assert not origin.seen


def test_the_command_line_takes_them(origin, tmp_path):
    url = origin.on("/", in_the_visitors_language)
    assert b"Guten Tag" in fetchwell(url, "-H", "Accept-Language: de", "-H", "X-Tide: low").stdout
    assert origin.seen[0].headers["x-tide"] == "low"
    fetchwell("save", url, tmp_path / "page.html", "--header", "Accept-Language: fr")
    assert "Bonjour" in (tmp_path / "page.html").read_text()
    for language in ("de", "fr"):
        fetchwell(url, "--out", tmp_path / "pages", "-H", f"Accept-Language: {language}")
        assert [GREETINGS[language] in file.read_text() for file in (tmp_path / "pages").iterdir()] == [True]
