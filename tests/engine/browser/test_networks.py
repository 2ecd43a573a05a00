"""A page's own requests take the operator's route, and carry credentials only for the site itself."""

import time

import pytest

from fetchwell import Client, Policy
from tests.engine.browser.pages import echo_header, echo_socket, shell
from tests.origin import redirect, reply

SECRET = "tide0123456789table"
POLICY = Policy(only=["127.0.0.1", "*.test"])


def at(url, host="site.test"):
    return url.replace("127.0.0.1", host)


@pytest.fixture(scope="module")
def read(chromium):
    credentials = {host: {"Authorization": f"Bearer {SECRET}"} for host in ("site.test", "127.0.0.1")}
    with Client(policy=POLICY, credentials=credentials, accept_language="de", resolver=lambda _: ["127.0.0.1"]) as it:
        yield lambda url: it.read(url, timeout_secs=90)


def logins(origin, path):
    return [seen.headers["authorization"] is not None for seen in origin.seen if seen.path == path]


@pytest.mark.parametrize("host", ["site.test", "127.0.0.1"])  # only the second gets Sec-Fetch-Site over plain HTTP
def test_an_app_reads_its_own_api_and_cannot_show_the_secret(read, origin, host):
    origin.on("/api", echo_header("authorization"))
    origin.on("/events", lambda visit: reply(f"data: {visit.headers['authorization']}\n\n", "text/event-stream")(visit))
    script = """const text = await (await fetch('/api')).text(), events = new EventSource('/events')
    events.onmessage = (event) => { events.close(); show(`${text} ${event.data}`) }"""
    markdown = read(at(origin.page(html=shell(script)), host)).markdown
    assert markdown.count("Bearer REDACTED") == 2 and SECRET not in markdown
    assert {seen.headers["accept-language"] for seen in origin.seen} == {"de"}


def test_scripts_get_no_secret_from_a_stream_or_a_socket(read, origin):
    def events(visit):
        visit.close_connection = True
        visit.wfile.write(f"HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\n\r\ndata: {SECRET[:9]}".encode())
        time.sleep(0.05)
        visit.wfile.write(f"{SECRET[9:]}\n\n".encode())

    origin.on("/events", events)
    origin.on("/socket", echo_socket)
    script = f"""const next = (source) => new Promise((got) => source.onmessage = (event) => got(event.data))
    const socket = new WebSocket('/socket'); socket.onopen = () => socket.send('{SECRET[:9]}' + '{SECRET[9:]}')
    const texts = await Promise.all([next(socket), next(new EventSource('/events'))])
    show(texts.map((text) => [...text].join('.')).join(' '))"""
    assert read(origin.page(html=shell(script))).markdown.count(".".join("REDACTED")) == 2


@pytest.mark.parametrize("host", ["site.test", "127.0.0.1"])
def test_no_other_origin_can_borrow_them(read, origin, other_origin, host):
    api = at(origin.on("/api", reply("{}", "application/json", headers={"Access-Control-Allow-Origin": "*"})), host)
    asks = f"await fetch('{api}'); await fetch('{api}', {{mode: 'no-cors', referrerPolicy: 'no-referrer'}})"
    stranger = at(other_origin.page(html=shell(f"{asks}; show('Done'); parent.postMessage(1, '*')")), "other.test")
    read(stranger)
    framing = shell(f"onmessage = () => show('Done'); app.innerHTML = '<iframe src={stranger}></iframe>'")
    assert read(at(origin.page("/framing", framing), host)).markdown.endswith("Done")
    app = at(origin.page("/app", shell("await fetch('/api'); show('Done')")), host)
    read(at(other_origin.on("/hop", redirect(app)), "other.test"))
    assert logins(origin, "/api") == [False] * 5 and not any(
        seen.headers["authorization"] for seen in other_origin.seen
    )


@pytest.mark.parametrize("scheme", ["http", "socks5"])
def test_requests_and_sockets_go_through_the_proxy(chromium, start_proxy, origin, other_origin, internal, scheme):
    proxy, socket = start_proxy(scheme), other_origin.on("/socket", echo_socket).replace("http", "ws")
    script = f"""await fetch('{internal.url}').catch(() => {{}})
    const socket = new WebSocket('{socket}')
    socket.onopen = () => socket.send('Echoed'); socket.onmessage = (event) => show(event.data)"""
    with Client(policy=POLICY, proxy=proxy.url) as client:
        assert client.read(origin.page(html=shell(script)), timeout_secs=90).markdown.endswith("Echoed")
    assert proxy.carried(f"127.0.0.1:{other_origin.port}") and internal.connections == 0
