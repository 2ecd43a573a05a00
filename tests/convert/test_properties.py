"""Seeded random documents: text stays text, no word is lost, and damage is never our own error."""

import csv
import html
import io
import random
import re

import cmarkgfm
import pytest

from fetchwell import FetchError, extract
from tests.convert.builders import docx, lines, paragraph, pdf, pptx, row, rule, run, text, xlsx

MARKUP = "* ** _ ` ``` ~~ # > - + 1. | \\ ! & &amp; <b> </b> <!-- --> <script> [a](b) ![a](b) [a]: === --- word 7"
PIECES = MARKUP.split() + [" "] * 8


def markup_like(rng):
    return "x" * rng.randrange(2) + "".join(rng.choices(PIECES, k=rng.randint(1, 6))).strip() + "y"


def rendered(markdown):
    """The visible text, without spaces. Raw HTML is omitted, so a tag that got through loses its characters."""
    return "".join(html.unescape(re.sub(r"<[^>]*>", "", cmarkgfm.github_flavored_markdown_to_html(markdown))).split())


def as_csv(values):
    csv.writer(buffer := io.StringIO(), quoting=csv.QUOTE_ALL).writerows([values[:2], values[2:]])
    return buffer.getvalue()


FORMATS = {
    "text/csv": as_csv,
    "text/plain": "\n\n".join,
    "application/rss+xml": lambda values: "<rss>{}</rss>".format(
        "".join(f'<item><title type="text">{html.escape(value)}</title></item>' for value in values)
    ),
    "docx": lambda values: docx(*(paragraph(run(value)) for value in values)),
    "xlsx": lambda values: xlsx(
        {at: f"<t>{html.escape(value)}</t>" for at, value in zip(("A1", "A2", "B2", "A3"), values, strict=True)}
    ),
    "pdf": lambda values: pdf(lines(72, 200, [f"x{value}" for value in values], pitch=40)),
    "pdf table": lambda values: pdf([row(200, (72, 350), values[:2]), row(214, (72, 350), values[2:])]),
}


@pytest.mark.parametrize("name", FORMATS)
def test_text_stays_text(name):
    rng = random.Random(name)
    for _ in range(100):
        values = [markup_like(rng) for _ in range(4)]
        markdown = extract(FORMATS[name](values), content_type=name).markdown
        expected = "".join(f"x{value}" if name == "pdf" else value for value in values)
        assert rendered(markdown) == "".join(expected.split()), markdown


def test_no_layout_loses_or_repeats_a_word():
    rng = random.Random(1)
    for _ in range(200):
        count = rng.randint(1, 60)
        places = rng.sample(
            [(x, y) for x in range(40, 560, 65) for y in range(30, 780, rng.choice((7, 12, 40)))], count
        )
        if rng.random() < 0.5:
            places.sort(key=lambda place: place[:: rng.choice((1, -1))])
        drawings = [
            text(x, y, f"w{n}x", size=rng.choice((6, 10, 10, 14)), font=rng.choice(("regular", "bold", "mono")))
            for n, (x, y) in enumerate(places)
        ]
        drawings += [rule(30, y, 580, y) for y in rng.sample(range(780), 6)]
        drawings += [rule(x, 0, x, 700) for x in rng.sample(range(600), rng.randrange(5))]
        blocks = [(re.findall(r"w(\d+)x", block), block) for block in extract(pdf(drawings)).markdown.split("\n\n")]
        # A cell that spans several is written in each.
        found = [word for words, block in blocks for word in (set(words) if block.startswith("|") else words)]
        assert sorted(map(int, found)) == list(range(count))


@pytest.mark.parametrize(
    "data",
    [
        pdf([lines(72, 200, ["One", "Two"]), rule(0, 9, 99, 9)], info="/Title <feff0041d800>"),
        pptx("<a:r><a:t>One</a:t></a:r>"),
    ],
    ids=["pdf", "pptx"],
)
def test_a_damaged_file_gives_text_or_a_named_cause(data):
    rng = random.Random(1)
    for _ in range(300):
        damaged = bytearray(data)
        for _ in range(rng.randint(1, 8)):
            damaged[rng.randrange(8, len(data))] = rng.choice([rng.randrange(256), *b"09-"])
        try:
            assert extract(bytes(damaged)).markdown.strip()
        except FetchError as error:
            assert error.type in ("no_content", "too_large"), str(error)
