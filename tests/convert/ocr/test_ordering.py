"""The order of a scan's lines, from their places alone."""

import random

from fetchwell.convert.ocr.ordering import in_drawing_order
from fetchwell.convert.pdf.model import Face, Word


def line(name, left, y, width=150):
    return [Word(name, left, left + width, y, Face(10, bold=False, italic=False, monospace=False))]


def column(name, left, top, count=8, width=150):
    return [line(f"{name}{index}", left, top + 12 * index, width) for index in range(count)]


def assert_comes_in_this_order(lines):
    shuffled = random.Random(0).sample(lines, len(lines))
    assert [word.text for word in in_drawing_order(shuffled)] == [word.text for each in lines for word in each]


def test_columns_above_and_below_a_wide_block():
    above = [*column("a", 0, 20), *column("b", 165, 20), *column("c", 330, 25, 3)]
    wide = [line("heading", 0, 140, 60), line("wide", 0, 155, 480)]
    below = [*column("d", 0, 180, width=230), *column("e", 250, 180, width=230)]
    assert_comes_in_this_order([line("title", 100, 0, 300), *above, *wide, *below, line("7", 237, 300, 5)])


def test_a_sparse_table_among_short_lines_of_prose_comes_by_rows():
    places = [(0, 0), (0, 200), (1, 100), (2, 300), (3, 0), (4, 200), (5, 100), (6, 300), (7, 200), (8, 300)]
    cells = [line(f"{row}/{left}", left, 60 + 15 * row, 40) for row, left in places]
    assert_comes_in_this_order([*column("a", 0, 0, 3), *cells, line("caption", 200, 220)])
