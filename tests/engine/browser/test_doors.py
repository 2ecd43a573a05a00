"""When the browser is used, what is said when there is none, and rendering through each door."""

import json
import subprocess
import sys

import pytest

from fetchwell import Client
from fetchwell.engine.browser import finding
from tests.engine.browser.pages import shell
from tests.origin import SENTENCE, article, reply
from tests.service import harness
from tests.support import environment, fails, fetchwell
from tests.tools.hosts import Host, call


@pytest.fixture
def app(origin):
    return origin.page("/app", shell("show('Rendered')"))


@pytest.fixture
def no_chromium(monkeypatch, tmp_path):
    monkeypatch.setattr(finding, "_COMMANDS", ())
    monkeypatch.setenv("PLAYWRIGHT_BROWSERS_PATH", str(tmp_path))


def test_static_content_comes_first(origin, loopback):
    story = {"@type": "Article", "headline": "Tides", "articleBody": SENTENCE * 5}
    in_json_ld = shell("", f"<script type=application/ld+json>{json.dumps(story)}</script>")
    in_noscript = shell("") + f"<noscript>{article(text=SENTENCE * 10)}</noscript>"
    with Client(policy=loopback, browser=False) as client:
        for html in (in_json_ld, in_noscript):
            assert SENTENCE in client.read(origin.page(html=html)).markdown


def test_always_and_never(client, read, origin, app):
    with fails("no_content", "script shell"):
        client.read(app, render="never")
    url = origin.page(html=article() + "<script>document.querySelector('p').append(' Rendered')</script>")
    assert read(url, render="always").markdown.endswith("Rendered")
    assert read(url).markdown.endswith(SENTENCE)


def test_always_needs_no_browser_for_what_is_not_a_web_page(origin, loopback):
    with Client(policy=loopback, browser=False) as client:
        page = client.read(origin.on("/", reply(SENTENCE, "text/plain")), render="always")
        assert (page.markdown, page.rendered) == (SENTENCE, False)
        with fails("no_content", "Rendering was asked for.*--browser on"):
            client.read(origin.page(), render="always")


@pytest.mark.parametrize(
    ("setting", "advice"),
    [(False, "--browser on"), (True, "playwright install chromium"), ("/no/chromium", "/no/chromium.*--browser")],
)
def test_without_a_browser_one_line_says_how_to_get_one(no_chromium, app, loopback, setting, advice):
    with Client(policy=loopback, browser=setting) as client:
        assert client.status()["optional"]["browser"] is False
        with fails("no_content", rf"\AThe page is empty until its scripts run.*{advice}.*\Z"):
            client.read(app)


def test_without_playwright_the_extra_is_named(monkeypatch, client, app):
    monkeypatch.setitem(sys.modules, "playwright", None)
    with fails("no_content", r"fetchwell\[browser\]"):
        client.read(app)


def test_a_browser_that_is_named_needs_no_playwright(monkeypatch, chromium, loopback, app):
    path = finding.find_chromium(True)
    monkeypatch.setitem(sys.modules, "playwright", None)
    with Client(policy=loopback, browser=path) as client:
        assert client.read(app, timeout_secs=90).markdown.endswith("Rendered")


def test_the_newest_chromium_in_playwrights_folder_is_found(no_chromium, tmp_path):
    for build in (1200, 1210):
        path = tmp_path / f"chromium-{build}" / "chrome-linux64" / "chrome"
        path.parent.mkdir(parents=True)
        path.touch(0o755)
    assert finding.find_chromium(True) == str(path)


@pytest.mark.parametrize(
    ("variable", "program"),
    [
        ("HOME", "Applications/Google Chrome.app/Contents/MacOS/Google Chrome"),
        ("HOME", "Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge"),
        ("PROGRAMFILES", "Google/Chrome/Application/chrome.exe"),
        ("LOCALAPPDATA", "Google/Chrome/Application/chrome.exe"),
        ("PROGRAMFILES(X86)", "Microsoft/Edge/Application/msedge.exe"),
    ],
)
def test_chrome_and_edge_are_found_in_their_usual_places(no_chromium, tmp_path, monkeypatch, variable, program):
    monkeypatch.setenv(variable, str(tmp_path))
    (path := tmp_path / program).parent.mkdir(parents=True)
    path.touch(0o755)
    assert finding.find_chromium(True) == str(path)


def test_a_program_loads_the_browsers_code_only_to_render_and_exits_without_closing(chromium, origin, app):
    program = f"""
import sys, fetchwell
client = fetchwell.Client(policy=fetchwell.Policy(only=["127.0.0.1"]))
client.read("{origin.page()}")
print(client.status()["optional"]["browser"], "fetchwell.engine.browser.chromium" in sys.modules)
print(client.read("{app}", timeout_secs=90).rendered)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, env=environment(), timeout=120)
    assert (done.stdout.split(), done.stderr) == ([b"True", b"False", b"True"], b"")


def test_the_command_line(chromium, app):
    done = fetchwell(app, "--json", "--timeout", 90, FETCHWELL_BROWSER=chromium)
    page = json.loads(done.stdout)
    assert page["rendered"] and page["markdown"].endswith("Rendered") and not done.stderr


@pytest.mark.parametrize("protocol", ["rpc", "mcp"])
def test_the_tool_servers(chromium, app, protocol):
    with Host(protocol) as host:
        answer = json.dumps(host.ask(call("read_url", url=app, timeout_secs=90))["result"])
    assert f"{SENTENCE}\\n\\nRendered" in answer


def test_the_service(chromium, app, tmp_path):
    with harness.in_process(tmp_path, tmp_path / "keys.db", "--browser", chromium, "--timeout", 60) as service:
        assert "Rendered" in service.caller().fetch(app).text


def test_a_keys_rules_bind_its_pages_scripts_and_firecrawl_can_wait(chromium, origin, internal, tmp_path):
    secret = internal.on("/secret", reply("Secret", headers={"Access-Control-Allow-Origin": "*"}))
    prying = origin.page("/prying", shell(f"show(await fetch('{secret}').then((r) => r.text(), () => 'Refused'))"))
    late = origin.page(
        "/late", article(text=SENTENCE * 30) + "<script>setTimeout(() => document.body.append('Late'), 2500)</script>"
    )
    flags = ("--browser", chromium, "--timeout", 50, "--only", "127.0.0.1,127.0.0.2")
    with harness.in_process(tmp_path, tmp_path / "keys.db", *flags) as service:
        confined = service.caller(deny=["127.0.0.2"])
        assert "Refused" in confined.fetch(prying).text and not internal.connections
        assert "Secret" in service.caller().fetch(prying).text
        fields = {"url": late, "waitFor": 3000, "onlyMainContent": False}
        assert confined.post("/v2/scrape", fields).json()["data"]["markdown"].endswith("Late")
