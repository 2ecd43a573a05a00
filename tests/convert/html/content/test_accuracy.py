"""The shipped model on made-up pages that it was not trained on. `data-content` marks their true text."""

from pathlib import Path
from statistics import mean

import numpy as np
import pytest
import turbohtml

import fetchwell
from fetchwell.convert.html import content
from fetchwell.convert.html.content import choice
from fetchwell.convert.html.content.model import shipped_model
from training.labels import words
from training.metrics import rendered_words, word_f1

PAGES = sorted(Path(__file__).with_name("pages").glob("*.html"))
LEAST_MEAN, LEAST_OF_A_PAGE = 0.88, 0.7


@pytest.fixture(autouse=True)
def judged_as_large(monkeypatch):
    """These pages are small, and would be kept nearly whole whatever the model said."""
    monkeypatch.setattr(choice, "_benefit_of_doubt", lambda layout: None)


def score(path):
    document = turbohtml.parse(path.read_bytes())
    truth = " ".join(text for element in document.select("[data-content]") for text in element.stripped_strings)
    url = document.select_one("link[rel=canonical]").attr("href")
    return word_f1(rendered_words(fetchwell.extract(path.read_bytes(), url=url).markdown), words(truth))


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.stem)
def test_no_page_is_read_badly(path):
    assert score(path) >= LEAST_OF_A_PAGE


def test_the_pages_are_read_well_on_average():
    assert mean(map(score, PAGES)) >= LEAST_MEAN


def test_these_pages_tell_a_broken_model_from_a_sound_one(monkeypatch):
    model = shipped_model()
    shifted = model.network._replace(hidden=np.roll(model.network.hidden, 1, axis=1))
    monkeypatch.setattr(content, "shipped_model", lambda: model._replace(network=shifted))
    assert mean(map(score, PAGES)) < LEAST_MEAN
