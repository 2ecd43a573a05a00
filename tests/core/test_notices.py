"""Notices are strings with a code, which each door words in its own way."""

import copy
import json
import pickle

import pytest

from fetchwell import Notice
from fetchwell.cli.options import as_flag
from fetchwell.core.errors import NoContent

MORE = Notice("more", "{40} characters are left.", "Pass {start_index} and {full_page}.", start_index=9)


@pytest.mark.parametrize(
    ("spell", "advice"), [(as_flag, " Pass --start-index 9 and --full-page."), (lambda option, value: None, "")]
)
def test_a_door_words_the_advice_or_leaves_it_out(spell, advice):
    assert MORE.worded(spell) == "{40} characters are left." + advice


def test_it_is_still_a_string():
    assert json.dumps(MORE) == '"{40} characters are left. Pass start_index=9 and full_page."'


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda error: pickle.loads(pickle.dumps(error))])
def test_an_error_keeps_its_cause_on_the_way_from_a_worker(clone):
    error = clone(NoContent(MORE))
    assert (error.cause, str(error), error.notice.worded(as_flag)) == ("more", MORE, MORE.worded(as_flag))
    assert clone(NoContent("Blank.")).cause == "no_content"
