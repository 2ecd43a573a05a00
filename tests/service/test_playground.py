"""The page at `/`, in a real browser."""

import json
import re
import shutil
import subprocess

import pytest

from tests.origin import SENTENCE, article, reply
from tests.service.pages import CROWDED, GUIDE, MENU_ITEM, RECIPE
from tests.support import environment

sync_api = pytest.importorskip("playwright.sync_api", reason="the `browser` extra is not installed")
expect = sync_api.expect
expect.set_options(timeout=30_000)

LONG = GUIDE + f"<p>{SENTENCE}</p>" * 60


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("Chromium is not installed")
    with sync_api.sync_playwright() as playwright:
        flags = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


@pytest.fixture
def tab(browser, caller):
    with browser.new_context(permissions=["clipboard-read"]) as context:
        tab, faults = context.new_page(), []
        tab.on("pageerror", lambda fault: faults.append(fault))
        tab.goto(caller.service.url)
        tab.get_by_label("API key").fill(f" {caller.key} ")
        yield tab
    assert not faults


def press(tab, name):
    tab.get_by_role("button", name=re.compile(rf"^\W*{name}")).click()
    expect(tab.locator("form")).to_have_attribute("aria-busy", "false")


def submit(tab, url):
    tab.get_by_label("URL").fill(url)
    press(tab, "Fetch")


def rendered(tab, selector=".page"):
    return tab.frame_locator("iframe").locator(selector)


def panes(tab):
    return rendered(tab), tab.locator("#source")


def copied(tab, name):
    press(tab, name)
    return tab.evaluate("navigator.clipboard.readText()")


def test_markdown_is_shown_beside_its_source_with_its_size(tab, caller, origin):
    submit(tab, origin.page(html=article()))
    markdown = tab.locator("#source").text_content()
    assert rendered(tab, "h1").inner_text() == "Tides" and markdown.startswith(f"# Tides\n\n{SENTENCE}")
    assert "Tides" in tab.locator("#title").inner_text() and tab.get_by_role("status").inner_text().endswith(" ms")
    sizes = tab.locator("#sizes").inner_text()
    assert f"{len(article()):,} bytes" in sizes and f"{len(markdown):,} characters" in sizes
    left, right = tab.locator("iframe").bounding_box(), tab.locator("#source").bounding_box()
    assert left["y"] == right["y"] and left["x"] + left["width"] <= right["x"]
    assert caller.billed == 1


def test_each_fetch_fills_both_panes_from_the_top(tab, origin):
    for name in ("First", "Second", "Third"):
        submit(tab, origin.on(f"/{name}", reply(LONG.replace("Tides", name))))
        expect(rendered(tab, "h1")).to_have_text(name)
        for pane in panes(tab):
            assert pane.evaluate("pane => pane.scrollTop") == 0
            assert pane.evaluate("pane => (pane.scrollTop = 500, pane.scrollTop)") == 500


def test_formulas_notes_and_directions_are_drawn(tab, origin):
    html = (
        f"{LONG}<p>So <math><mfrac><mi>a</mi><mi>b</mi></mfrac></math> of H<sub>2</sub>O<sup><a href=#n>1</a></sup>."
        f"{f'<p>{SENTENCE}</p>' * 30}<p>Python هي لغة برمجة عالية المستوى وسهلة التعلم.<p id=n>Measured at noon."
    )
    submit(tab, origin.page(html=f"<title>Tides</title><article>{html}</article>"))
    above, below = (letter.bounding_box() for letter in rendered(tab, "mfrac mi").all())
    assert above["y"] < below["y"] and rendered(tab, "sub").inner_text() == "2"
    expect(rendered(tab, "p:has-text('Python')")).to_have_css("direction", "rtl")
    rendered(tab, "sup a").click()
    expect(rendered(tab, ".note:target")).to_contain_text("Measured at noon.")
    expect(rendered(tab, ".note")).to_be_in_viewport()


def test_the_outline_scrolls_both_panes_at_no_cost(tab, caller, origin):
    submit(tab, origin.page(html=LONG))
    assert tab.locator("#outline button span").all_inner_texts() == ["Tides", "Install", "Limits"]
    press(tab, "Limits")
    expect(rendered(tab, "h2:text('Limits')")).to_be_in_viewport()
    expect(tab.locator("#source span").last).to_be_in_viewport()
    expect(tab.locator("#source span").first).not_to_be_in_viewport()
    assert caller.billed == 1


def test_a_question_gets_its_passages_and_a_way_back(tab, origin):
    tab.get_by_label("Question").fill("mooring fee")
    submit(tab, origin.page(html=f"{LONG}<h2>Fees</h2><p>The mooring fee is 12 euros a night."))
    passages = tab.locator("#source").text_content()
    assert "12 euros" in passages and "Passages" in tab.locator("#sizes").inner_text()
    assert rendered(tab, ".passage").count() and "best passages" in tab.locator("#notices").inner_text()
    press(tab, "Back to the page")
    assert len(tab.locator("#source").text_content()) > len(passages)


def test_what_was_left_out_is_a_click_away(tab, origin):
    submit(tab, origin.page(html=CROWDED))
    assert MENU_ITEM not in rendered(tab).inner_text()
    tab.locator("#left-out button").first.click()
    expect(rendered(tab)).to_contain_text(MENU_ITEM)
    press(tab, "Back to the page")
    assert MENU_ITEM not in rendered(tab).inner_text()
    tab.get_by_label("Keep menus").check()
    press(tab, "Fetch")
    assert MENU_ITEM in rendered(tab).inner_text()


def test_facts_and_the_next_page(tab, origin):
    origin.on("/page?page=2", reply(article("Serving")))
    submit(tab, origin.page(html=RECIPE))
    assert "2 eggs" in tab.locator("#facts").inner_text()
    press(tab, "Next page")
    assert rendered(tab, "h1").inner_text() == "Serving" and tab.locator("#facts").is_hidden()


@pytest.mark.skipif(not shutil.which("curl"), reason="needs curl")
def test_the_copied_command_gives_the_copied_markdown(tab, origin):
    tab.get_by_label("Question").fill('the "moon\'s" $(tides) `limits` \\ 潮')
    submit(tab, origin.page(html=GUIDE))
    tab.get_by_label("URL").fill("typed since")
    markdown, command = copied(tab, "Copy Markdown"), copied(tab, "Copy curl")
    answer = subprocess.check_output(["sh", "-c", command], env=environment(no_proxy="*"), timeout=60)
    assert markdown and json.loads(answer)["markdown"] == markdown == tab.locator("#source").text_content()


def test_the_keyboard_reaches_and_scrolls_both_panes(tab, origin):
    tab.get_by_label("URL").fill(origin.page(html=LONG))
    tab.get_by_label("URL").press("Enter")
    expect(tab.locator("form")).to_have_attribute("aria-busy", "false")
    for pane in panes(tab):
        for _ in range(15):
            if not pane.evaluate("pane => pane.matches(':focus')"):
                tab.keyboard.press("Tab")
        expect(pane).to_be_focused()
        tab.keyboard.press("PageDown")
        expect(pane).not_to_have_js_property("scrollTop", 0)


def test_the_keyboard_can_skip_the_outline_and_the_links(tab, origin):
    submit(tab, origin.page(html=LONG))
    for steps, pane in enumerate(panes(tab), 1):
        tab.get_by_role("button", name="Fetch").focus()
        for key in ["Tab"] * steps + ["Enter"]:
            tab.keyboard.press(key)
        expect(pane).to_be_focused()


def test_it_fits_a_phone(tab, origin):
    tab.set_viewport_size({"width": 320, "height": 640})
    row = "<tr>" + "<td>A long cell" * 12
    wide = f"<h2>{'wide' * 40}</h2><pre>{'code ' * 80}</pre><table>{row * 3}</table>"
    submit(tab, origin.on(f"/{'path' * 40}", reply(GUIDE + wide)))
    for pane in (tab.locator("html"), *panes(tab)):
        assert pane.evaluate("pane => pane.scrollWidth <= pane.clientWidth")
    assert all(pane.bounding_box()["width"] > 280 and pane.bounding_box()["height"] > 400 for pane in panes(tab))
    button = tab.get_by_role("button", name="Copy curl").bounding_box()
    assert button["x"] + button["width"] < 320


def test_errors_are_clear(tab, origin):
    submit(tab, origin.on("/gone", reply("<b>Gone</b>", "text/plain", 410)))
    assert all(words in tab.get_by_role("alert").inner_text() for words in ("markdown_not_found", "<b>", "track id"))
    submit(tab, origin.page().removeprefix("http://"))  # which stands for https, as on the command line
    assert "use an http:// URL" in tab.get_by_role("alert").inner_text()
    assert "SSL" not in tab.get_by_role("alert").inner_text()
    tab.get_by_label("API key").fill("fw_wrong")
    submit(tab, origin.page())
    assert "key is unknown or revoked" in tab.get_by_role("alert").inner_text()


def test_fetched_content_runs_nothing_and_loads_nothing(tab, caller, origin, other_origin):
    bait = other_origin.page()
    markup = f"<script>fetch('{bait}')</script><img src='{bait}' onerror=\"fetch('{bait}')\"><iframe src='{bait}'>"
    page = caller.post("/v1/read", {"url": origin.page()}).json() | {
        "markdown": f"# Bait {markup}\n\n![chart]({bait}) [link](javascript:alert(1))\n\n{markup}",
        "left_out": [{"label": markup, "chars": 1, "selector": markup}],
        "facts": {markup: [markup]},
        "notices": [markup],
        **dict.fromkeys(("url", "title", "author"), markup),
    }
    tab.route("**/v1/read", lambda route: route.fulfill(json=page))
    submit(tab, origin.page())
    assert "<script>" in rendered(tab, "h1").inner_text() and tab.locator("#title").inner_text() == markup
    assert rendered(tab, "script, img, iframe, a[href^=javascript]").count() == tab.locator("img").count() == 0

    # The frame holds even if markup were to get past the renderer.
    tab.route("**/preview", lambda route: route.fulfill(json={"html": f"<h2>Raw</h2>{markup.partition('<iframe')[0]}"}))
    submit(tab, origin.page())
    assert rendered(tab, "h2").inner_text() == "Raw"
    assert not other_origin.seen and not other_origin.connections
