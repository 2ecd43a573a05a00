"""The rules that overrule the network, tried with fixed verdicts: a block that starts with + is content."""

from itertools import compress

import numpy as np
import pytest

from fetchwell.convert.html.content.choice import Choice, choose
from fetchwell.convert.html.content.copies import without_copies
from fetchwell.convert.html.content.features import Features
from fetchwell.convert.html.content.model import shipped_model
from fetchwell.convert.html.content.surroundings import Surroundings
from tests.convert.html.content.sites import in_template
from training.corpus import lay_out

FILLER = f"<p>+{'The tide comes in. ' * 200}</p>"


def features_of(layout, page_type):
    features = Features(layout, Surroundings(layout), shipped_model().lexicon)
    features.page_type = {kind: float(kind == page_type) for kind in features.page_type}
    return features


def chosen(html, page_type="article", otherwise=-1.5):
    *_, layout, texts = lay_out(in_template(html).encode(), None)
    features = features_of(layout, page_type)
    keep = choose(features, np.array([5.0 if text.startswith("+") else otherwise for text in texts])).keep
    return [text for text, kept in zip(texts, keep, strict=True) if kept and len(text) < 99]


@pytest.mark.parametrize(
    ("html", "kept"),
    [
        ("<h2>Costs</h2><p>+Two million</p>", ["Costs", "+Two million"]),
        ("<h2>+Questions</h2><h3>+Why?</h3><h3>+When?</h3><p>Sign up</p>", []),
        ("<h3><a href=/a>+Ferry times</a></h3>", ["+Ferry times"]),
        ("<div><p>+Seasons:</p><p>three</p></div><p>Compare</p>", ["+Seasons:", "three"]),
        ("<ul><li>+Dig the trench and line it<li>Fill</ul><p>Share</p>", ["+Dig the trench and line it", "Fill"]),
        ("<ul><li>Dig<li>Fill</ul><p>+Done</p>", ["Dig", "Fill", "+Done"]),
        ("<ul><li><a href=/a>Other story</a></ul><p>+Done</p>", ["+Done"]),
        ("<figure><img src=a><figcaption>The wall</figcaption></figure><p>+Done</p>", ["The wall", "+Done"]),
        ("<pre>make</pre><p>Share</p>", ["make"]),
    ],
)
def test_what_belongs_together_stays_together(html, kept):
    assert chosen(FILLER + html) == kept


@pytest.mark.parametrize(("items", "kept"), [(5, 5), (500, 0)])
def test_an_unlikely_list_stays_between_kept_blocks_only_if_it_is_the_shorter(items, kept):
    html = f"{FILLER}<ul>{'<li>Other stories' * items}</ul><p>+Done</p>"
    assert chosen(html, otherwise=-6.0).count("Other stories") == kept


def test_a_product_keeps_its_price_and_not_that_of_another():
    html = f"<h1>+Spade</h1><p>$30</p><p>$24</p><p>Add</p>{FILLER}<p>Rake</p><p>$9</p>"
    assert chosen(html, "product") == ["+Spade", "$30", "$24"]
    assert chosen(html, "article") == ["+Spade"]


def test_every_card_of_a_grid_has_the_same_fields():
    sizes = ["+small", "+large", "+wide", "tall"]
    cards = "".join(f"<div class=card><b>+Tent</b><p>{size}</p><button>Compare</button></div>" for size in sizes)
    assert chosen(f"{FILLER}<div>{cards}</div>", "collection") == [text for size in sizes for text in ("+Tent", size)]


def test_a_kept_card_keeps_its_price():
    cards = "".join(f"<div class=card><b>+Tent for two</b><p>${price}</p></div>" for price in (90, 120, 150))
    assert chosen(f"{FILLER}<div>{cards}</div>", "collection")[1::2] == ["$90", "$120", "$150"]


def test_a_heading_that_links_to_another_story_does_not_stay_with_an_article():
    assert chosen(f"{FILLER}<h2><a href=/other>Otters return</a></h2><p>+Done</p>") == ["+Done"]
    assert chosen(f"{FILLER}<h2><a href=#costs>Costs</a></h2><p>+Done</p>") == ["Costs", "+Done"]
    assert chosen(f"{FILLER}<h2><a href=/other>Otters</a></h2><p>+Done</p>", "listing") == ["Otters", "+Done"]


BLURB = "The spade has an ash handle and a forged blade. " + "It has dug 12 allotments without a crack in either. " * 2
CARDS = f"<div><h3>Spade</h3><p>{BLURB}</div><div><h3>Rake</h3><p>It has twenty teeth.</div>"


@pytest.mark.parametrize(
    ("html", "count"),
    [
        (f"<div>{CARDS}{CARDS}</div>", 1),
        (f"<p>{BLURB}<p>Sold by the pair.<div><div><p>{BLURB}</div></div>", 1),
        (f"<div><h3>Small</h3><p>{BLURB}</div><div id=large><h3>Large</h3><p>{BLURB}</div>", 2),
        (f"<p>{BLURB}<p>{BLURB.replace('12', '13')}", 2),
        (f"<p>{BLURB}" * 3, 3),
        (f"<p>{BLURB}<blockquote>{BLURB}</blockquote>", 2),
        (f"<table><tr><td>{BLURB}<td>{BLURB}</table>", 2),
    ],
)
def test_a_second_copy_goes_unless_it_says_something(html, count):
    assert copies_left(html, "product") == count


def test_a_refrain_stays_in_an_article_and_a_manual():
    refrain = f"<p>{BLURB}<p>{BLURB}"
    assert [copies_left(refrain, kind) for kind in ("article", "documentation", "service")] == [2, 2, 1]


def copies_left(html, page_type):
    found, _, layout, texts = lay_out(html.encode(), None)
    all_kept = Choice(np.ones(layout.size, np.bool_), np.ones(layout.size))
    keep = without_copies(features_of(layout, page_type), found.texts, all_kept).keep
    return sum("forged blade" in text for text in compress(texts, keep))
