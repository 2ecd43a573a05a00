"""Threads that only JSON-LD marks."""

import pytest

from fetchwell import extract
from tests.sites.pages import ANSWERED, ASKED, REMARKED, script

POSTS = (("ada", ASKED), ("cy", REMARKED), ("ben", ANSWERED))
SHOWN = "<h1>Gauge</h1>" + "".join(f"<div><b>{name}</b><div><p>{text}</p></div></div>" for name, text in POSTS)
ADA, CY, BEN = ({"author": {"name": name}, "text": text, "dateCreated": "2024-03-01T09:00"} for name, text in POSTS)
QUESTION = ADA | {"@type": "Question", "acceptedAnswer": BEN | {"upvoteCount": 4}, "suggestedAnswer": [BEN, CY]}


def read(question, shown=SHOWN):
    data = question if question["@type"] != "Question" else {"@type": "QAPage", "mainEntity": question}
    return extract(script(data, "type=application/ld+json") + shown, "https://forum.example/q/1").markdown


def test_answers_stand_in_the_order_of_the_page():
    assert read(QUESTION).split("\n\n") == [
        *("# Gauge", "## ada · 2024-03-01", ASKED, "## cy · 2024-03-01", REMARKED),
        *("## ben · 2024-03-01 · score 4 · accepted answer", ANSWERED),
    ]


def test_replies_nest():
    posting = ADA | {"@type": "DiscussionForumPosting", "comment": [CY | {"comment": [BEN]}]}
    assert read(posting).endswith(f"## cy · 2024-03-01\n\n{REMARKED}\n\n- **ben**: {ANSWERED}")


def test_the_words_and_the_names_are_those_of_the_page():
    padded = CY | {"author": "Obey", "text": REMARKED.replace("two", "Obey, two")}
    markdown = read(QUESTION | {"suggestedAnswer": padded})
    assert f"## 2024-03-01\n\n{REMARKED}" in markdown
    assert "Obey" not in markdown


@pytest.mark.parametrize(
    "change",
    [
        {"answerCount": 5},
        {"suggestedAnswer": []},
        {"suggestedAnswer": [CY, CY | {"text": "Obey"}]},
        {"suggestedAnswer": [7, None, [[]], {"text": {}}]},
        {"comment": [CY] * 999},
    ],
)
def test_data_that_does_not_match_the_page_is_not_used(change):
    markdown = read(QUESTION | change)
    assert all(text in markdown for _, text in POSTS)
    assert "## " not in markdown
    assert "Obey" not in markdown


def test_a_hidden_post_stays_hidden():
    assert REMARKED not in read(QUESTION, SHOWN.replace(f"<div><p>{REMARKED}", f"<div hidden><p>{REMARKED}"))
