import gzip
import json
import random

import numpy as np
import pytest

from fetchwell.convert.html import content
from fetchwell.convert.html.content.model import ContentModel
from tests.convert.html.content.sites import in_template, markdown_of, paragraphs, site_page
from training import __main__ as command
from training.corpus import example, lay_out, variant
from training.evaluate import cross_validate
from training.labels import shares_in_truth
from training.metrics import Tally
from training.variants import Story


def made_up_page(seed):
    """Two columns of like text, of which the corpus calls one content. The shipped model would pick the other."""
    chooser = random.Random(seed)
    vocabulary = ["ebb", "flow", "neap", "swell", "surge", "tide", "wave", "foam", "reef", "shoal"]
    wanted, unwanted = ([" ".join(chooser.choices(vocabulary, k=120)) for _ in range(4)] for _ in range(2))
    columns = [f'<div class="sidebar"><p>{"<p>".join(wanted)}</div>', f"<article><p>{'<p>'.join(unwanted)}</article>"]
    chooser.shuffle(columns)
    return in_template("".join(columns)), wanted, unwanted


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    for part in ("html", "ground-truth"):
        (folder / part).mkdir()
    for number in range(16):
        html, wanted, unwanted = made_up_page(number)
        truth = {"main_content": "\n".join(wanted)} if number % 4 else {"with": wanted[:1], "without": unwanted[:1]}
        record = {"url": f"https://site{number}.example/", "ground_truth": truth}
        (folder / "html" / f"{number}.html.gz").write_bytes(gzip.compress(html.encode()))
        (folder / "ground-truth" / f"{number}.json").write_text(json.dumps(record))
    return folder


def test_training_learns_what_the_corpus_teaches_and_repeats_itself(corpus, tmp_path, monkeypatch):
    for name in ("first", "second"):
        command.main([str(corpus), "--output", str(tmp_path / name)])
    assert (tmp_path / "first").read_bytes() == (tmp_path / "second").read_bytes()

    html, wanted, unwanted = made_up_page(99)
    assert unwanted[0] in markdown_of(html)
    monkeypatch.setattr(content, "shipped_model", lambda: ContentModel.load(tmp_path / "first"))
    assert markdown_of(html) == "\n\n".join(wanted)


def test_cross_validation_scores_every_page_with_a_model_of_its_own(corpus):
    tally = cross_validate([corpus], 2, 0, {})[corpus]["fetchwell"]
    assert len(tally.word_f1["article"]) == 12
    assert tally.figures()["word F1"] > 0.95


def test_a_folder_without_pages_is_refused(tmp_path):
    with pytest.raises(SystemExit, match="ground-truth"):
        command.main([str(tmp_path), "--output", str(tmp_path / "weights")])


def test_each_true_word_labels_one_block():
    blocks = ["tides", "the sea comes in twice", "home", "the sea comes in twice", "and goes out again today"]
    shares = shares_in_truth([block.split() for block in blocks], "Tides\nThe sea comes in twice, and goes out.")
    assert shares.tolist() == [1, 0, 0, 1, 0.6]


def test_a_true_text_that_stops_part_way_does_not_teach_to_drop_the_rest():
    view = lay_out(site_page(paragraphs(12)).encode(), None)
    story = [number for number, text in enumerate(view.texts) if text.endswith(")")]
    record = {"ground_truth": {"main_content": "\n".join(view.texts[number] for number in story[:4])}}
    made = example("page", record, view)
    assert made.weight[story][made.label[story] < 0.5].max() < 0.2 * made.weight[story[0]]


def test_a_variant_keeps_the_labels_of_what_is_left_of_its_page():
    page = site_page(paragraphs(12)).encode()
    truth = "\n".join(text for text in lay_out(page, None).texts if text.endswith(")"))
    record = {"_internal": {"page_type": "article"}, "ground_truth": {"main_content": truth}}
    variants = [variant("page", page, record, [], np.random.default_rng(seed)) for seed in range(12)]
    counts = [int((each.label > 0.5).sum()) for each in variants if each]
    assert min(counts) < 4 and max(counts) == 12
    assert all(each.layout.length[each.label > 0.5].min() > 150 for each in variants if each)


def test_other_stories_beside_a_short_article_are_not_its_content():
    page = site_page(paragraphs(12)).encode()
    truth = "\n".join(text for text in lay_out(page, None).texts if text.endswith(")"))
    record = {"_internal": {"page_type": "article"}, "ground_truth": {"main_content": truth}}
    stories = [Story(f"<Ferry> {number} is late again", "Gales kept it in port all day.") for number in range(40)]
    variants = filter(None, (variant("page", page, record, stories, np.random.default_rng(seed)) for seed in range(20)))
    crowded = [each for each in variants if each.layout.size > lay_out(page, None).layout.size]
    assert crowded
    assert all(each.layout.length[each.label > 0].min() > 150 for each in crowded)


def test_loss_is_silent_only_if_the_named_regions_do_not_make_up_for_it():
    tally, record = Tally(), {"ground_truth": {"main_content": "a b c d"}}
    for found, named in [("a", "b c d"), ("a", "x"), ("a b c d", ""), ("a b c d", "x y")]:
        tally.add(found.split(), record, named.split())
    expected = {"lossy": 0.5, "silent": 0.25, "alarms": 0.5, "wasted": 0.25}
    assert {name: tally.figures()[name] for name in expected} == expected


def test_metrics():
    tally = Tally()
    truth = {"main_content": "a b c d e f", "with": ["b c", "e f"], "without": ["x"]}
    tally.add(["a", "b", "c", "d"], {"ground_truth": truth})
    expected = {"word F1": 0.8, "article": 0.8, "ruined": 0, "shingle F1": 0.5, "snippet F1": 2 / 3}
    assert tally.figures() == pytest.approx(expected)
