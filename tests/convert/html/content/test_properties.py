"""Whatever the model says, these hold on any tree."""

import random

import numpy as np
import pytest
import turbohtml

from fetchwell.convert.html.content import keep_main_content, table, tokens
from fetchwell.convert.html.content.arrays import BATCH_BLOCKS
from fetchwell.convert.html.content.features import Features
from fetchwell.convert.html.content.hints import Hints
from fetchwell.convert.html.content.layout import BlockLayout
from fetchwell.convert.html.content.model import shipped_model
from fetchwell.convert.html.content.pruning import prune
from fetchwell.convert.html.content.structure import atomic_groups
from fetchwell.convert.html.content.surroundings import Surroundings
from fetchwell.convert.html.content.tokens import name_tokens, word_tokens
from fetchwell.convert.html.content.walk import MOST_NODES, walk
from fetchwell.convert.html.marks import VERBATIM
from fetchwell.convert.html.pipeline import make_visible

TAGS = "div p ul li table tr td th pre h1 h2 a span b nav footer article figure figcaption button template svg".split()  # noqa: SIM905
LEAVES = ["<br>", "<img src=a>", "<hr>", "<input>", " ", "…", "\u200b", "\U0001f30a", "潮", "word " * 30]
NO_HINTS = Hints("", "", "", "")


def soup(seed):
    chooser = random.Random(seed)
    pieces = []
    for number in range(chooser.choice([3, 30, 300])):
        tag, name = chooser.choice(TAGS), chooser.choice(["", "menu", "author", "post-1", "é"])
        pieces.append(chooser.choice([f'<{tag} class="{name}">', f"</{tag}>", chooser.choice(LEAVES), f"w{number} "]))
    return "<body>start" + "".join(pieces)


def visible_body(html):
    document = turbohtml.parse(html)
    make_visible(document, keep_boilerplate=False)
    return document.select_one("body")


def selected(html):
    keep_main_content(body := visible_body(html), NO_HINTS)
    return body


def laid_out(html):
    found = walk(visible_body(html), "")
    return found, BlockLayout(found, NO_HINTS)


def pruned(found, layout, keep):
    prune(found, layout, keep)
    return found.elements[0]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(60))
def test_selection_keeps_some_text_in_order_and_adds_none(seed):
    body = visible_body(soup(seed))
    before = iter(list(body.stripped_strings))
    keep_main_content(body, NO_HINTS, keep_rest=True)
    after = list(body.stripped_strings)
    assert after
    assert all(text in before for text in after)


@pytest.mark.parametrize("seed", range(40))
def test_the_arrays_describe_the_tree(seed):
    found, layout = laid_out(soup(seed))
    depths = layout.sum_along_path(np.ones(len(found.elements)))
    for number, element in enumerate(found.elements):
        below = set(element.descendants)
        leaves = [index for index, leaf in enumerate(found.leaves) if leaf in below]
        assert leaves == list(range(layout.first_leaf[number], layout.end_leaf[number]))
        assert depths[number] == len(list(element.ancestors)) - 1


@pytest.mark.parametrize("seed", range(40))
def test_pruning_leaves_exactly_the_chosen_text(seed):
    found, layout = laid_out(soup(seed))
    keep = np.random.default_rng(seed).random(layout.size) < 0.5
    keep[0] = True
    left = set(pruned(found, layout, keep).descendants)
    assert [found.leaves[leaf] in left for leaf in layout.text_leaves] == keep[layout.text_block].tolist()


def test_a_dropped_block_still_parts_the_text_around_it():
    found, layout = laid_out("<div>Tide<h3>Advert</h3>Table</div>")
    assert pruned(found, layout, np.array([True, False, True])).to_markdown().split() == ["Tide", "Table"]


def test_a_dropped_cell_keeps_its_column():
    found, layout = laid_out("<table><tr><td>a<td>b<td>c")
    root = pruned(found, layout, np.array([True, False, True]))
    assert [cell.text for cell in root.select("td")] == ["a", "", "c"]


@pytest.mark.parametrize(
    ("html", "groups"),
    [
        ("<ul><li>a<ul><li>b<li>c<li>d<li>e</ul><li>f</ul>", 1),
        ("<table><tr><td>a<td>b<tr><td>c<td>d</table>", 1),
        ("<table><tr><th>a<th>b<tr><td>c<td><p>d<p>e<p>f<p>g</table>", 1),
        ("<pre><div>a</div><div>b</div><br><br>c</pre>", 1),
        ("<table><tr><td>menu<td><h1>a</h1><p>b<p>c<p>d</table>", 5),
        ("<ol><li><h3>a</h3><p>b<p>c</p><button>d</button></ol>", 4),
    ],
)
def test_lists_tables_and_code_are_whole_but_layouts_and_cards_are_not(html, groups):
    assert len(set(atomic_groups(laid_out(html)[1]))) == groups


def test_names_are_cut_at_case_changes_and_punctuation():
    assert name_tokens(["postList post-42"]).slot.tolist() == name_tokens(["post", "list", "POST"]).slot.tolist()


def test_the_secret_in_our_own_tag_cannot_sway_the_model():
    assert name_tokens([VERBATIM]).slot.tolist() == name_tokens(["verbatim"]).slot.tolist()


def test_words_are_found_in_any_script():
    words = word_tokens(["High water, 潮位", "Прилив прилив", ""])[0]
    assert words.owner.tolist() == [0, 0, 0, 0, 1, 1]
    assert words.slot[4] == words.slot[5]
    assert len(set(words.slot.tolist())) == 5


@pytest.mark.parametrize("batch", [1, 7, 200])
def test_texts_give_the_same_words_in_batches_of_any_size(batch, monkeypatch):
    texts = random.Random(batch).choices(["a", "High water…", "潮位 12:30.", "$5, or so..", "word " * 30], k=50)
    words, counts, endings = word_tokens(texts)
    monkeypatch.setattr(tokens, "_BATCH_CHARS", batch)
    batched = word_tokens(texts)
    assert (batched[0].slot.tolist(), batched[0].owner.tolist()) == (words.slot.tolist(), words.owner.tolist())
    assert (batched[1].tolist(), batched[2].tolist()) == (counts.tolist(), endings.tolist())


def test_a_long_page_has_the_same_features_in_batches_as_whole(monkeypatch):
    layout = laid_out("<div><h2>Tides</h2><p>High <a href=/a>water</a> at noon.</div>" * (BATCH_BLOCKS + 1))[1]
    batches = list(Features(layout, Surroundings(layout), shipped_model().lexicon).batches())
    assert [batch.shape[1] for batch in batches] == [BATCH_BLOCKS, BATCH_BLOCKS, 2]
    monkeypatch.setattr(table, "BATCH_BLOCKS", layout.size)
    whole = Features(layout, Surroundings(layout), shipped_model().lexicon).table.values()
    assert np.array_equal(np.hstack(batches), whole)


def test_deep_nesting_keeps_its_text():
    body = selected("<div><span>" * 10_000 + "<h1>Deep</h1><p>water")
    assert body.text == "Deepwater"


def test_text_in_drawings_is_not_read():
    body = visible_body("<p>water</p>" + "<svg><title>icon" * 20_000)
    assert walk(body, "").texts == ["water"]


def test_a_page_of_too_many_nodes_loses_only_its_marked_boilerplate():
    body = selected("<nav>menu</nav><div class=sidebar>side</div>" + "<p>a" * (MOST_NODES // 2))
    assert body.text == "side" + "a" * (MOST_NODES // 2)


def test_the_network_gives_the_same_in_batches():
    network = shipped_model().network
    table = np.random.default_rng(0).random((network.hidden.shape[1], 101), np.float32)
    units = np.maximum(network.hidden @ table + network.hidden_bias[:, None], 0)
    assert network.predict(table) == pytest.approx(network.output @ units + network.output_bias, abs=1e-3)
