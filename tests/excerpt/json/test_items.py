import pytest

from tests.excerpt.json.replies import BOATS, read, value
from tests.excerpt.pages import codes, filler


@pytest.mark.parametrize("query", ["Which one sank?", "raised", "217", "boat 217"])
@pytest.mark.parametrize("path", [None, "$.boats", "$.boats[200:]"])
def test_a_query_gives_whole_items_under_their_paths(query, path):
    assert value(read(query=query, json_path=path)) == {"$.boats[217]": BOATS["boats"][217]}


def test_a_member_of_the_reply_is_found_by_its_key():
    assert value(read(query="total")) == {"$.total": 300}


def test_a_large_object_keyed_by_id_has_items_too():
    data = {"versions": {f"1.{n}": {"notes": f"Mends fault F{n}."} for n in range(2000)}}
    assert value(read(data, query="F1500")) == {"$.versions['1.1500']": {"notes": "Mends fault F1500."}}


def test_items_that_do_not_fit_are_counted():
    page = read(query="Cork", max_chars=500)
    assert len(page.markdown) <= 500
    assert f"best {len(value(page))} of 300 items" in page.notices[0]


def test_an_item_that_is_too_long_gives_its_members_that_match():
    page = read([{"log": filler(90), "capacity": {"cook": "Ngozi"}}, {"log": ""}], query="Ngozi")
    assert (value(page), codes(page)) == ({"$[0].capacity": {"cook": "Ngozi"}}, ["item_too_long"])


@pytest.mark.parametrize("data", [{"log": f"{filler(200)} A walrus. {filler(200)}"}, "{walrus: 1, // one\n}"])
def test_a_long_string_or_broken_json_is_searched_as_text(data):
    page = read(data, query="walrus")
    assert "walrus" in page.markdown
    assert codes(page) == ["passages"]


def test_no_match_says_so():
    page = read(query="parliament")
    assert (page.markdown, codes(page)) == ("", ["no_match"])
    assert "not_found" in codes(read(query="boat 4711"))
