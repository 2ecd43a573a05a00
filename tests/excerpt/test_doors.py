"""Parts of a page through the library and the command line."""

import json

from tests.excerpt.pages import MANUAL, filler
from tests.origin import reply
from tests.support import fails, fetchwell


def markdown(text):
    return reply(text, "text/markdown", headers={"Cache-Control": "no-store"})


def test_a_page_is_downloaded_once_however_long(origin, client):
    url = origin.on("/", markdown(text := filler(4000)), markdown("Changed."))
    pages = [client.read(url, max_chars=20_000)]
    while start := pages[-1].next_start_index:
        pages.append(client.read(url, max_chars=20_000, start_index=start))
    assert "".join(page.markdown for page in pages) == text
    assert origin.count("/") == 1


def test_an_id_in_html_is_a_fragment(origin, client):
    text = "is described here at some length, so that it counts as the content of the page."
    html = f"<h1>Guide</h1><h2 id=é1>Ebb</h2><p>The ebb {text}<h2>Flood</h2><p>The flood {text}"
    url = origin.page(html=f"<meta charset=utf-8>{html}") + "#é1"
    assert client.read(url).markdown == f"## Ebb\n\nThe ebb {text}"
    assert "Flood" in client.read(url, ignore_fragment=True).markdown


def test_a_bad_option_costs_no_download(origin, client):
    with fails("invalid_request", "max_chars"):
        client.read(origin.page(), max_chars=-1)
    assert not origin.seen


def test_the_command_line(origin):
    url = origin.on("/", markdown(MANUAL))
    run = fetchwell(url, "--max-chars", 300, "--section", "use")
    assert run.stdout.startswith(b"## Use")
    start = run.stderr.split(b"--start-index ")[1].strip().decode()
    rest = json.loads(fetchwell(url, "--start-index", start, "--json").stdout)
    assert rest["markdown"] == MANUAL[int(start) :]
    assert fetchwell(url + "#use", "--ignore-fragment").stdout.decode().strip() == MANUAL


def test_extract_takes_the_same_options(tmp_path):
    (path := tmp_path / "manual.md").write_text(MANUAL)
    assert fetchwell("extract", path, "--query", "zeppelin").stdout.endswith(b"twelve crowns.\n")
    assert fetchwell("extract", path, "--outline").stdout.startswith(b"# Manual (")
