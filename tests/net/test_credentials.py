"""The operator's credentials: where they go, and that they never come back."""

import gzip
import html
import json
import random
import textwrap
from base64 import b64encode
from urllib.parse import quote, quote_plus

import pytest

from fetchwell import Client, Policy
from tests.origin import SENTENCE, article, redirect, reply
from tests.support import fails

SECRET = "tk_9f3/Lw+Qx7_Harbour=="
BEARER = {"Authorization": f"Bearer {SECRET}"}


def logged_in(credentials=None, policy=None, **options):
    policy = policy or Policy(only=["127.0.0.1", "*.test"])
    credentials = credentials or {"site.test": BEARER}
    return Client(policy=policy, credentials=credentials, resolver=lambda host: ["127.0.0.1"], **options)


def at(url, host="site.test"):
    return url.replace("127.0.0.1", host)


def sent(origin, name="authorization"):
    return [seen.headers[name] for seen in origin.seen]


@pytest.fixture
def client():
    with logged_in() as client:
        yield client


def test_they_go_to_their_host_alone(client, origin, tmp_path):
    url = origin.page()
    client.read(at(url))
    client.fetch(at(url, "SITE.test."), "POST")
    client.save(at(url), tmp_path / "page")
    for host in ("127.0.0.1", "sub.site.test", "mysite.test", "site.test.other.test", "site.test@other.test"):
        client.read(at(url, host))
    assert [SECRET in (value or "") for value in sent(origin)] == [True] * 3 + [False] * 5


def test_a_host_may_have_a_port(origin, other_origin):
    with logged_in({f"https://site.test:{origin.port}/": BEARER}) as client:
        client.read(at(origin.page()))
        client.read(at(other_origin.page()))
    assert sent(origin) + sent(other_origin) == [BEARER["Authorization"], None]


def test_plain_http_gets_them_only_at_a_host_that_was_opened(origin, tls_origin, office_ca):
    with logged_in(policy=Policy(allow=["127.0.0.1"]), ca_file=office_ca.file) as client:
        client.read(at(tls_origin.page()))
        with fails("client_error", "not sent: this is plain HTTP.*--allow site.test"):
            client.read(at(origin.page(status=401)))
    assert sent(tls_origin) + sent(origin) == [BEARER["Authorization"], None]


@pytest.mark.parametrize(
    "leading_to",
    [
        redirect,
        lambda url: reply(headers={"Refresh": f"0; url={url}"}),
        lambda url: reply(f'<meta http-equiv="refresh" content="0; url={url}">'),
    ],
    ids=["redirect", "header", "meta"],
)
def test_they_stay_behind_once_another_origin_has_a_say(client, origin, other_origin, leading_to):
    back = other_origin.on("/back", leading_to(at(origin.page(status=403))))
    origin.on("/away", leading_to(back))
    with fails("client_error", "another origin led here"):
        client.read(at(origin.on("/", leading_to("/away"))))
    assert sent(origin) == [BEARER["Authorization"]] * 2 + [None] and sent(other_origin) == [None]


def test_a_map_takes_them_to_its_own_site_alone(client, origin, other_origin):
    sitemap = f"<urlset><url><loc>{at(origin.url)}/a?key={quote(SECRET)}</loc></url></urlset>"
    listed = at(origin.on("/pages.xml.gz", reply(gzip.compress(sitemap.encode()), "application/gzip")))
    for site in (origin, other_origin):
        site.on("/robots.txt", reply(f"Sitemap: {listed}", "text/plain"))
        site.page("/", article(text="<a href=/tides>Tides</a>"))
    assert any("key=REDACTED" in link.url for link in client.map(at(origin.url)))
    assert all(sent(origin))
    origin.seen.clear()
    client.map(other_origin.url)
    assert sent(origin) == [None]


@pytest.mark.parametrize("header", ["Host", "Range", "X-Forwarded-Host", "X_HTTP_Method_Override"])
def test_a_caller_cannot_steer_them(client, origin, header):
    client.fetch(at(origin.page()), headers={header: "other.test"})
    assert sent(origin) == [None]


def test_a_refused_login_is_named(client, origin):
    with fails("client_error", "credentials were sent, and may have expired"):
        client.read(at(origin.page(status=401)))


def test_cookies_join_those_of_redirects_and_a_new_session_is_not_shown(origin):
    url = origin.on("/", redirect("/page", headers={"Set-Cookie": "route=b"}))
    origin.page(headers={"Set-Cookie": "session=renewed-0123456789"})
    with logged_in({"site.test": {"Cookie": "session=0123456789"}}) as client:
        assert "set-cookie" not in client.fetch(at(url)).headers
    assert sent(origin, "cookie") == ["session=0123456789", "session=0123456789; route=b"]


FORMS = {
    "plain": SECRET,
    "upper case": SECRET.upper(),
    "in a URL": quote(SECRET, safe=""),
    "twice in a URL": quote(quote_plus(SECRET)),
    "in JSON": SECRET.replace("/", "\\/").replace("=", "\\u003d"),
    "as entities": "".join(f"&#{ord(char)};" for char in SECRET),
    "as sloppy entities": "".join(f"&#x{ord(char):08x}" for char in SECRET),
    "with places to wrap": "{}<wbr>{}&shy;{}\u200b{}<!-- -->{}".format(*textwrap.wrap(SECRET, 5)),
    "in base64": b64encode(f"Bearer {SECRET}.".encode()).decode(),
    "in hex": SECRET.encode().hex(),
}


@pytest.mark.parametrize("form", FORMS)
def test_an_echo_is_blanked_everywhere(origin, tmp_path, form):
    echo = FORMS[form]
    page = article(f"Key {echo}", f"{SENTENCE} <a href='/{echo}'>{echo}</a>")
    url = at(origin.page(html=page, headers={"X-Echo": echo, "Cache-Control": "max-age=600"}))
    with logged_in(cache=tmp_path / "cache", cache_for=600) as client:
        read, response = client.read(url, keep_html=True), client.fetch(url)
        client.save(url, tmp_path / "saved")
        with fails("client_error") as caught:
            client.fetch(at(origin.on("/no", reply(f"Bad key {echo}", "text/plain", 400))))
        moved = client.fetch(at(origin.on("/moved", redirect(f"/page?key={echo}"))))
        shown = [read.markdown, read.title, read.html, response.body_text, response.headers["x-echo"], caught.value]
        shown += [(tmp_path / "saved").read_text(), moved.final_url]
        assert SECRET not in repr(client.status())
    assert all("REDACTED" in str(text) and echo not in str(text) and SECRET not in str(text) for text in shown)
    assert SENTENCE in read.markdown
    assert not any(SENTENCE.encode() in file.read_bytes() for file in (tmp_path / "cache").rglob("*") if file.is_file())


def test_an_echo_that_only_conversion_brings_together(client, origin):
    url = at(origin.page(html=article(text=f"{SENTENCE} {SECRET[:9]}<span>{SECRET[9:]}</span>")))
    assert SECRET[9:16] not in client.read(url).markdown
    assert SECRET[9:16] not in client.read(url, query=SECRET[:6]).markdown


@pytest.mark.parametrize(
    "answer",
    [
        reply(article(text=f"Bad key {SECRET[:9]}<b>{SECRET[9:]}</b>"), status=403),
        reply(f"Bad key {SECRET[:9]}\r\n{SECRET[9:]}", "text/plain", 403),
        reply(f"Bad key {SECRET}".encode("utf-32"), "text/plain; charset=utf-32", 403),
    ],
    ids=["tags", "lines", "charset"],
)
def test_an_echo_that_only_an_error_would_bring_together(client, origin, answer):
    with fails("client_error", "HTTP 403. Its body is not shown") as caught:
        client.read(at(origin.on("/", answer)))
    assert SECRET[9:16] not in str(caught.value)


@pytest.mark.parametrize("form", [None, *FORMS])
def test_a_binary_file_is_untouched_or_said_to_be_changed(client, origin, tmp_path, form):
    echo = FORMS[form].encode() if form else b""
    noise = random.Random(3).randbytes(300_000)
    before, after = noise[: 256 * 1024 - 9] + b"\0", b"\0" + noise  # across two pieces
    url = at(origin.on("/", reply(before + echo + after, "application/zip")))
    saved, response = client.save(url, tmp_path / "file"), client.fetch(url)
    assert (tmp_path / "file").read_bytes() == response.body
    assert response.body.startswith(before) and response.body.endswith(after)
    assert (b"REDACTED" in response.body) == saved.redacted == response.redacted == bool(form)
    assert saved.to_dict().get("redacted") == response.to_dict().get("redacted") == (True if form else None)


@pytest.mark.parametrize("charset", ["utf-16-le", "utf-16-be"])
def test_an_echo_in_another_coding(client, origin, charset):
    body = gzip.compress(f"key {SECRET} end".encode(charset))
    response = client.fetch(at(origin.on("/", reply(body, headers={"Content-Encoding": "gzip"}))))
    assert response.body.decode(charset) == f"key {'REDACTED'.ljust(len(SECRET), 'X')} end"


def test_no_cut_and_no_chunk_shows_a_part(client, origin):
    chance = random.Random(17)
    body = "".join("." * chance.randrange(60) + SECRET for _ in range(4000))
    url, clean = at(origin.on("/", reply(body, "text/plain"))), body.replace(SECRET, "REDACTED".ljust(len(SECRET), "X"))
    for size in [*range(1, 90, 7), *chance.sample(range(len(body)), 4), len(body) - 1, len(body), len(body) + 1]:
        response = client.fetch(url, max_bytes=size)
        assert (response.body_text, response.truncated) == (clean[:size], size < len(body))


def test_a_reply_that_is_not_http_is_not_quoted(client, origin):
    with fails("upstream_failed", "valid HTTP") as caught:
        client.fetch(at(origin.on("/", lambda visit: visit.wfile.write(f"{SECRET}\r\n\r\n".encode()))))
    assert SECRET[:8] not in str(caught.value) and caught.value.__cause__ is None


@pytest.mark.parametrize(
    ("headers", "secrets", "words"),
    [
        (
            {"Cookie": 'theme=default; user_session=hunter; _x="a81f03bc77"; tz=Europe%2FLondon; user=octocat'},
            ["hunter", "a81f03bc77"],
            ["default", "Europe/London", "octocat"],
        ),
        ({"Authorization": f"Basic {b64encode(b'administrator:lowwater').decode()}"}, ["lowwater"], ["administrator"]),
        ({"Authorization": f"Basic {b64encode(b'tidetable:').decode()}"}, ["tidetable"], ["Basic"]),
        ({"X-Api-Key": "lowwater", "X-GitHub-Api-Version": "2022-11-28"}, ["lowwater"], ["2022-11-28"]),
    ],
)
def test_the_parts_that_are_secret_are_blanked_and_no_others(origin, headers, secrets, words):
    with logged_in({"site.test": headers}) as client:
        text = client.read(at(origin.page(html=article(text=html.escape(" ".join(secrets + words)))))).markdown
    assert [word for word in secrets + words if word in text] == words


FILES = {
    "json": json.dumps({"site.test": BEARER}).encode(),
    "json with a mark": json.dumps({"site.test": BEARER}, indent=2).encode("utf-8-sig"),
    "powershell": f"site.test\r\nAuthorization: Bearer {SECRET}\r\n".encode("utf-16"),
    "toml": f'# wiki\n["site.test"]\nAuthorization = "Bearer {SECRET}" # mine\n'.encode(),
    "yaml": f"---\nother.test:\n  Cookie: a=b\nsite.test:\n  Authorization: 'Bearer {SECRET}'\n".encode(),
}


@pytest.mark.parametrize("kind", FILES)
def test_the_file_is_read_as_people_write_it(origin, tmp_path, kind):
    (tmp_path / "credentials").write_bytes(FILES[kind])
    with logged_in(tmp_path / "credentials") as client:
        client.fetch(at(origin.page()))
    assert sent(origin) + sent(origin, "cookie") == [BEARER["Authorization"], None]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "names no host"),
        (f"Authorization: Bearer {SECRET}", "Line 1.*no line above"),
        (f"site.test\nCookie: a=b\n*.other.test\nAuthorization: Bearer {SECRET}", "Line 3"),
        (f"site.test\nCookie: a=b\nhttps://other.test/wiki\nAuthorization: Bearer {SECRET}", "Line 3"),
        (f'{{"site.test":\n{{"Authorization": {SECRET}}}}}', "Line 2.*JSON"),
        (f'{{"site.test": "{SECRET}"}}', "map each host"),
        (f'{{"{SECRET}": {{"a": "b"}}}}', "Host 1"),
        (f'{{"site.test": {{"Bearer {SECRET}": "a"}}}}', "cannot be sent"),
        (f'{{"site.test": {{"Cookie": "{SECRET}\\nHost: a"}}}}', "cannot be sent"),
        (f"site.test\tTRUE\t/\tTRUE\t0\tsession\t{SECRET}", "cookies.txt"),
    ],
)
def test_a_bad_file_is_refused_unquoted(tmp_path, text, words):
    (tmp_path / "credentials").write_text(text)
    with fails("invalid_request", words) as caught:
        logged_in(tmp_path / "credentials")
    assert SECRET[:8] not in str(caught.value)
