"""What a caller learns when a site says no."""

import json
import re

import pytest

from tests.origin import article, reply
from tests.support import fails, fetchwell


def body_in(error):
    return re.search(r"<(body-\w+)>(.*)</\1>", str(error), re.DOTALL)[2]


@pytest.mark.parametrize(
    ("status", "headers", "kind", "words"),
    [
        (403, {"cf-mitigated": "challenge"}, "client_error", "Cloudflare"),
        (503, {"cf-mitigated": "challenge"}, "client_error", "Cloudflare"),
        (202, {"x-amzn-waf-action": "challenge"}, "no_content", "AWS WAF"),
        (405, {"x-amzn-waf-action": "captcha"}, "client_error", "AWS WAF"),
        (999, {}, "client_error", "999"),
    ],
)
def test_a_bot_wall_is_named_and_not_asked_again(client, origin, status, headers, kind, words):
    url = origin.on("/", reply("<script src=/challenge.js></script>", status=status, headers=headers))
    for ask in [client.read, client.fetch] * 3:  # enough to open a breaker
        with fails(kind, f"{words}.*another source") as caught:
            ask(url)
        assert (caught.value.cause, caught.value.status) == ("bot_wall", status)
    assert len(origin.seen) == 6


def test_a_plain_202_or_403_is_no_wall(client, origin):
    assert client.fetch(origin.on("/", reply("queued", status=202))).status == 202
    with fails("client_error") as caught:
        client.read(origin.on("/", reply(status=403, headers={"Server": "cloudflare"})))
    assert caught.value.cause == "client_error"


@pytest.mark.parametrize("content_type", ["application/problem+json", "text/html", None])
def test_an_apis_error_body_is_kept_verbatim(client, origin, content_type):
    errors = [{"field": f"items[{n}]", "message": 'must be <a & b>,  "größer" {x} \\d'} for n in range(25)]
    body = json.dumps({"errors": errors}, indent=2, ensure_ascii=False)
    url = origin.on("/", reply(body, content_type, 422))
    with fails("client_error", "422") as caught:
        client.fetch(url, "POST")
    assert body_in(caught.value) == body


def test_the_command_line_shows_it_on_one_line(origin):
    body = '{\n  "message": "name is missing"\n}'
    run = fetchwell("fetch", origin.on("/", reply(body, "application/json", 400)))
    assert body_in(run.stderr.decode()) == body.replace("\n", " ")


def test_it_is_read_in_its_own_charset(client, origin):
    with fails("client_error") as caught:
        client.fetch(origin.on("/", reply("<e>Größe</e>".encode("latin-1"), "text/xml; charset=ISO-8859-1", 400)))
    assert body_in(caught.value) == "<e>Größe</e>"


def test_a_long_body_is_cut_and_said_to_be(client, origin):
    with fails("client_error", "The start of its body") as caught:
        client.fetch(origin.on("/", reply("tide " * 50_000, "text/plain", 400)))
    assert body_in(caught.value) == "tide " * 800


def test_what_cannot_be_seen_is_escaped(client, origin):
    with fails("client_error") as caught:
        client.fetch(origin.on("/", reply("a\x1b[2J\u202eb\U000e0041\r", "text/plain", 400)))
    assert body_in(caught.value) == r"a\u001b[2J\u202eb\udb40\udc41"


def test_of_an_error_page_only_the_first_words_are_kept(client, origin):
    with fails("client_error", "Gone away") as caught:
        client.read(origin.on("/", reply(article("Gone away", "tide " * 999), status=410)))
    assert "<" not in str(caught.value) and len(str(caught.value)) < 600
