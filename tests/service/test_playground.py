import shutil

import pytest

from fetchwell.service.preview import render
from tests.origin import SENTENCE, article, reply

sync_api = pytest.importorskip("playwright.sync_api", reason="the `browser` extra is not installed")


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("Chromium is not installed")
    with sync_api.sync_playwright() as playwright:
        flags = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


@pytest.fixture
def tab(browser, service):
    with browser.new_context() as context:
        tab = context.new_page()
        tab.goto(service.url)
        yield tab


def submit(tab, key, url):
    tab.get_by_label("API key").fill(key)
    tab.get_by_label("URL").fill(url)
    tab.get_by_role("button", name="Fetch").click()
    tab.wait_for_selector("button:enabled")


def test_markdown_is_shown_beside_its_source(tab, caller, origin):
    submit(tab, f" {caller.key} ", origin.page(html=article()))
    assert tab.frame_locator("iframe").locator("h1").inner_text() == "Tides"
    assert tab.locator("#source").inner_text().startswith(f"# Tides\n\n{SENTENCE}")
    assert "Tides" in tab.locator("#title").inner_text() and tab.get_by_role("status").inner_text().endswith(" ms")
    left, right = tab.locator("iframe").bounding_box(), tab.locator("#source").bounding_box()
    assert left["y"] == right["y"] and left["x"] + left["width"] <= right["x"]
    assert caller.billed == 1


def test_errors_are_clear(tab, caller, origin):
    submit(tab, "fw_wrong", origin.page())
    assert "key is unknown or revoked" in tab.get_by_role("alert").inner_text()
    submit(tab, caller.key, origin.on("/gone", reply("<b>Gone</b>", "text/plain", 410)))
    assert all(words in tab.get_by_role("alert").inner_text() for words in ("markdown_not_found", "<b>", "track id"))


def test_fetched_content_runs_nothing_and_loads_nothing(tab, caller, origin, other_origin):
    bait = other_origin.page()
    markup = f"<script>fetch('{bait}')</script><img src='{bait}' onerror=\"fetch('{bait}')\"><iframe src='{bait}'>"
    markdown = f"# Bait {markup}\n\n![chart]({bait}) [link](javascript:alert(1))\n\n{markup}"
    tab.route(
        "**/v1/tools/fetch", lambda route: route.fulfill(json={"url": markup, "title": markup, "markdown": markdown})
    )
    submit(tab, caller.key, origin.page())
    frame = tab.frame_locator("iframe")
    assert "<script>" in frame.locator("h1").inner_text() and tab.locator("#title").inner_text() == markup
    assert frame.locator("script, img, iframe, a[href^=javascript]").count() == 0

    # The frame holds even if markup were to get past the renderer.
    tab.route("**/preview", lambda route: route.fulfill(json={"html": f"<h2>Raw</h2>{markup.partition('<iframe')[0]}"}))
    submit(tab, caller.key, origin.page())
    assert frame.locator("h2").inner_text() == "Raw"
    tab.frames[1].wait_for_load_state()
    assert not other_origin.seen and not other_origin.connections


def test_an_images_name_and_address_stay_text():
    assert render('![<b>](<a"b>)') == '<p><span class="image" title="a%22b">&lt;b&gt;</span></p>\n'
