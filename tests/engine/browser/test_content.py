"""What is read from a rendered page, and when."""

import json
import threading

import pytest

from fetchwell.engine.browser.settling import Observation, Settling
from tests.engine.browser.pages import shell
from tests.origin import SENTENCE, held, reply
from tests.support import fails

HIDING = [
    "display: none",
    "visibility: hidden",
    "content-visibility: hidden",
    "opacity: 0",
    "font-size: 0",
    "color: transparent",
    "color: white; background: #fff",
    "position: absolute; left: -9999px",
    "position: absolute; clip: rect(0, 0, 0, 0)",
    "clip-path: inset(50%)",
    "text-indent: -9999px",
    "height: 0; overflow: hidden",
    "transform: scale(0)",
]
SHOWING = [
    "position: relative; left: 600px",
    "position: absolute; left: 3000px",
    "overflow: hidden",
    "color: transparent; background: linear-gradient(red, blue); background-clip: text",
    "opacity: 0; animation: enter 60s forwards",
    "opacity: 0; transition: opacity 1s",
]


def test_what_a_linked_sheet_hides_is_dropped(read, origin):
    rules = "".join(f".s{number} {{ {rule} }}" for number, rule in enumerate(HIDING + SHOWING))
    rules += "@keyframes enter { to { opacity: 1 } } .back { visibility: visible } .hidden { display: block }"
    origin.on("/site.css", reply(rules, "text/css"))
    markup = "".join(
        f"<div class=s{number}>{'Unseen' if rule in HIDING else 'Seen'} {number}.</div>"
        for number, rule in enumerate(HIDING + SHOWING)
    )
    markup += "<div class=s1>Unseen wrapper.<p class=back>Seen child.</p></div><p class=hidden hidden>Seen anyway.</p>"
    markup += "<div role=tabpanel class=s0>Seen tab.</div><noscript>Unseen fallback.</noscript>"
    html = shell(f"app.innerHTML = '{markup}'", "<link rel=stylesheet href=/site.css>")
    markdown = read(origin.page(html=html), full_page=True).markdown
    assert "Unseen" not in markdown
    assert markdown.count("Seen") == len(SHOWING) + 3, markdown


def test_the_page_cannot_change_how_it_is_written_down(read, origin):
    script = """show('<form><input name=attributes><input name=childNodes><input name=style></form>');
        const wrapper = app.appendChild(document.createElement('p'));
        wrapper.style.display = 'none';
        wrapper.innerHTML = '<div>Unseen</div>';
        app.append('<b>text</b> \\ud800');
        getComputedStyle = Text = NodeFilter = () => ({})"""
    markdown = read(origin.page(html=shell(script)), full_page=True).markdown
    assert "Unseen" not in markdown and "**" not in markdown and "b>text" in markdown.replace("\\", "")


def test_code_formulas_and_metadata_survive(read, origin):
    formula = "<math><semantics><mi>h</mi><annotation encoding=application/x-tex>h^2</annotation></semantics></math>"
    script = f"""show('<span style=display:none>{formula}</span>');
        app.appendChild(document.createElement('pre')).textContent = 'if a < b:\\n    pass';
        document.title = 'Set by script'"""
    page = read(origin.page(html=shell(script, "<meta name=description content=Heights>")))
    assert "$h^2$" in page.markdown and "if a < b:\n    pass" in page.markdown
    assert page.description == "Heights"


def test_a_selector_waits_for_the_browser(read, origin):
    assert read(origin.page(html=shell("show('Chosen')")), selector="#last").markdown == "Chosen"
    story = json.dumps({"@type": "Article", "headline": "Tides", "articleBody": SENTENCE * 5})
    with_article = shell("show('Chosen')", f"<script type=application/ld+json>{story}</script>")
    assert read(origin.page(html=with_article), selector="#last").markdown == "Chosen"


def test_late_content_is_waited_for(read, origin):
    release = threading.Event()
    origin.on("/slow", held(release, reply("Arrived")))
    origin.on("/asked", lambda visit: (threading.Timer(0.2, release.set).start(), reply()(visit)))
    script = """show('Early');
        setTimeout(async () => { fetch('/asked'); show(await (await fetch('/slow')).text()) }, 1700)"""
    assert read(origin.page(html=shell(script))).markdown.endswith("Arrived")


def test_what_waits_for_a_frame_or_for_coming_into_view_is_loaded(read, origin):
    script = """show('Early');
        last.style.marginTop = '4000px';
        const reveal = () => requestAnimationFrame(() => last.append(' ' + document.visibilityState));
        new IntersectionObserver(([entry]) => entry.isIntersecting && reveal()).observe(last)"""
    assert read(origin.page(html=shell(script))).markdown.endswith("Early visible")


def test_a_page_that_never_settles_gives_what_it_has(read, origin):
    read(origin.page("/warm", shell("show('')")))
    page = read(origin.page(html=shell("show(''); setInterval(() => last.append('more '), 10)")), timeout_secs=6)
    assert SENTENCE in page.markdown and "more more" in page.markdown
    assert page.notices == ("The page was still loading when it was read.",)


def test_a_page_that_stays_empty_says_so(read, origin, internal):
    with fails("no_content", r"A browser ran the page's scripts\..* refused 1 of"):
        read(origin.page(html=shell(f"import '{internal.url}/app.js'")))


def settles_at(look_at):
    settling = Settling(0)
    return next((tick / 100 for tick in range(2000) if settling.is_settled(look_at(tick / 100), tick / 100)), None)


def look(text=0, wording=0, bare=False, loading=False, **timers):
    return Observation(text=text, wording=wording, bare=bare, loading=loading, **timers)


@pytest.mark.parametrize(
    ("look_at", "seconds"),
    [
        pytest.param(lambda t: look(), 0.02, id="finished"),
        pytest.param(lambda t: look(bare=True), 0.75, id="empty and idle"),
        pytest.param(lambda t: look(wakes_in=60 - t), 0.02, id="a distant timer"),
        pytest.param(lambda t: look(wakes_in=1 - t) if t < 1 else look(1, 1), 1.02, id="a near timer"),
        pytest.param(lambda t: look(wakes_in=3 - t, fills_in=3 - t) if t < 3 else look(1, 1), 3.02, id="little text"),
        pytest.param(lambda t: look(bare=True, wakes_in=4 - t) if t < 4 else look(1, 1), 4.02, id="a placeholder"),
        pytest.param(lambda t: look(bare=True, loading=True) if t < 9 else look(1, 1), 9.02, id="a slow API"),
        pytest.param(lambda t: look(loading=t < 3), 3.02, id="a slow API beside other text"),
        pytest.param(lambda t: look(loading=True), 5, id="a long poll"),
        pytest.param(lambda t: look(text=t, wakes_in=0), 1.5, id="a clock"),
        pytest.param(lambda t: look(int(t) % 3, int(t) % 3, wakes_in=0.5), 3.03, id="a carousel"),
        pytest.param(lambda t: look(t, t, wakes_in=0), None, id="endless news"),
    ],
)
def test_when_a_page_counts_as_settled(look_at, seconds):
    assert settles_at(look_at) == pytest.approx(seconds, abs=0.011)


@pytest.mark.parametrize("body", ["<h1>Tides</h1><p>Loading…", "<h1>{{ title }}</h1><p>{{ date }} {{ author }}"])
def test_an_app_that_failed_to_start_is_no_page(read, origin, body):
    with fails("no_content", "still empty"):
        read(origin.page("/", f"<meta charset=utf-8><script src=/gone.js></script>{body}"))
