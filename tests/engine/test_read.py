"""From a URL to a Page."""

import os
import resource
import subprocess
import tempfile
from pathlib import Path

import pytest

from fetchwell import Client, FetchError
from tests.origin import SENTENCE, article, raw, redirect, reply
from tests.support import FETCHWELL, environment, fails

MB = 2**20


def refresh_to(target):
    return reply(f'<meta http-equiv="refresh" content="0; url={target}">')


def test_links_are_made_absolute_against_the_final_url(origin, client):
    final = origin.page("/docs/tides", article(text=f'{SENTENCE} <a href="table">Table</a> <img src="/gauge.png">'))
    page = client.read(origin.on("/", redirect(final)))
    assert (page.url, page.title, page.status, page.truncated) == (final, "Tides | Harbour", 200, False)
    assert page.markdown == f"# Tides\n\n{SENTENCE} [Table]({origin.url}/docs/table) ![image1]({origin.url}/gauge.png)"


def test_markdown_is_asked_for_first_and_kept(origin, client):
    text = "# Tides\n\n* one\n* __two__"
    assert client.read(origin.on("/", reply(text, "text/markdown"))).markdown == text
    assert origin.seen[0].headers["accept"].startswith("text/markdown,")


def test_a_selector_asks_for_html(origin, client):
    assert client.read(origin.page(), selector="p").markdown == SENTENCE
    assert "markdown" not in origin.seen[0].headers["accept"]


def test_meta_refreshes_are_followed_and_count_as_redirects(origin, client):
    assert client.read(origin.on("/", refresh_to(origin.page()))).url == origin.page()
    origin.on("/a", refresh_to("/b"))
    with fails("upstream_failed", "10 redirects"):
        client.read(origin.on("/b", redirect("/a")))


def test_a_meta_refresh_takes_no_credentials_to_another_origin(origin, other_origin, client):
    client.read(origin.on("/", refresh_to(other_origin.page())).replace("//", "//ann:secret@"))
    assert other_origin.seen[0].headers["authorization"] is None


@pytest.mark.parametrize("answer", [reply(""), reply(status=204), reply("<body> </body>"), reply(" \n", "text/plain")])
def test_there_is_no_empty_success(origin, client, answer):
    with fails("no_content"):
        client.read(origin.on("/", answer))


@pytest.mark.parametrize(("size", "truncated"), [(10 * MB, False), (11 * MB, True)])
def test_text_is_cut_at_10_mb_between_characters(origin, client, size, truncated):
    text = "a" + "水" * (size // 3)
    page = client.read(origin.on("/", reply(text, "text/plain")), timeout_secs=120)
    assert page.truncated == any("only its start" in notice for notice in page.notices) == truncated
    assert (page.markdown.count("水"), "\ufffd" in page.markdown) == (10 * MB // 3, False)


def test_a_document_over_50_mb_is_too_large(origin, client):
    with fails("too_large", "50 MB"):
        client.read(origin.on("/", reply(b"%PDF-1.7\n" + bytes(50 * MB))), timeout_secs=120)


@pytest.mark.parametrize(
    "options",
    [
        {"render": "sometimes"},
        {"images": "big"},
        {"selector": "p["},
        {"full_page": "false"},
        {"links": "no"},
        {"fresh": "0"},
    ],
)
def test_bad_options_are_refused(origin, client, options):
    with fails("invalid_request"):
        client.read(origin.page(), **options)


def test_robots_txt_is_obeyed_on_every_hop_when_asked(origin, client, loopback):
    origin.on("/robots.txt", reply("\ufeffUser-agent: fetchwell\r\nDisallow: /private", "text/plain"))
    private = origin.on("/hop", redirect(origin.page("/private")))
    with Client(policy=loopback, respect_robots=True) as polite:
        assert polite.read(origin.page()).status == 200
        with fails("blocked_host", "robots.txt"):
            polite.read(private)
    assert (origin.count("/robots.txt"), origin.count("/private")) == (1, 0)
    assert client.read(private).status == 200


def test_a_missing_robots_txt_allows_all_and_a_failing_one_nothing(origin, other_origin, loopback):
    other_origin.on("/robots.txt", reply(status=500))
    with Client(policy=loopback, respect_robots=True) as polite:
        assert polite.read(origin.page()).status == 200
        with fails("upstream_failed", "robots.txt"):
            polite.read(other_origin.page())


@pytest.mark.parametrize(
    "answer",
    [raw(b"HTTP/1.1 200 OK\r\nContent-Length: 9999999\r\n\r\n" + b" " * 3 * MB), reply(b"%PDF-1.7\n" + bytes(3 * MB))],
    ids=["cut", "damaged"],
)
def test_a_failed_read_leaves_no_temporary_file_open(origin, loopback, answer, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with Client(policy=loopback, cache_mb=0) as client, pytest.raises(FetchError) as caught:
        client.read(origin.on("/", answer), timeout_secs=120)
    assert caught.value.type in ("upstream_failed", "no_content")
    assert [link for link in map(os.path.realpath, Path("/dev/fd").iterdir()) if str(tmp_path) in link] == []


def test_a_large_page_can_be_read_again_from_the_cache(origin, client):
    url = origin.page(html=article() + f"<!--{'x' * 3 * MB}-->", headers={"Cache-Control": "max-age=600"})
    assert client.read(url) == client.read(url)
    assert len(origin.seen) == 1


def test_a_temporary_folder_that_fails_is_not_blamed_on_the_site(origin, client, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    with fails("internal_error", "temporary file: No such file"):
        client.read(origin.on("/", reply(b" " * 3 * MB)), timeout_secs=120)
    assert len(origin.seen) == 1


def test_a_full_disk_is_named(origin):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2 * MB + 100_000,) * 2)

    command = [*FETCHWELL, origin.on("/", reply(b" " * 3 * MB)), "--timeout", "120"]
    run = subprocess.run(command, env=environment(), preexec_fn=limit_files, capture_output=True, timeout=120)
    assert (run.returncode, run.stderr.count(b"\n")) == (1, 1)
    assert b"temporary file: File too large" in run.stderr
