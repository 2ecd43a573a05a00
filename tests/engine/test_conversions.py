"""Unchanged bytes are converted again only for a call that looks outside the main content."""

import pytest

from fetchwell.engine.workers.converter import Converter
from tests.origin import SENTENCE, reply

TEXT = f"<p>{SENTENCE}</p>" * 9
ASIDE = f"<h2 id=ship>Shipping</h2><p>Parcels go by zeppelin.</p>{'<p>Allow a week for it.</p>' * 9}"
PAGE = f"<article><h1>Tides</h1>{TEXT}<h2 id=neap>Neap tides</h2>{TEXT}</article><aside>{ASIDE}"


@pytest.fixture
def conversions(monkeypatch):
    made, convert = [], Converter.convert
    monkeypatch.setattr(Converter, "convert", lambda *arguments: made.append(1) or convert(*arguments))
    return made


@pytest.mark.parametrize(
    ("fragment", "options", "words", "count"),
    [
        ("", {"section": "Neap tides"}, "## Neap tides", 1),
        ("#neap", {}, "## Neap tides", 1),
        ("", {"section": "Neap tides", "query": "tides"}, "Neap tides", 1),
        ("", {"section": "Shipping"}, "zeppelin", 2),
        ("#ship", {}, "zeppelin", 2),
        ("#neap", {"query": "zeppelin"}, "zeppelin", 2),
    ],
)
def test_a_part_after_a_plain_read(origin, client, conversions, fragment, options, words, count):
    url = origin.page("/", PAGE)
    whole = client.read(url)
    assert "zeppelin" not in whole.markdown
    for _ in range(2):
        assert words in client.read(url + fragment, **options).markdown
        assert client.read(url) == whole
    assert len(conversions) == count


def test_the_rest_is_given_when_it_is_asked_for(origin, client):
    url = origin.page("/", PAGE)
    assert client.read(url).rest == ()
    assert "zeppelin" in client.read(url, keep_rest=True).rest[0].markdown


def test_what_is_not_html_has_no_rest_to_convert(origin, client, conversions):
    url = origin.on("/notes.md", reply("# Tides\n\nParcels go by zeppelin.", "text/markdown"))
    assert ["zeppelin" in client.read(url, query=query).markdown for query in (None, "zeppelin")] == [True, True]
    assert len(conversions) == 1
