"""What curl and browsers read, we read."""

import random

import pytest

from tests.origin import SENTENCE, article, raw, reply
from tests.support import fails

OK = b"HTTP/1.1 200 OK\r\nContent-Type: text/plain\r\n"
SLOPPY = {
    "length twice": OK + b"Content-Length: 5\r\ncontent-length: 5\r\n\r\ntides",
    "length as a list": OK + b"Content-Length: 5, 5\r\n\r\ntides",
    "length twice, once padded": OK + b"Content-Length: 005\r\nContent-Length: 5\r\n\r\ntides",
    "an empty length": OK + b"Content-Length: \r\n\r\ntides",
    "space before a colon": OK + b"X-Tide : low\r\nContent-Length\t: 5\r\n\r\ntides",
    "bytes after the body": OK + b"Content-Length: 5\r\n\r\ntides\r\n<!-- cached -->\0",
    "bytes after the chunks": OK + b"Transfer-Encoding: chunked\r\n\r\n5\r\ntides\r\n0\r\n\r\njunk",
    "chunks and a length": OK + b"Content-Length: 99\r\nTransfer-Encoding: chunked\r\n\r\n5\r\ntides\r\n0\r\n\r\n",
    "a line that is no header": OK + b"Notice in index.php\r\nContent-Length: 5\r\n\r\ntides",
    "a folded header": OK + b"X-Tide: low\r\n water\r\nContent-Length: 5\r\n\r\ntides",
    "bare line feeds": b"HTTP/1.1 200 OK\nContent-Type: text/plain\nContent-Length: 5\n\ntides",
    "early hints first": b"HTTP/1.1 103 X\r\nLink: </a>\r\n\r\n" + OK + b"Content-Length : 5\r\n\r\ntides",
    "a type twice": OK + b"Content-Type: text/plain\r\nContent-Length: 5\r\n\r\ntides",
}


@pytest.mark.parametrize("name", SLOPPY)
def test_a_sloppy_reply_is_read_however_it_arrives(client, origin, name):
    data, chance = SLOPPY[name], random.Random(name)

    def in_pieces(visit):
        cuts = sorted(chance.sample(range(len(data)), 3))
        for start, end in zip([0, *cuts], [*cuts, len(data)], strict=True):
            visit.wfile.write(data[start:end])
            visit.server.stopping.wait(0.002)
        visit.close_connection = True

    for answer in [raw(data), *[in_pieces] * 4]:
        assert client.fetch(origin.on("/", answer)).body == b"tides"


def test_lengths_that_disagree_are_refused(client, origin):
    with fails("upstream_failed", "valid HTTP"):
        client.fetch(origin.on("/", raw(OK + b"Content-Length: 5\r\nContent-Length: 3\r\n\r\ntides")))


@pytest.mark.parametrize("extra", [b"junk", b"HTTP/1.1 200 OK\r\nX-", OK + b"Content-Length: 5\r\n\r\nwrong"])
def test_bytes_after_a_body_never_answer_the_next_call(client, origin, extra):
    url = origin.on("/", lambda visit: visit.wfile.write(OK + b"Content-Length: 5\r\n\r\ntides" + extra))
    assert client.fetch(url).body == b"tides"
    assert client.fetch(origin.on("/next", reply("right")), "POST").body == b"right"


def test_a_body_in_answer_to_head_is_dropped(client, origin):
    assert client.fetch(origin.on("/", raw(OK + b"Content-Length: 5\r\n\r\ntides")), "HEAD").body == b""


def test_a_tidy_server_keeps_its_connection(client, origin):
    for method in ("GET", "HEAD", "GET"):
        client.fetch(origin.page(), method)
    assert origin.connections == 1


@pytest.mark.parametrize("path", ["/page?", "/?", "/page??", "/page?a=b?", "/a%20b/../c%2F?"])
def test_a_query_goes_as_it_is(client, origin, path):
    sent = path.replace("/a%20b/..", "")
    origin.page(sent)
    assert client.fetch(origin.url + path).final_url == origin.url + sent
    assert origin.seen[0].path == sent


@pytest.mark.parametrize("refresh", ["0; url=/it's", '1;URL="/it\'s"', "0,/it's", "0.5 ; url = /it's"])
def test_a_read_follows_a_refresh_header(client, origin, refresh):
    target, url = origin.page("/it's"), origin.on("/", reply("<p>Moved</p>", headers={"Refresh": refresh}))
    assert client.read(url).url == target
    assert client.fetch(url).final_url == url


@pytest.mark.parametrize("refresh", ["30", "0", "0; url=/page", "300; url=/logout", "0; url=javascript:go()", "soon"])
def test_a_page_that_refreshes_later_or_to_itself_is_read(client, origin, refresh):
    assert SENTENCE in client.read(origin.page(headers={"Refresh": refresh})).markdown
    assert len(origin.seen) == 1


def test_an_empty_page_is_not_waited_on(client, origin):
    assert client.read(origin.on("/", reply(headers={"Refresh": f"5; url={origin.page()}"}))).url == origin.page()


def test_a_refresh_is_judged_and_counted_as_a_redirect(client, origin, internal):
    with fails("blocked_host"):
        client.read(origin.on("/", reply(headers={"Refresh": f"0; url={internal.url}"})))
    origin.on("/b", reply(headers={"Refresh": "0; url=/a"}))
    with fails("upstream_failed", "redirects"):
        client.read(origin.on("/a", reply(headers={"Refresh": "0; url=/b"})))


@pytest.mark.parametrize("stumble", [reply(status=404), reply(status=406), reply(status=500), reply(), reply(" \n")])
def test_a_site_that_stumbles_on_markdown_is_asked_for_html(client, origin, stumble):
    url = origin.on("/", lambda visit: (stumble if "markdown" in visit.headers["accept"] else reply(article()))(visit))
    assert SENTENCE in client.read(url).markdown
    assert len(origin.seen) == 2


@pytest.mark.parametrize(("status", "requests"), [(404, 2), (403, 1), (500, 3)])
def test_html_is_asked_for_once(client, origin, status, requests):
    with fails("upstream_failed" if status == 500 else "client_error", str(status)):
        client.read(origin.on("/", reply(status=status)))
    assert len(origin.seen) == requests
