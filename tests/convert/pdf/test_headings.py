import re

import pytest

from fetchwell import extract
from tests.convert.builders import lines, pdf, row, text
from tests.convert.pdf.pages import LEFT, RIGHT


def headings(*pages, **options):
    return re.findall(r"^#.*", extract(pdf(*pages, **options), workers=0).markdown.replace("\\", ""), re.MULTILINE)


def section(y, title, **type):
    return f"{text(72, y, title, **type)} {lines(72, y + 18, LEFT)}"


def test_small_capitals_and_italics_at_body_size():
    capitals = [text(72, 200, "II. M"), text(91.7, 200, "ETHOD", size=8), lines(72, 218, LEFT)]
    page = [*capitals, section(290, "A. Sparse tides", font="italic"), section(380, "III. RESULTS")]
    assert headings(page) == ["# II. METHOD", "## A. Sparse tides", "# III. RESULTS"]


def test_numbers_give_the_levels():
    page = [section(200, "1. Tides", font="bold"), section(290, "1.1. Neaps", font="italic"), section(380, "1.2. Ebb")]
    assert headings(page) == ["# 1. Tides", "## 1.1. Neaps", "## 1.2. Ebb"]


def test_a_numbered_list_is_no_outline():
    assert headings([lines(72, 200, ["1. Rinse the float", "2. Dry the cable"], pitch=18), lines(72, 240, LEFT)]) == []


def test_a_heading_that_runs_into_its_paragraph():
    page = [text(72, 200, "2.1 Weed", font="bold"), text(120, 200, LEFT[0]), lines(72, 212, LEFT[1:])]
    assert headings(page) == ["# 2.1 Weed"]


def test_a_heading_of_two_lines_is_one():
    title = ["2.1 Methods for Harbours and Other", "Shallow Waters"]
    assert headings([lines(72, 200, title, font="bold"), lines(72, 232, LEFT)]) == [f"# {' '.join(title)}"]


def test_a_title_page_has_one_heading():
    cover = [lines(72, 200, ["Tides", "Of Dover"], pitch=40, size=24), text(72, 330, "J. Smith", size=14)]
    assert headings([*cover, text(72, 360, "May 2024", size=14)], lines(72, 200, LEFT)) == ["# Tides Of Dover"]


def test_a_running_header_with_its_page_number_is_no_section():
    pages = [[text(72, 40, f"{n} Smith and Lee", font="italic", size=11.5), lines(72, 200, LEFT)] for n in (2, 3, 4)]
    assert headings(lines(72, 200, RIGHT), *pages) == []


def test_a_chapters_label_is_no_heading_of_its_own():
    chapter = [text(72, 160, "Chapter 2", size=18, font="bold"), section(200, "Weed", size=22, font="bold")]
    assert headings(lines(72, 200, RIGHT), chapter) == ["# Weed"]


def test_a_numbered_heading_stays_out_of_the_table_below_it():
    table = [
        row(220 + 14 * n, (72, 200), cells) for n, cells in enumerate([("Port", "High"), ("Hull", "7"), ("Oban", "4")])
    ]
    assert headings([row(200, (72, 100), ("3", "Ports"), size=12), *table, lines(72, 300, LEFT)]) == ["# 3 Ports"]


def test_bookmarks_name_headings_that_look_like_text():
    page = [section(200, "Care"), section(290, "Weed")]
    child = "<< /Title (Weed) /Dest [6 0 R /Fit] >>"
    outline = f"/Outlines << /First << /Title (1 Care) /Dest [6 0 R /Fit] /First {child} >> >>"
    assert (headings(page), headings(page, catalog=outline)) == ([], ["# Care", "## Weed"])


def test_bookmarks_that_run_in_a_circle_end():
    bookmark = "<< /Title (Care) /Dest [6 0 R /Fit] /First 5 0 R >>"
    assert headings(section(200, "Care"), catalog="/Outlines << /First 5 0 R >>", extra=bookmark) == ["# Care"]


@pytest.mark.parametrize(("tag", "expected"), [("H1", ["# Care"]), ("P", [])])
def test_structure_tags_name_headings(tag, expected):
    page = [f"/{tag} << /MCID 0 >> BDC {text(72, 200, 'Care')} EMC", lines(72, 218, LEFT)]
    tree = "/StructTreeRoot << /Type /StructTreeRoot /K [5 0 R] /ParentTree << /Nums [0 [5 0 R]] >> >>"
    element = f"<< /Type /StructElem /S /{tag} /Pg 6 0 R /K 0 /P << /Type /StructTreeRoot >> >>"
    options = {"catalog": f"/MarkInfo << /Marked true >> {tree}", "page_entries": "/StructParents 0", "extra": element}
    assert headings(page, **options) == expected


def test_long_notes_do_not_make_headings_of_the_text():
    notes = lines(72, 400, (LEFT + RIGHT) * 2, size=8, pitch=10)
    assert headings(lines(72, 200, LEFT), [lines(72, 200, LEFT), text(72, 280, "See the notes below"), notes]) == []
