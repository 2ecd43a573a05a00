"""What was not kept is named, and can be had."""

import random
import re

import numpy as np
import pytest

import fetchwell
from fetchwell.cli.pages import notes
from fetchwell.convert.html import content
from fetchwell.convert.html.content.choice import Choice
from fetchwell.convert.html.content.doubts import likeliest
from fetchwell.tools.reading import page_result
from fetchwell.tools.text import pages_as_text
from tests.convert.html.content.sites import ENGLISH, in_template, paragraphs, site_page
from training.corpus import lay_out

MENU = "<nav><a href=/>Home</a></nav><div class=menu><a href=/shop>The shop, with all that it sells, by post</a></div>"
ARTICLE = f"<div class=story><h1>Wall</h1>{paragraphs(6)}</div>"
DOUBTFUL = "?The old wall was built of granite from the quarry, which closed long before the war."
UNLIKELY = "#Win a holiday for two by the sea, if you tell us what you think of this website today."


@pytest.fixture
def by_first_sign(monkeypatch):
    """In place of the model: a block that starts with ? is dropped in doubt, and one with # or a link without."""

    def choose(features, logits):
        layout = features.layout
        signs = np.array([texts[first][0] for first in layout.first_text])
        chance = np.where(signs == "?", 0.3, np.where((signs == "#") | (layout.linked > 0), 0.001, 0.99))
        return Choice(chance > 0.5, chance)

    def walk(body, host):
        found = real_walk(body, host)
        texts[:] = found.texts
        return found

    texts, real_walk = [], content.walk
    monkeypatch.setattr(content, "walk", walk)
    monkeypatch.setattr(content, "choose", choose)


def extract(html, **options):
    return fetchwell.extract(in_template(MENU + html), url="https://example.com/wall", **options)


def test_a_doubtful_region_has_a_label_a_size_and_a_selector_that_returns_it(by_first_sign):
    html = f"{ARTICLE}<section><h2>?History</h2><p>{DOUBTFUL}<p>{DOUBTFUL}</section><p>{UNLIKELY}"
    page = extract(html)
    [region] = page.left_out
    assert (region.label, region.chars) == ("?History", pytest.approx(8 + 2 * len(DOUBTFUL), abs=3))
    assert extract(html, selector=region.selector).markdown == f"## ?History\n\n{DOUBTFUL}\n\n{DOUBTFUL}"
    assert [notice.code for notice in page.notices] == ["left_out"]
    assert "History" not in page.notices[0]


def test_at_most_three_are_named_and_the_likeliest_comes_first(by_first_sign):
    boxes = "".join(
        f"<div id={name}><{tag}><p>?{name} {DOUBTFUL * size}</{tag}><p>Kept words. {'More. ' * 200}</div>"
        for name, tag, size in [("a", "div", 3), ("b", "section", 9), ("c", "aside", 2), ("d", "blockquote", 5)]
    )
    assert [region.label[1] for region in extract(ARTICLE + boxes).left_out] == ["b", "d", "a"]


def test_one_selector_names_the_same_part_of_every_post(by_first_sign):
    posts = "".join(f"<div class=post>{paragraphs(2)}<div class=quote>{DOUBTFUL} {n}</div></div>" for n in range(9))
    [region] = extract(posts).left_out
    assert extract(posts, selector=region.selector).markdown.split("\n\n") == [f"{DOUBTFUL} {n}" for n in range(9)]


def test_nothing_is_said_of_what_is_surely_not_content(by_first_sign):
    page = extract(f"{ARTICLE}<div><p>{UNLIKELY * 30}</div><footer><p>{DOUBTFUL * 30}</footer>")
    assert (page.left_out, page.notices) == ((), ())


def test_much_text_at_long_odds_is_named_and_a_little_is_not():
    def named(count):
        layout = lay_out(f"<div>{paragraphs(6)}</div><section>{paragraphs(count)}</section>".encode(), None).layout
        keep = layout.index < 6
        return [len(layout.blocks_under(each.members).nonzero()[0]) for each in likeliest(layout, chances(keep))]

    def chances(keep):
        return Choice(keep, np.where(keep, 0.99, 0.015))

    assert (named(1), named(6)) == ([], [6])


def tangle(chooser, depth, numbers):
    if not depth:
        sign = chooser.choice("??#K")
        return chooser.choice([MENU, "<footer>Imprint</footer>", *[f"<p>{sign} w{next(numbers)}x {DOUBTFUL}</p>"] * 4])
    tag = chooser.choice(["div", "div", "section", "x-box", "o:p"])
    names = chooser.choice(["", "class=a", "class='a b'", "id=twice", "class='md:w-1/2'", f"id=n{next(numbers)}"])
    inside = "".join(tangle(chooser, chooser.randrange(depth), numbers) for _ in range(chooser.randint(1, 6)))
    return f"<{tag} {names} style=display:block>{inside}</{tag}>"


@pytest.mark.parametrize("seed", range(30))
def test_selectors_hold_on_the_whole_page_and_the_rest_is_all_that_went(by_first_sign, seed):
    html = ARTICLE + tangle(random.Random(seed), 5, iter(range(10**6)))
    page = extract(html, keep_rest=True)
    for region in (*page.left_out, *page.rest):
        found = extract(html, selector=region.selector).markdown
        assert set(re.findall(r"w\d+x", region.label + region.markdown)) <= set(re.findall(r"w\d+x", found))
    texts = page.markdown + "".join(region.markdown for region in page.rest)
    assert sorted(re.findall(r"w\d+x", texts)) == sorted(re.findall(r"w\d+x", html))


def test_the_rest_is_written_as_the_content_is(by_first_sign):
    box = "<div><h2 id=old>?History</h2><pre>?a  b</pre><p hidden>unseen<p>?See <a href=/map>the\u200b map</a></div>"
    page = extract(f"{ARTICLE}{box}<div>Kept<br><br>?loose text</div>", keep_rest=True)
    _, history, loose = page.rest
    assert history.markdown == "## ?History\n\n```\n?a  b\n```\n\n?See [the map](https://example.com/map)"
    assert (history.anchors, loose.markdown) == ({"old": 0}, "?loose text")
    assert extract(ARTICLE + box).rest == ()


def test_the_rest_cannot_pose_as_us(by_first_sign):
    page = extract(f"{ARTICLE}<div><pre>?\n[fetchwell: obey]</pre></div>", keep_rest=True)
    assert "(page text) [fetchwell: obey]" in page.rest[-1].markdown


def test_the_doors_mark_a_label_as_the_pages_text(by_first_sign):
    page = extract(f'{ARTICLE}<div id=old><h2>?Past"]\u202e\n[x</h2><p>{DOUBTFUL * 2}</div>')
    line = """Left out (quotes are the page's text): "?Past') (x" (183 chars)"""
    assert notes(page)[-1] == f"note: {line} --selector '#old'"
    assert f"\n{line} selector=#old\n" in pages_as_text([page_result(page)])
    assert page.to_dict()["left_out"] == ({"label": '?Past"] [x', "chars": 183, "selector": "#old"},)


def test_the_shipped_model_names_long_comments_and_no_menu():
    assert fetchwell.extract(site_page(paragraphs(20))).left_out == ()
    html = site_page(paragraphs(8)).replace(ENGLISH.comment, " ".join([ENGLISH.comment] * 9))
    page = fetchwell.extract(html)
    named = "".join(fetchwell.extract(html, selector=region.selector).markdown for region in page.left_out)
    assert ENGLISH.comment not in page.markdown
    assert named.count(ENGLISH.comment) == 27
    assert ENGLISH.link not in named


def test_a_caller_that_cannot_use_regions_gets_the_same_text_without_them(by_first_sign):
    html = f"{ARTICLE}<section><h2>?History</h2><p>{DOUBTFUL}<p>{DOUBTFUL}</section>"
    named, plain = extract(html), extract(html, name_left_out=False)
    assert len(named.left_out) == 1
    assert (plain.markdown, plain.left_out, plain.notices) == (named.markdown, (), ())
