"""Real client-rendered apps, and what apps commonly need of a browser."""

import gzip
import re
import shutil
import ssl

import pytest
import trustme

from fetchwell import Client, Policy
from tests.engine.browser import apps
from tests.engine.browser.pages import code, echo_header, echo_socket, shell
from tests.origin import SENTENCE, Origin, article, redirect, reply
from tests.support import fails


@pytest.fixture(scope="module")
def app_files(chromium, tmp_path_factory):
    if not shutil.which("npm"):
        pytest.skip("Node and npm are not installed.")
    return apps.build(tmp_path_factory.mktemp("apps"))


@pytest.mark.parametrize("name", apps.NAMES)
def test_an_app_is_rendered_unasked_from_one_download(read, origin, app_files, name):
    for path, (content_type, data) in app_files.items():
        origin.on(path, reply(data, content_type))
    page = read(f"{origin.url}/{name}")
    assert (page.rendered, page.status, page.notices) == (True, 200, ())
    assert f"# Tides this week\n\n{SENTENCE}" in page.markdown
    assert re.search(r"\| Tuesday +\| 4\.4 m +\|", page.markdown)
    assert not re.search("Loading|Untitled|Unslotted", page.markdown)
    assert origin.count(f"/{name}") == 1


def test_redirected_and_compressed_modules_from_another_origin(read, origin, other_origin):
    anyone = {"Access-Control-Allow-Origin": "*"}
    module = gzip.compress(b"export default await (await fetch('/old', {method: 'POST', body: 'ping'})).text()")
    other_origin.on("/lib@1.js", code(module, content_encoding="gzip", access_control_allow_origin="*"))
    latest = other_origin.on("/lib.js", redirect("/lib@1.js", headers=anyone))
    origin.on("/old", redirect("/new", 307))
    origin.on("/new", reply("pong", "text/plain"))
    assert read(origin.page(html=shell(f"import text from '{latest}'; show(text)"))).markdown.endswith("pong")
    assert (origin.seen[-1].method, origin.seen[-1].body) == ("POST", b"ping")


def test_cors_is_in_force(read, origin, other_origin):
    headers = {"Access-Control-Allow-Origin": origin.url, "Access-Control-Allow-Headers": "x-key"}
    shared, private = other_origin.on("/a", reply("shared", headers=headers)), other_origin.on("/b", reply("private"))
    script = f"""const get = (url, headers) => fetch(url, {{headers}}).then((r) => r.text(), () => 'refused');
        show(await get('{shared}', {{'x-key': '1'}}) + ' ' + await get('{private}'))"""
    assert read(origin.page(html=shell(script))).markdown.endswith("shared refused")
    assert other_origin.seen[0].method == "OPTIONS"


def test_cookies_and_storage_last_for_one_read(read, origin):
    origin.on("/cookies", echo_header("cookie"))
    origin.on("/login", reply(headers=[("Set-Cookie", "c=3; HttpOnly"), ("Set-Cookie", "d=4")]))
    report = "show(await (await fetch('/cookies')).text() + ' and ' + localStorage.length)"
    origin.page("/app", shell(f"await fetch('/login'); localStorage.a = 1; {report}"), headers={"Set-Cookie": "b=2"})
    start = origin.on("/", redirect("/app", headers={"Set-Cookie": "a=1"}))
    assert read(start).markdown.endswith("a=1; b=2; c=3; d=4 and 1")
    assert read(origin.page("/later", shell(report))).markdown.endswith("nothing and 0")


def test_a_login_in_the_url_goes_to_its_own_origin_only(read, origin, other_origin):
    origin.on("/who", echo_header("authorization"))
    script = f"await fetch('{other_origin.url}', {{mode: 'no-cors'}}); show(await (await fetch('/who')).text())"
    assert read(origin.page(html=shell(script)).replace("//", "//a:b@")).markdown.endswith("Basic YTpi")
    assert not {"authorization", "proxy-authorization"} & {name.lower() for name in other_origin.seen[0].headers}


SOCKET = """const socket = new WebSocket(location.origin.replace('http', 'ws') + '/socket', ['old', 'new']);
    socket.onopen = () => socket.send('echo');
    socket.onmessage = ({data}) => show(data + ' ' + socket.protocol + ' ' + isSecureContext)"""


def test_a_websocket_is_carried(read, origin):
    origin.on("/socket", echo_socket)
    url = origin.page(html=shell(SOCKET)).replace("127.0.0.1", "app.test")
    assert read(url).markdown.endswith("echo new false")


def test_an_event_stream_is_carried_while_it_is_open(read, origin):
    def events(visit):
        visit.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\n\r\ndata: first\n\n")
        visit.server.stopping.wait()

    origin.on("/events", events)
    page = read(origin.page(html=shell("new EventSource('/events').onmessage = ({data}) => show(data)")))
    assert page.markdown.endswith("first")


def test_https_works_and_the_engine_checks_each_certificate(chromium, tmp_path):
    def tls(authority):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        authority.issue_cert("app.test").configure_cert(context)
        return context

    trusted = trustme.CA()
    trusted.cert_pem.write_to_path(tmp_path / "ca.pem")
    options = {"policy": Policy(only=["app.test"]), "resolver": lambda name: ["127.0.0.1"]}
    with (
        Origin(tls=tls(trusted)) as site,
        Origin(tls=tls(trustme.CA())) as impostor,
        Client(ca_file=tmp_path / "ca.pem", **options) as client,
    ):
        site.on("/socket", echo_socket)
        site.page(html=shell(f"await fetch('https://app.test:{impostor.port}/').catch(() => 0); {SOCKET}"))
        page = client.read(f"https://app.test:{site.port}/page", timeout_secs=90)
    assert page.markdown.endswith("echo new true")
    assert impostor.connections and not impostor.seen


def test_a_hash_route_picks_the_view(read, origin):
    origin.page("/app", shell("show(location.hash.slice(2))"))
    start = origin.on("/", redirect("/app"))
    for view in ("ebb", "flood"):
        page = read(f"{start}#/{view}")
        assert page.markdown.endswith(view)
        assert page.url == f"{origin.url}/app#/{view}"


def test_the_url_is_where_scripts_took_the_page(read, origin, other_origin):
    other_origin.page("/b", shell("history.replaceState(0, '', '/docs/c'); show('<a href=d>next</a>')"))
    page = read(origin.page(html=shell(f"location.href = '{other_origin.on('/a', redirect('/b'))}'")))
    assert page.url == f"{other_origin.url}/docs/c"
    assert page.markdown.endswith(f"[next]({other_origin.url}/docs/d)")


def test_a_script_may_lead_to_a_download(read, origin):
    origin.on("/t.csv", reply("day,height\nMonday,4\n", "text/csv", headers={"Content-Disposition": "attachment"}))
    page = read(origin.page(html=shell("location.href = '/t.csv'")))
    assert (page.url, page.rendered) == (f"{origin.url}/t.csv", False)
    assert "| Monday" in page.markdown


def test_a_script_that_leads_nowhere_fails_as_a_redirect_would(read, origin):
    with fails("client_error", "404"):
        read(origin.page(html=shell("location.href = '/gone'")))
    with fails("upstream_failed", "loop"):
        read(origin.page("/loop", shell("location.reload()")))


def test_a_meta_refresh_is_followed(read, origin):
    target = origin.page("/target", article())
    page = read(origin.page(html=f"<meta http-equiv=refresh content='0;url={target}'>"), render="always")
    assert page.url == target


def test_failing_requests_shut_out_neither_the_page_nor_the_caller(read, warm, origin):
    origin.on("/log", reply(status=500))
    origin.on("/data", reply(status=503), reply("second try"))
    script = """for (let i = 0; i < 8; i++) await fetch('/log', {method: 'POST'});
        show(await (await fetch('/data')).text());
        for (let i = 0; i < 8; i++) await fetch('/log', {method: 'POST'})"""
    assert read(origin.page(html=shell(script))).markdown.endswith("second try")
    assert warm.fetch(f"{origin.url}/data").status == 200


def test_a_sites_own_code_comes_from_the_cache(read, origin):
    origin.on("/app.js", code("show('cached')", cache_control="max-age=600"))
    for path in ("/one", "/two"):
        assert read(origin.page(path, shell("import '/app.js'"))).markdown.endswith("cached")
    assert origin.count("/app.js") == 1


def test_dialogs_and_unlabelled_legacy_pages(read, origin):
    html = shell("alert(1); confirm(2); show('прилив')").replace("utf-8", "windows-1251").encode("cp1251")
    assert read(origin.on("/", reply(html, "application/octet-stream"))).markdown.endswith("прилив")
