import random

import pytest

from fetchwell import extract
from tests.convert.builders import docx, odf, paragraph, pptx, run
from tests.convert.office.parts import read, shape, slides
from tests.support import fails


def test_slides_are_marked():
    page = extract(pptx("<a:r><a:t>Ebb</a:t></a:r>", "", "<a:r><a:t>Flood</a:t></a:r>"))
    assert page.markdown == "--- Slide 1 ---\n\nEbb\n\n--- Slide 2 ---\n\n--- Slide 3 ---\n\nFlood"
    assert page.markdown[page.anchors["slide=3"] :] == "--- Slide 3 ---\n\nFlood"


def as_pptx(*decks):
    return slides(*("".join(shape(text, at=box[:2], extent=box[2:]) for text, box in deck) for deck in decks))


def as_odp(*decks):
    frame = (
        '<draw:frame svg:x="{}pt" svg:y="{}pt" svg:width="{}pt" svg:height="{}pt"><draw:text-box><text:p>{}</text:p>'
    )
    pages = (
        "".join(f"{frame.format(*box, text)}</draw:text-box></draw:frame>" for text, box in deck) for deck in decks
    )
    return odf("", "".join(f"<draw:page>{page}</draw:page>" for page in pages), "presentation")


LAYOUTS = {
    "overlapping lines": [(0, 0, 900, 120), (0, 100, 900, 120), (0, 200, 900, 120)],
    "an uneven row": [(0, 20, 200, 100), (300, 0, 200, 100), (600, 10, 200, 100)],
    "headed columns": [(0, 0, 400, 50), (0, 90, 400, 500), (500, 0, 400, 50), (500, 90, 400, 500), (0, 900, 900, 50)],
    "labels and values": [(0, 0, 200, 50), (300, 0, 600, 50), (0, 100, 200, 150), (300, 100, 600, 150)],
    "a tall box beside two": [(0, 0, 400, 600), (500, 0, 400, 200), (500, 300, 400, 200)],
}


@pytest.mark.parametrize("build", [as_pptx, as_odp])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_shapes_are_read_as_they_are_seen_however_they_are_stored(layout, build):
    boxes, rng = list(zip("abcde", LAYOUTS[layout], strict=False)), random.Random(layout)
    for _ in range(5):
        stored = [("", (0, 0, 1000, 1000)), *rng.sample(boxes, len(boxes))]
        assert read(build(stored)).markdown.split() == [text for text, _ in boxes]


def test_the_title_leads_and_a_group_stays_together():
    place = '<p:grpSpPr><a:xfrm><a:off x="0" y="0"/><a:ext cx="100" cy="400"/></a:xfrm></p:grpSpPr>'
    group = f"<p:grpSp>{place}{shape('b', at=(0, 300))}{shape('a')}</p:grpSp>"
    tree = shape("c", at=(500, 0)) + group + shape("Title", at=(0, 800), role='<p:ph type="title"/>')
    assert read(slides(tree)).markdown == "## Title\n\na\n\nb\n\nc"


def test_a_cell_that_is_merged_downwards_is_in_each_row():
    cell = "<a:tc {}><a:txBody><a:p><a:r><a:t>{}</a:t></a:r></a:p></a:txBody></a:tc>".format
    first, second = cell('rowSpan="2"', "a") + cell("", "b"), cell('vMerge="1"', "") + cell("", "c")
    rows = f"<a:tr>{first}</a:tr><a:tr>{second}</a:tr>"
    table = (
        f"<p:graphicFrame><a:graphic><a:graphicData><a:tbl>{rows}</a:tbl></a:graphicData></a:graphic></p:graphicFrame>"
    )
    assert read(slides(table)).markdown == "| a | b |\n| --- | --- |\n| a | c |"


@pytest.mark.parametrize("build", [as_pptx, as_odp])
def test_pages_chooses_slides(build):
    data = build(*([(text, (0, 0, 100, 100))] for text in ("a", "b", "c", "")))
    page = read(data, pages="3,1")
    assert (page.markdown, list(page.anchors)) == (
        "--- Slide 1 ---\n\na\n\n--- Slide 3 ---\n\nc",
        ["slide=1", "slide=3"],
    )
    assert read(data, pages="1").markdown == "--- Slide 1 ---\n\na"
    with fails("invalid_request", "the last slide is 4"):
        read(data, pages="5-")
    with fails("no_content", "These slides hold no text"):
        read(data, pages="4")


@pytest.mark.parametrize("data", [docx(paragraph(run("Tides"))), b"<p>Tides", b"Tides"], ids=["docx", "html", "text"])
def test_pages_is_refused_where_there_are_none(data):
    with fails("invalid_request", "no numbered pages"):
        read(data, pages="1")
