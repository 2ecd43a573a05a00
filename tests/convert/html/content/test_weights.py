"""The shipped weights fit the code that they were trained with."""

import numpy as np
import pytest

from fetchwell.convert.html.content import features, tokens
from fetchwell.convert.html.content.model import WEIGHTS, shipped_model
from fetchwell.convert.html.content.table import FeatureTable
from training import signature


def stale_parts():
    stored, current = np.load(WEIGHTS), signature.signature(shipped_model().lexicon)
    return [part for part, values in current.items() if stored[part].astype(str).tolist() != values]


def test_the_weights_were_trained_with_this_code():
    assert stale_parts() == [], "Train the content model again with `python -m training`."


def test_every_input_of_the_network_has_a_name_of_its_own():
    model = shipped_model()
    names = signature.signature(model.lexicon)["features"]
    assert len(set(names)) == len(names) == model.network.hidden.shape[1]


def test_names_follow_their_rows():
    table = FeatureTable(2)
    table.amounts["count"] = np.zeros(2)
    table.plain["low", "high"] = np.array([[1, 2], [3, 4]])
    table.page["size"] = 5
    rows = dict(zip(table.names(), table.values().tolist(), strict=True))
    assert rows == {"count": [0, 0], "low": [1, 2], "high": [3, 4], "size": [5, 5]}


def test_a_row_without_a_name_is_refused():
    table = FeatureTable(2)
    table.plain["low"] = np.zeros((2, 2))
    with pytest.raises(ValueError, match="low names 1 of 2 rows"):
        table.names()


@pytest.mark.parametrize(
    ("module", "name", "change", "part"),
    [
        (features, "_ENDING_NAMES", lambda names: names[::-1], "features"),
        (tokens, "_WORD_STEM", lambda length: length - 1, "hashing"),
        (tokens, "_NAME_STEM", lambda length: length - 1, "hashing"),
        (signature, "CHAR_CLASSES", lambda table: np.roll(table, 1), "character_classes"),
        (signature, "CUES", lambda table: np.roll(table, 1), "cue_words"),
        (signature, "TAG_MARKS", lambda marks: marks | {"u": 1}, "markup_names"),
    ],
)
def test_a_change_to_the_code_shows(monkeypatch, module, name, change, part):
    monkeypatch.setattr(module, name, change(getattr(module, name)))
    assert stale_parts() == [part]


def test_the_weights_are_small():
    assert WEIGHTS.stat().st_size < 2 * 2**20
