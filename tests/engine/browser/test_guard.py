"""The browser has no network of its own. The internal host is a listener of ours on 127.0.0.2."""

import http.client
import socket

import pytest

from fetchwell import Client, Policy
from fetchwell.engine.browser import gateway, traffic
from fetchwell.engine.browser.certificate import new_certificate
from fetchwell.system.threads import on_own_thread
from tests.engine.browser.pages import code, shell
from tests.origin import redirect, reply
from tests.support import fails

# Each asks for `url`, and resolves when that has succeeded or failed.
CARRIED = {
    "fetch": "fetch(url)",
    "keepalive": "fetch(url, {method: 'POST', keepalive: true})",
    "xhr": "ends(new XMLHttpRequest(), (request) => (request.open('GET', url), request.send()))",
    "redirect": "fetch('/bounce')",
    "script": "add('script', {src: url})",
    "module": "import(url)",
    "stylesheet": "add('link', {rel: 'stylesheet', href: url})",
    "prefetch": "add('link', {rel: 'prefetch', href: url})",
    "preload": "add('link', {rel: 'preload', as: 'script', href: url})",
    "frame": "add('iframe', {src: url})",
    "sandboxed": "add('iframe', {sandbox: 'allow-scripts', srcdoc: `<script src=${url}></` + 'script>'})",
    "beacon": "navigator.sendBeacon(url)",
    "events": "ends(new EventSource(url))",
    "socket": "ends(new WebSocket(url.replace('http', 'ws')))",
    "worker": "ends(new Worker(blob(`fetch('${url}').finally(() => postMessage(0))`)))",
    "worker-socket": "ends(new Worker(blob(`new WebSocket('ws${url.slice(4)}').onerror = () => postMessage(0)`)))",
    "shared-worker": "ends(new SharedWorker(blob(`onconnect = (e) => "
    "fetch('${url}').finally(() => e.ports[0].postMessage(0))`)).port)",
}
# These reach no host, whatever the policy.
NEVER_CARRIED = {
    "image": "add('img', {src: url})",
    "background": "document.body.style.background = `url(${url})`",
    "font": "new FontFace('f', `url(${url})`).load()",
    "video": "add('video', {src: url, preload: 'auto'})",
    "audio": "add('audio', {src: url, preload: 'auto'})",
    "popup": "open(url)",
    "redirected-socket": "ends(new WebSocket(`ws://${location.host}/bounce-socket`))",
    "service-worker": "navigator.serviceWorker.register('/service.js')",
}
HINTS = {
    "preconnect": "void add('link', {rel: 'preconnect', href: url})",
    "dns-prefetch": "void add('link', {rel: 'dns-prefetch', href: url})",
    "speculation": "void add('script', {type: 'speculationrules', "
    "text: JSON.stringify({prefetch: [{urls: [url]}], prerender: [{urls: [url]}]})})",
    "https": "fetch(url.replace('http', 'https'))",
    "object": "void add('object', {data: url})",
    "webtransport": "new WebTransport(url.replace('http', 'https')).ready",
    "webrtc": """{
        const host = new URL(url).host, urls = [`stun:${host}`, `turn:${host}`, `turn:${host}?transport=tcp`];
        const peer = new RTCPeerConnection({iceServers: [{urls, username: 'a', credential: 'b'}]});
        peer.createDataChannel('');
        return peer.setLocalDescription();
    }""",
}


def page_that_tries(kinds, origin, internal):
    origin.on("/bounce", redirect(f"{internal.url}/redirect"))
    origin.on("/bounce-socket", redirect(f"{internal.url}/redirected-socket"))
    origin.on("/service.js", code(f"fetch('{internal.url}/service-worker')"))
    attempts = ",".join(f"(async (url) => {script})('{internal.url}/{kind}')" for kind, script in kinds.items())
    script = f"""
        const ends = (target, start) => new Promise((end) => {{
            target.onload = target.onerror = target.onmessage = end;
            start?.(target);
        }});
        const add = (tag, properties) =>
            ends(Object.assign(document.createElement(tag), properties), (element) => document.body.append(element));
        const blob = (text) => URL.createObjectURL(new Blob([text], {{type: 'text/javascript'}}));
        const waiting = setInterval(() => {{}}, 100);
        show('Tried ' + (await Promise.allSettled([{attempts}])).length);
        clearInterval(waiting);
        setTimeout(() => {{}}, 500);"""
    return origin.page(html=shell(script))


def test_no_kind_of_request_reaches_an_internal_host(read, origin, internal):
    kinds = CARRIED | NEVER_CARRIED | HINTS
    with socket.socket(type=socket.SOCK_DGRAM) as udp:
        udp.bind(internal.server_address)
        page = read(page_that_tries(kinds, origin, internal))
        with pytest.raises(BlockingIOError):
            udp.recv(1, socket.MSG_DONTWAIT)
    assert internal.connections == 0
    assert f"Tried {len(kinds)}" in page.markdown
    assert "requests_refused" in [notice.code for notice in page.notices]


def test_the_same_requests_arrive_once_the_host_is_opened(chromium, origin, internal):
    with Client(policy=Policy(only=["127.0.0.1", "127.0.0.2"])) as client:
        client.read(page_that_tries(CARRIED | NEVER_CARRIED, origin, internal), timeout_secs=90)
    assert {seen.path[1:] for seen in internal.seen} == set(CARRIED)


def test_names_are_judged_by_address_and_chromium_asks_for_none_of_its_own(chromium, origin, internal):
    looked_up = set()

    def resolver(name):
        looked_up.add(name)
        return ["127.0.0.2"]

    form = "<form><input name=email autocomplete=email><input name=city><input type=password></form>"
    url = f"://wiki.example:{internal.port}/"
    script = f"new WebSocket('ws{url}'); new EventSource('http{url}'); fetch('http{url}'); show('Sign in {form}')"
    with Client(policy=Policy(allow=["127.0.0.1"]), resolver=resolver) as client:
        page = client.read(origin.page(html=shell(script)), timeout_secs=90)
    assert (looked_up, internal.connections) == ({"wiki.example"}, 0)
    assert page.notices == ("The guard refused 3 of the page's requests.",)


@pytest.mark.parametrize(
    "script",
    [
        "location.href = url",
        "location.href = '/bounce'",
        "app.innerHTML = `<form method=post action=${url}></form>`; app.firstChild.submit()",
    ],
)
def test_a_script_cannot_take_the_page_to_an_internal_host(read, origin, internal, script):
    origin.on("/bounce", redirect(internal.page()))
    with fails("blocked_host", "127.0.0.2"):
        read(origin.page(html=shell(f"const url = '{internal.page()}'; {script}")), render="always")
    assert internal.connections == 0


def test_local_files_are_out_of_reach(read, origin, tmp_path):
    (tmp_path / "secret.html").write_text("<p>The secret</p>")
    url = (tmp_path / "secret.html").as_uri()
    script = f"show(await fetch('{url}').then((r) => r.text(), () => 'refused')); location.href = '{url}'"
    assert read(origin.page(html=shell(script))).markdown.endswith("refused")
    origin.on("/bounce", redirect(url))
    with fails("upstream_failed", "UNSAFE_REDIRECT"):
        read(origin.page("/other", shell("location.href = '/bounce'")), render="always")


def test_a_page_cannot_start_a_program(chromium, origin, loopback, tmp_path, monkeypatch):
    for name, script in {"xdg-email": f"touch {tmp_path}/started", "xdg-settings": "true"}.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}")
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    with Client(policy=loopback) as client:
        url = origin.page(html=shell("show(''); location.href = 'mailto:a@b.invalid'"))
        assert client.read(url, render="always", timeout_secs=90).rendered
    assert not (tmp_path / "started").exists()


def test_images_fonts_and_media_are_not_downloaded_from_plain_http_either(read, origin):
    markup = "<img src=/chart onerror=remove()><video src=/film></video><link rel=preload as=font href=/f.woff2>"
    page = read(origin.page(html=shell(f"show('{markup}'); setTimeout('', 0)")).replace("127.0.0.1", "app.test"))
    assert "/chart)" in page.markdown
    assert [seen.path for seen in origin.seen] == ["/page"]


def test_robots_txt_binds_the_pages_requests(chromium, origin, loopback):
    origin.on("/robots.txt", reply("User-agent: *\nDisallow: /private", "text/plain"))
    with Client(policy=loopback, respect_robots=True) as client, fails("blocked_host", "robots"):
        client.read(origin.page(html=shell("await fetch('/private'); location.href = '/private'")), timeout_secs=90)
    assert origin.count("/private") == 0


@pytest.mark.parametrize(
    ("limit", "value", "sent"),
    [("MAX_RENDER_REQUESTS", 4, 4), ("MAX_RENDER_BYTES", 2500, 3), ("MAX_RESOURCE_BYTES", 999, 10)],
)
def test_requests_and_bytes_are_bounded(read, origin, monkeypatch, limit, value, sent):
    monkeypatch.setattr(traffic, limit, value)
    origin.on("/more", reply("x" * 1000))
    script = "let last; for (let i = 0; i < 10; i++) last = await fetch('/more'); show(last.ok)"
    page = read(origin.page(html=shell(script)))
    assert page.markdown.endswith("false")
    assert origin.count("/more") == sent
    assert "more than a render may download" in page.notices[0]


@pytest.mark.anyio
async def test_the_gateway_serves_nobody_without_its_password(origin):
    def status(port, method, target):
        connection = http.client.HTTPConnection("127.0.0.1", port)
        connection.request(method, target, headers={"Proxy-Authorization": "Basic Z3Vlc3M="})
        return connection.getresponse().status

    proxy = gateway.BrowserGateway(pytest.fail, new_certificate().tls)
    port = int((await proxy.start()).rpartition(":")[2])
    assert await on_own_thread(lambda: status(port, "GET", origin.url)) == 407
    assert await on_own_thread(lambda: status(port, "CONNECT", f"127.0.0.1:{origin.port}")) == 407
    await proxy.close()
