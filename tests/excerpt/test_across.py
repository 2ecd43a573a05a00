"""One query over several pages, and over a site's links."""

import pytest

from fetchwell import Page
from fetchwell.excerpt import Index, Part, rank_links, select_across
from tests.excerpt.pages import GUIDE, codes, filler

FEE = "The mooring fee is {} crowns a night, and the harbour master collects it each morning at the end of the pier."


def across(texts, query, max_chars=None):
    pages = [Page(url=f"http://127.0.0.1/{n}", title="", markdown=text) for n, text in enumerate(texts)]
    return select_across([(Index(page.markdown), page) for page in pages], Part(query=query, max_chars=max_chars))


def test_each_page_gets_its_own_passages():
    empty, other, guide = across(["", "Compile the kernel with make.", GUIDE], "Are dogs allowed?")
    assert "Dogs are welcome" in guide.markdown
    assert guide.total_chars == len(GUIDE)
    assert [(page.markdown, codes(page)) for page in (empty, other)] == [("", ["no_match"])] * 2


@pytest.mark.parametrize("max_chars", [50, 700, 5000])
def test_the_pages_share_one_size(max_chars):
    pages = across([filler(200, f"harbour of {town}") for town in ("Oslo", "Cork", "Vigo")], "harbour", max_chars)
    assert max_chars / 2 < sum(len(page.markdown) for page in pages) <= max_chars


def test_a_page_that_matches_less_well_is_told_so():
    worse, better = across(["A fee is due for mooring at times. " * 3, FEE.format(12)], "mooring fee", 130)
    assert "12 crowns" in better.markdown
    assert (worse.markdown, codes(worse)) == ("", ["outranked"])


def test_a_repeat_is_shown_once_but_a_disagreement_twice():
    texts = [f"## Fees\n\n{FEE.format(12)}", FEE.format("[12](http://127.0.0.1/)"), FEE.format(15)]
    pages = across(texts, "mooring fee")
    assert sorted(codes(page) for page in pages[:2]) == [["passages"], ["repeats"]]
    assert "15 crowns" in pages[2].markdown


LINKS = [
    ("Home", "http://billing.example/"),
    ("Plans and prices", "http://billing.example/plans"),
    ("", "http://billing.example/docs/rate-limits"),
    ("Installation", "http://billing.example/docs/start"),
    ("", "http://billing.example/wiki/%E7%81%AF%E5%A1%94"),
    ("Release 2.4", "http://billing.example/news/1"),
    ("Release 4.2", "http://billing.example/news/2"),
]


@pytest.mark.parametrize(
    ("query", "best"),
    [("how much does it cost", 1), ("rate limit", 2), ("How do I install it?", 3), ("灯塔", 4), ("release 4.2", 6)],
)
def test_links_are_ranked_by_title_and_path(query, best):
    assert rank_links(query, LINKS)[0] == best


@pytest.mark.parametrize(("query", "links"), [("penguins", LINKS), ("example", LINKS), ("?", LINKS), ("home", [])])
def test_links_that_do_not_match_are_left_out(query, links):
    assert rank_links(query, links) == []
