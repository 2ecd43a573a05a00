import itertools
import random
import re

import pytest
from markdown_it import MarkdownIt

from tests.excerpt.pages import filler, parts, select
from tests.support import fails

PARSER = MarkdownIt().enable("table")


def test_a_page_that_fits_is_whole():
    page = select(filler(3), max_chars=1000, start_index=0)
    assert (page.markdown, page.next_start_index, page.remaining_chars, page.notices) == (filler(3), None, 0, ())


def test_parts_end_between_blocks_and_say_what_is_left():
    text = filler(50)
    found = parts(text, max_chars=500)
    assert "".join(page.markdown for page in found) == text
    for page in found[:-1]:
        assert page.markdown.endswith("new.\n\n")
        assert 400 < len(page.markdown) <= 500
        assert page.remaining_chars == page.total_chars - page.next_start_index > 0
        assert page.notices[0].startswith(f"{page.remaining_chars} characters are left")
        assert page.notices[0].endswith(f"start_index={page.next_start_index}")
    assert found[-1].notices == ("This is the last part.",)


def test_a_heading_stays_with_its_text():
    first, second = parts(f"{'a ' * 30}\n\n## Next\n\n{'b ' * 30}", max_chars=90)
    assert "Next" not in first.markdown
    assert second.markdown.startswith("## Next")


@pytest.mark.parametrize("block", ["```\n" + "x = 1\n\n" * 20 + "```", "| a | b |\n|---|---|" + "\n| 1 | 2 |" * 14])
def test_a_block_that_fits_a_part_is_not_split(block):
    assert parts(f"{filler(1)}\n\n{block}\n\n{filler(1)}", max_chars=180)[1].markdown.strip() == block


@pytest.mark.parametrize(("lead", "fence"), [("", "```"), ("", "~~~"), ("", "````"), ("> ", "```"), ("  ", "```")])
def test_long_code_is_fenced_again(lead, fence):
    code = [f"line_{n}()" if n % 7 or fence == "```" else "```" for n in range(1, 100)]
    text = "\n".join(lead + line for line in [f"{fence}python", *code, fence])
    seen = []
    for page in parts(text, max_chars=200):
        (block,) = [token for token in PARSER.parse(page.markdown) if token.type == "fence"]
        assert block.info == "python"
        assert page.markdown.endswith(f"\n{lead}{fence}")
        assert len(page.markdown) <= 200
        seen += block.content.splitlines()
    assert seen == code


def test_a_long_table_repeats_its_header():
    rows = [f"| port {n} | {n} m |" for n in range(100)]
    found = [
        page.markdown.splitlines() for page in parts("\n".join(["| Port | Tide |", "|---|--:|", *rows]), max_chars=300)
    ]
    assert all(lines[:2] == ["| Port | Tide |", "|---|--:|"] for lines in found)
    assert [row for lines in found for row in lines[2:]] == rows


def test_a_row_that_is_too_long_is_closed_and_goes_on_in_its_column():
    first, second = parts(f"| A | B |\n|---|---|\n| key | {'word ' * 50}|", max_chars=200)
    assert first.markdown.endswith("word  |")
    assert second.markdown.startswith("| A | B |\n|---|---|\n| | word ")


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("One two three. " * 50, "three. "),
        ("word " * 200, "word "),
        ("潮が満ちる。" * 99, "。"),
        ("One two\nThree four. " * 50, "four. "),
        ('{"a":1},' * 99, ","),
    ],
)
def test_a_long_paragraph_is_cut_after_a_sentence_or_else_a_word(text, ending):
    assert all(page.markdown.endswith(ending) for page in parts(text, max_chars=103)[:-1])


@pytest.mark.parametrize(
    "wanted",
    [{"max_chars": 0}, {"max_chars": True}, {"start_index": -1}, {"start_index": "1"}, {"start_index": 10**30}],
)
def test_bad_numbers(wanted):
    with fails("invalid_request", next(iter(wanted))):
        select(filler(3), **wanted)


def random_markdown(rng):
    numbers = itertools.count()

    def words(most):
        return " ".join(f"w{next(numbers)}" for _ in range(rng.randint(1, most)))

    def lines(make, most):
        return "\n".join(make() for _ in range(rng.randint(1, most)))

    blocks = [
        lambda: words(150),
        lambda: f"{'#' * rng.randint(1, 6)} {words(4)}",
        lambda: f"```py\n{lines(lambda: rng.choice(['', '# ', '']) + words(8), 40)}\n\n```",
        lambda: f"| a | b |\n| --- | --- |\n{lines(lambda: f'| {words(3)} | {words(rng.choice([3, 60]))} |', 30)}",
        lambda: lines(lambda: f"- {words(10)}", 20),
    ]
    return "\n\n".join(rng.choice(blocks)() for _ in range(rng.randint(1, 15)))


def kinds_of_words(markdown):
    """Each word, with the kind of block that a real parser finds it in."""
    found, kind = [], None
    for token in PARSER.parse(markdown):
        kind = token.type if token.type != "inline" else kind
        found += [
            (word, kind if kind in ("fence", "td_open") else "text") for word in re.findall(r"w\d+", token.content)
        ]
    return found


@pytest.mark.parametrize("seed", range(60))
def test_following_the_parts_gives_everything_once_and_in_its_kind_of_block(seed):
    rng = random.Random(seed)
    text, max_chars = random_markdown(rng), rng.choice([100, 150, 333, 1000, 2500])
    found = [page.markdown for page in parts(text, max_chars=max_chars)]
    assert max(map(len, found)) <= max_chars
    assert all(piece.count("```") % 2 == 0 for piece in found)
    assert [word for piece in found for word in kinds_of_words(piece)] == kinds_of_words(text)


@pytest.mark.parametrize("seed", range(100))
def test_any_text_can_be_read_to_its_end_outlined_and_searched(seed):
    rng = random.Random(seed)
    bits = ["\n", "\n", "\n\n", "\r\n", "```", "~~~", "# ", "|", "|---|", "---", "===", "> ", "- ", " ", "x", "潮", "["]
    text = "".join(rng.choices(bits, k=rng.randint(0, 120)))
    found = "".join(page.markdown for page in parts(text, max_chars=rng.choice([1, 2, 7, 30, 100])))
    assert found.count("潮") >= text.count("潮")  # a table's header may come twice
    assert parts(text, outline=True, max_chars=20)[-1].next_start_index is None
    assert bool(select(text, query="潮", max_chars=rng.choice([50, 4000])).markdown) == ("潮" in text)
