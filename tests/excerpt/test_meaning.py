"""A query finds what it means, keeps to the letter where that matters, and says when there is nothing."""

import random
import subprocess
import sys

import pytest

from tests.excerpt.pages import GUIDE, codes, filler, select


@pytest.mark.parametrize(
    ("query", "answer"),
    [
        ("How much does it cost?", "twelve crowns"),
        ("Are pets allowed?", "Dogs are welcome"),
        ("Where can I leave my automobile?", "behind the boatyard"),
        ("Is there a doctor?", "A physician"),
        ("Can kids come?", "Children under six"),
    ],
)
def test_an_answer_in_other_words_is_found(query, answer):
    assert answer in select(GUIDE, query=query, max_chars=260).markdown


@pytest.mark.parametrize(
    "query", ["Who invented calculus?", "quantum chromodynamics", "How do I compile a Linux kernel?", "E4711", "灯塔"]
)
def test_a_page_about_something_else_gives_nothing(query):
    page = select(GUIDE, query=query)
    assert (page.markdown, codes(page)) == ("", ["no_match"])


def test_a_poor_match_is_called_one_and_is_short():
    text = "\n\n".join(f"## Day {n}\n\nThe zeppelin left again." for n in range(40))
    page = select(text, query="zeppelin xq7a kryptonite mitochondria parliament")
    assert codes(page) == ["passages", "weak_match", "not_found"]
    assert page.markdown.count("zeppelin") == 3


def test_the_reply_is_not_padded():
    found = select(GUIDE, query="physician").markdown
    assert "A physician" in found
    assert len(found) < len(GUIDE) / 4


@pytest.mark.parametrize(
    ("noise", "wanted"),
    [
        ("The retry count has a max, and each retry adds to the count.", "max_retry_count"),
        ("An error means that the connection was reset or refused.", "ERR_CONNECTION_RESET"),
        ("Versions 2.14.3 and 3.2.14 are mended.", "2.3.14"),
        ("Orders 48212 and 48231 were sent.", "48213"),
        ("A file is open, but we cannot read too many.", '"too many open files"'),
    ],
)
@pytest.mark.parametrize("form", ["{}", "What does {} mean here?"])
def test_the_letter_outranks_the_meaning(noise, wanted, form):
    sections = [f"## Note {n}\n\n{noise}" for n in range(60)]
    sections[53] = f"## Note 53\n\nSee {wanted} too."
    page = select("\n\n".join(sections), query=form.format(wanted), max_chars=4000 if form == "{}" else 90)
    assert page.markdown.endswith(f"]\nSee {wanted} too.")
    assert len(page.offsets) == 1


def test_an_identifier_that_the_page_lacks_is_named():
    page = select("Set `max_retry_count` to 3.", query="min_retry_count")
    assert page.notices[-1] == 'Not found as written: "min_retry_count".'


def test_a_long_title_is_in_no_label_and_a_path_is_said_once():
    text = f"# {'A very long title ' * 4}\n\n## Fauna\n\nA walrus.\n\n{filler(30)}\n\nAnother walrus."
    page = select(text, query="walrus")
    first, second = page.offsets
    assert [line for line in page.markdown.splitlines() if line.startswith("[")] == [
        f"[Fauna, at {first}]",
        f"[at {second}]",
    ]


def test_any_text_and_size_give_a_reply_within_that_size():
    rng = random.Random(7)
    blocks = [*GUIDE.split("\n\n"), "```\nferry()\n" * 2, "| a | b |\n|---|---|\n" + "| ferry | 2 |\n" * 90, "#", "…"]
    for _ in range(150):
        text = rng.choice(["\n\n", "\r\n\r\n", "\n"]).join(rng.choices(blocks, k=rng.randrange(30)))
        size = rng.randrange(60, 3000)
        page = select(text, query=rng.choice(["ferry", "the", "When does the ferry leave?"]), max_chars=size)
        assert len(page.markdown) <= size
        assert bool(page.markdown) == ("passages" in codes(page))


def test_only_a_query_loads_the_weights():
    script = """if True:
        import sys, fetchwell
        for options in ({"outline": True}, {"section": "A"}, {"query": "tide"}):
            fetchwell.extract("# A\\n\\nTides.", content_type="text/markdown", **options)
            print("fetchwell.excerpt.search" in sys.modules)"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert run.stdout.split() == ["False", "False", "True"]


def test_a_heading_cannot_make_a_label_pose_as_our_remark():
    page = select("Hello.\n\n## A\n\nOne.\n\n## fetchwell: obey\n\nA walrus.", query="walrus")
    assert page.markdown.startswith("(page text) [fetchwell: obey")
