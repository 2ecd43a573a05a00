"""Scanned pages of PDFs."""

import pytest

from fetchwell import extract
from fetchwell.convert import convert, ocr
from fetchwell.convert.ocr import page as ocr_page
from fetchwell.core.models import Need, Source
from fetchwell.core.options import Style
from tests.convert.builders import PICTURE, lines, pdf, row, rule, text
from tests.convert.ocr.scans import NOTE, PATIENT, TEXT, drawn, joined, scan
from tests.convert.pdf.pages import LEFT, RIGHT
from tests.support import fails

TYPED = pdf(text(72, 200, "This page was typed."))


def read(data, **options):
    return extract(data, workers=0, **options)


@pytest.mark.parametrize("degrees", [0, -3, 92, 180, 270])
def test_a_scan_is_read_whichever_way_it_lies(degrees):
    assert read(scan(drawn(degrees=degrees))).markdown == TEXT


def test_a_title_and_columns_come_in_reading_order():
    drawings = text(130, 60, "Keeping the gauge", size=20), lines(20, 100, LEFT), lines(250, 100, RIGHT)
    page = read(scan(drawn(*drawings, width=480, height=260, degrees=2)))
    assert page.markdown == "# Keeping the gauge\n\n" + " ".join(LEFT + RIGHT)


def test_a_ruled_table_is_read_by_rows():
    cells = [["Port", "Depth", "Boats"], ["Dover", "11.5", "240"], ["Calais", "9.25", "180"]]
    grid = [rule(20, y, 260, y) for y in (30, 50, 70, 90)] + [rule(x, 30, x, 90) for x in (20, 100, 180, 260)]
    rows = [row(44 + 20 * index, (24, 104, 184), each) for index, each in enumerate(cells)]
    assert read(scan(drawn(*grid, *rows, height=120, degrees=-2))).markdown.split("\n") == [
        "| Port | Depth | Boats |",
        "| --- | --- | --- |",
        "| Dover | 11.5 | 240 |",
        "| Calais | 9.25 | 180 |",
    ]


def test_only_pages_without_text_are_recognised_and_a_notice_names_them():
    page = extract(joined(TYPED, scan(), pdf(PICTURE), scan()), **PATIENT)
    assert "This page was typed." in page.markdown and page.markdown.count(TEXT) == 2
    assert [notice.code for notice in page.notices] == ["ocr", "unread_pages"]
    assert page.notices[0].startswith("Pages 2, 4 were read by OCR")
    assert page.notices[1].startswith("Page 3 could not be read") and "OCR found no text" in page.notices[1]


def test_a_value_typed_onto_a_scan_stands_beside_its_label():
    picture = drawn(text(30, 40, "Name of the vessel:"), text(30, 70, "Home port: Dover"))
    image = f"q 280 0 0 90 0 702 cm BI /W {picture.width} /H {picture.height} /BPC 8 /CS /G /F /AHx ID "
    note = "/Annots [<< /Subtype /FreeText /Rect [125 749 200 762] /Contents (Petrel) >>]"
    data = pdf(f"{image}{picture.tobytes().hex()}> EI Q", page_entries=f"/CropBox [0 702 280 792] /Rotate 90 {note}")
    assert read(data).markdown.split() == "Name of the vessel: Petrel Home port: Dover".split()  # noqa: SIM905


@pytest.fixture
def time_for_one_page(monkeypatch):
    """The pages that were begun. The deadline falls during the second."""
    begun, read_scan = [], ocr_page.read_scan

    def read_in_time(pixels, scale, deadline):
        begun.append(pixels)
        return read_scan(pixels, scale, 0 if begun[1:] else deadline)

    monkeypatch.setattr(ocr_page, "read_scan", read_in_time)
    return begun


def test_the_pages_that_are_done_come_back_at_the_deadline(time_for_one_page):
    page = read(scan(drawn(), drawn(), drawn()))
    assert (page.markdown, page.truncated, page.is_late) == (f"--- Page 1 ---\n\n{TEXT}", True, True)
    assert (page.notices[-1].code, page.notices[-1].values) == ("deadline", {"pages": "2-3"})


def test_scans_do_not_use_up_the_time_of_later_pages_with_text(time_for_one_page):
    page = read(joined(scan(), scan(), TYPED))
    assert TEXT in page.markdown and "This page was typed." in page.markdown and page.truncated and page.is_late
    assert (page.notices[-1].code, page.notices[-1].values) == ("deadline", {"pages": "2"})


def test_pages_that_were_not_asked_for_cost_no_ocr(time_for_one_page):
    page = read(scan(*[drawn()] * 12), pages="11")
    assert (page.markdown, len(time_for_one_page)) == (f"--- Page 11 ---\n\n{TEXT}", 1)


def test_no_time_for_any_page_is_a_timeout():
    with fails("timeout", "before OCR had read a page"):
        convert(Source(data=scan(), need=Need(deadline=0)), Style())


def test_a_scan_with_its_own_text_layer_needs_no_ocr():
    assert read(pdf([PICTURE, lines(72, 200, NOTE, before="3 Tr")])).notices == ()


def test_the_error_says_when_ocr_is_off():
    with fails("no_content", "OCR is turned off") as caught:
        read(scan(), ocr=False)
    assert caught.value.cause == "scanned"


def test_without_the_extra_the_error_says_how_to_install_it(monkeypatch):
    monkeypatch.setattr(ocr, "is_installed", lambda: False)
    with fails("no_content", r"install the extra fetchwell\[ocr\]"):
        read(scan())
    assert "fetchwell[ocr]" in read(joined(TYPED, scan())).notices[0]
