"""What extraction left out is still found by a query, a section or a fragment."""

import random

import pytest

from fetchwell import Page, extract
from fetchwell.core.regions import LEFT_OUT, Region
from fetchwell.excerpt import Part, select_part
from tests.excerpt.pages import GUIDE, codes
from tests.origin import SENTENCE
from tests.support import fails

ASIDE = f"<h2 id=ship>Shipping</h2><p>Parcels go by <a href=/z>zeppelin</a>.</p>{'<p>Allow a week for it.</p>' * 9}"
HTML = f"<nav id=top><a href=/>Home</a></nav><article><h1>Tides</h1>{f'<p>{SENTENCE}</p>' * 9}</article><aside>{ASIDE}"


def with_rest(*texts):
    rest = tuple(Region("", len(text), f"#r{number}", text) for number, text in enumerate(texts))
    return Page(url=None, title="", markdown=GUIDE, notices=(LEFT_OUT,), left_out=rest[:1], rest=rest)


def test_a_query_finds_what_was_left_out_and_its_selector_leads_there():
    assert "zeppelin" not in extract(HTML).markdown
    page = extract(HTML, url="https://example.com/", query="zeppelin", short_links=True)
    label = page.markdown.partition("\n")[0]
    assert (codes(page), page.offsets, page.rest) == (["left_out_passages"], (), ())
    assert "Parcels go by [zeppelin](/z)." in page.markdown
    assert "zeppelin" in extract(HTML, selector=label.partition("left out, selector ")[2][:-1]).markdown


def test_each_region_has_its_own_label_and_headings():
    page = select_part(with_rest("## Zoo\n\nA walrus.", "Another walrus."), Part(query="walrus"))
    assert page.markdown == "[Zoo, left out, selector #r0]\nA walrus.\n\n[left out, selector #r1]\nAnother walrus."
    assert page.left_out == ()


def test_a_carousel_is_shown_once():
    assert select_part(with_rest(*["A walrus."] * 5), Part(query="walrus")).markdown.count("walrus") == 1


def test_the_content_wins_over_a_copy_of_it():
    copy = next(block for block in GUIDE.split("\n\n") if "physician" in block)
    page = select_part(with_rest(copy), Part(query="physician"))
    assert (page.markdown.count("physician"), codes(page)) == (1, ["passages"])


def test_both_kinds_of_passage_share_the_size():
    rng, page = random.Random(1), with_rest("The ferry is blue.", "## Ferry\n\nA ferry was sold.", "")
    for size in rng.sample(range(40, 500), 150):
        assert 0 < len(select_part(page, Part(query="ferry", max_chars=size)).markdown) <= size


def test_several_pages_are_searched_there_too(origin, client):
    found, other = client.read_many([origin.page(html=HTML), origin.page("/other")], query="zeppelin")
    assert ("zeppelin" in found.markdown, codes(other)) == (True, ["no_match"])


@pytest.mark.parametrize(("fragment", "options"), [("", {"section": "shipping"}), ("#ship", {})])
def test_a_section_that_was_left_out_is_paged_like_any_other(origin, client, fragment, options):
    url = origin.page(html=HTML)
    first = client.read(url + fragment, max_chars=150, **options)
    client.read(url, max_chars=150)
    last = client.read(url + fragment, start_index=first.next_start_index, **options)
    assert first.markdown.startswith("## Shipping")
    assert (first.markdown + last.markdown).count("Allow a week") == 9
    assert "left_out_section" in codes(first)


def test_a_fragment_on_a_menu_gives_the_page_and_a_missing_section_is_refused(origin, client):
    url = origin.page(html=HTML)
    assert client.read(url + "#top").markdown == client.read(url).markdown
    with fails("invalid_request", "No heading matches"):
        client.read(url, section="Returns")
