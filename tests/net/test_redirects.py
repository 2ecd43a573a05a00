import pytest

from tests.origin import raw, redirect, reply
from tests.support import fails

SECRETS = {"Authorization": "Bearer a", "Cookie": "a=1", "X-Api-Key": "a"}


@pytest.mark.parametrize(
    ("status", "method", "then"),
    [
        (301, "POST", "GET"),
        (302, "POST", "GET"),
        (302, "PUT", "PUT"),
        (303, "PUT", "GET"),
        (303, "HEAD", "HEAD"),
        (307, "POST", "POST"),
        (308, "PATCH", "PATCH"),
    ],
)
def test_methods_follow_the_fetch_standard(origin, client, status, method, then):
    target = origin.page()
    response = client.fetch(origin.on("/", redirect("page", status)), method, {"Content-Type": "a/b"}, "data")
    seen = origin.seen[-1]
    assert (response.final_url, seen.method) == (target, then)
    assert (seen.body, seen.headers["content-type"]) == ((b"data", "a/b") if then == method else (b"", None))


def test_secrets_stay_with_their_origin_and_do_not_come_back(origin, other_origin, client):
    away = other_origin.on("/away", redirect(origin.page()))
    origin.on("/same", redirect(away))
    client.fetch(origin.on("/", redirect("/same")), headers=SECRETS | {"Accept-Language": "de"})
    _, same, back = origin.seen
    assert {name: same.headers[name] for name in SECRETS} == SECRETS
    for seen in (*other_origin.seen, back):
        assert [seen.headers[name] for name in SECRETS] == [None] * 3
        assert seen.headers["accept-language"] == "de"


def test_cookies_last_for_one_chain(origin, client):
    target = origin.page()
    client.fetch(origin.on("/", redirect(target, headers={"Set-Cookie": "consent=yes; Path=/"})))
    client.fetch(target)
    assert [seen.headers["cookie"] for seen in origin.seen] == [None, "consent=yes", None]


@pytest.mark.parametrize(
    ("location", "path"), [(b"/a b", "/a%20b"), ("/für".encode(), "/f%C3%BCr"), (b"/f\xfcr", "/f%FCr")]
)
def test_a_sloppy_location_is_followed(origin, client, location, path):
    target = origin.page(path)
    assert client.fetch(origin.on("/", raw(b"HTTP/1.1 302 X\r\nLocation: %s\r\n\r\n" % location))).final_url == target


def test_ten_redirects_are_followed_and_no_more(origin, client):
    for number in range(1, 12):
        origin.on(f"/{number}", redirect(f"/{number - 1}"))
    origin.page("/0")
    assert client.fetch(f"{origin.url}/10").status == 200
    with fails("upstream_failed", "10 redirects"):
        client.fetch(f"{origin.url}/11")


def test_a_3xx_without_a_location_is_the_answer(origin, client):
    assert client.fetch(origin.on("/", reply(status=302))).status == 302
