import zlib
from concurrent.futures import ThreadPoolExecutor

import pytest

from fetchwell import extract
from tests.convert.builders import PICTURE, lines, pdf, rule, text
from tests.convert.pdf.pages import LEFT, RIGHT, read
from tests.support import fails


def test_columns_are_read_one_after_the_other():
    title = text(200, 60, "Keeping the gauge", size=20)
    expected = "# Keeping the gauge\n\n" + " ".join(LEFT + RIGHT)
    assert read(title, lines(72, 200, LEFT), lines(320, 200, RIGHT)) == expected


def test_a_title_drawn_last_still_comes_first():
    drawn = read(lines(72, 300, LEFT), lines(320, 300, RIGHT), text(200, 250, "Keeping the gauge", size=20))
    assert drawn == "# Keeping the gauge\n\n" + " ".join(LEFT + RIGHT)


def test_superscripts_and_subscripts_keep_their_meaning():
    drawn = read(
        text(72, 200, "10"),
        text(83.2, 196, "4", size=7),
        text(92, 200, "H"),
        text(99.3, 202, "2", size=7),
        text(103.3, 200, "O"),
    )
    assert drawn == "10<sup>4</sup> H<sub>2</sub>O"


def test_a_word_broken_at_a_line_end_is_joined_and_a_range_keeps_its_hyphen():
    content = [
        "The keeper of the north pier writes down every differ-",
        "ence that he has found in the reading in the years 1990-",
        "1995.",
    ]
    assert read(lines(72, 200, content)).endswith("difference that he has found in the reading in the years 1990-1995.")


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (
            ["潮位计每分钟记录一次水位数据并且", "在每天夜里把数据发送到港口办公室", "存档。"],
            "潮位计每分钟记录一次水位数据并且在每天夜里把数据发送到港口办公室存档。",
        ),
        (
            ["この潮位計は一分ごとに水位を記録し、", "夜に港の事務所へ送ります。"],
            "この潮位計は一分ごとに水位を記録し、夜に港の事務所へ送ります。",
        ),
        (
            ["潮位计每分钟记录一次水位", "数据并且在每天夜里把数据发送到港口。"],
            "潮位计每分钟记录一次水位数据并且在每天夜里把数据发送到港口。",
        ),
        (["바다바다바다바다바다바다바다바다", "바다바다"], "바다바다바다바다바다바다바다바다 바다바다"),
    ],
)
def test_line_breaks_add_a_space_only_in_scripts_that_use_spaces(content, expected):
    assert read(lines(72, 200, content, font="wide", pitch=15)) == expected


def test_right_to_left_text_is_in_reading_order():
    assert read(text(72, 200, "שלום עולם"[::-1], font="wide")) == "שלום עולם"


def test_the_lam_alef_ligature_is_two_letters_in_order():
    assert read(text(72, 200, "\u0645\ufefc\u0633", font="wide")) == "سلام"


def test_lists_keep_nesting_and_numbers():
    drawn = read(text(72, 200, "3. Rinse"), lines(90, 212, ["• Float", "• Cable"]), text(72, 236, "4. Dry"))
    assert drawn == "3. Rinse\n   - Float\n   - Cable\n4. Dry"


def test_bullets_that_are_shapes_make_a_list():
    dots = [f"62 {792 - y + 1} 3.5 3.5 re f" for y in (200, 212)]
    assert read(*dots, lines(72, 200, ["Float", "Cable"])) == "- Float\n- Cable"


def test_code_keeps_its_indentation():
    code = ["def level(x):", "    if x:", "        return  x * 2", "", "    return 0"]
    assert read(lines(72, 200, code, font="mono")) == "```\n" + "\n".join(code) + "\n```"


def test_headings_rank_by_size_and_emphasis_survives():
    page = extract(
        pdf(
            [
                text(72, 160, "Gauge", size=20),
                text(72, 190, "Care", size=14),
                text(72, 215, "Weed", font="bold"),
                lines(72, 235, LEFT),
                text(72, 300, "Never", font="bold"),
                text(103, 300, "open it."),
            ]
        )
    )
    assert page.markdown == f"# Gauge\n\n## Care\n\n### Weed\n\n{' '.join(LEFT)}\n\n**Never** open it."
    assert page.title == "Gauge"


def test_a_rotated_page_is_read_upright():
    assert read("0 1 -1 0 792 0 cm", lines(72, 300, LEFT), page_entries="/Rotate 90") == " ".join(LEFT)


@pytest.mark.parametrize(
    ("address", "links", "expected"),
    [
        ("a b", True, "[Tides](https://example.com/a%20b) here"),
        ("a", False, "Tides here"),
        ("javascript:x", True, "Tides here"),
    ],
)
def test_links(address, links, expected):
    annotation = f"/Annots [<< /Subtype /Link /Rect [70 588 98 602] /A << /S /URI /URI ({address}) >> >>]"
    data = pdf(text(72, 200, "Tides here"), page_entries=annotation)
    assert extract(data, "https://example.com/", links=links).markdown == expected


def test_what_was_typed_into_a_form_is_read():
    shown = "BT /F 10 Tf 2 5 Td (Dover) Tj ET"
    font = "/Resources << /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >>"
    drawn = read(
        text(72, 200, "Port:"),
        catalog="/AcroForm << /Fields [] >>",
        page_entries="/Annots [<< /Subtype /Widget /FT /Tx /F 4 /Rect [96 587 196 607] /AP << /N 5 0 R >> >>]",
        extra=f"<< /Subtype /Form /BBox [0 0 100 20] {font} /Length {len(shown)} >>\nstream\n{shown}\nendstream",
    )
    assert drawn == "Port: Dover"


def test_text_that_no_reader_sees_is_left_out():
    drawn = read(
        text(72, 200, "Seen."),
        text(72, 220, "white", before="1 g"),
        text(72, 240, "unpainted", before="3 Tr"),
        text(72, 260, "tiny", size=0.3),
        text(-900, 280, "outside"),
        "60 440 200 30 re f",
        text(72, 340, "Reversed out.", before="1 g"),
    )
    assert drawn == "Seen.\n\nReversed out."


def test_pages_are_marked_and_running_lines_appear_once():
    pages = [
        [text(72, 40, "Harbour manual"), lines(72, 200, body), text(300, 760, str(n))]
        for n, body in ((1, LEFT), (2, RIGHT))
    ]
    page = extract(pdf(*pages))
    second = f"--- Page 2 ---\n\n{' '.join(RIGHT)}"
    assert page.markdown == f"--- Page 1 ---\n\nHarbour manual\n\n{' '.join(LEFT)}\n\n{second}"
    assert page.markdown[page.anchors["page=2"] :] == second


@pytest.mark.parametrize(
    ("own", "title"),
    [("Tide report", "Tide report"), ("untitled", "tide tables.pdf"), ("Microsoft Word - a.doc", "tide tables.pdf")],
)
def test_the_title_is_the_documents_own_unless_that_is_a_placeholder(own, title):
    data = pdf(lines(72, 200, LEFT), info=f"/Title ({own}) /Author (Port office) /CreationDate (D:20240301120000)")
    page = extract(data, "https://example.com/tide%20tables.pdf")
    assert (page.title, page.author, page.date) == (title, "Port office", "2024-03-01")


def test_numbered_lines_that_open_each_page_are_not_running_headers():
    pages = [[text(72, 80, f"Exercise {n}"), lines(72, 200, LEFT)] for n in (1, 2, 3)]
    assert extract(pdf(*pages)).markdown.count("Exercise") == 3


@pytest.mark.parametrize("ocr", [True, False])
def test_scanned_pages_are_listed(ocr):
    page = extract(pdf(lines(72, 200, LEFT), PICTURE, PICTURE, "", PICTURE), ocr=ocr)
    assert len(page.notices) == 1
    assert page.notices[0].startswith("Pages 2-3, 5 could not be read: they are scanned")


def test_a_scan_with_recognised_text_is_read():
    page = extract(pdf([PICTURE, lines(72, 200, LEFT, before="3 Tr")]))
    assert (page.markdown, page.notices) == (" ".join(LEFT), ())


LOCK = f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'ab' * 32}> /U <{'cd' * 32}> >> /ID [<01> <01>]"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (pdf(PICTURE, PICTURE), "scanned"),
        (pdf([PICTURE, text(400, 780, "Scanned by a phone")]), "scanned"),
        (pdf(text(72, 200, "Secret"), trailer=LOCK), "locked"),
        (pdf(text(72, 200, "Cut"))[:300], "its end is missing"),
        (b"%PDF-1.7\nnothing more", "damaged"),
        (pdf(""), "blank"),
        (pdf(text(72, 200, "7KH JDXJH", font="unmapped")), "does not say which letters"),
    ],
    ids=range(7),
)
def test_an_unreadable_pdf_names_the_cause(data, cause):
    with fails("no_content", cause):
        extract(data, ocr=False)


@pytest.mark.parametrize("rounds", [1, 2])
def test_a_compression_bomb_is_refused(rounds):
    content = b" " * 33 * 2**20
    for _ in range(rounds):
        content = zlib.compress(content)
    stream = f"<< /Filter [{'/FlateDecode' * rounds}] /Length {len(content)} >>\nstream\n{content.decode('latin-1')}"
    with fails("too_large", "32 MB"):
        extract(pdf("", page_entries="/Contents 5 0 R", extra=f"{stream}\nendstream"))


def test_pages_past_the_limit_are_reported(monkeypatch):
    monkeypatch.setattr("fetchwell.convert.pdf.MAX_PDF_PAGES", 2)
    page = extract(pdf(*[lines(72, 200, LEFT)] * 3), workers=0)
    (notice,) = page.notices
    assert (page.truncated, notice.fact, notice.values) == (
        True,
        "Only the first 2 of 3 pages were read.",
        {"pages": "3"},
    )


def test_threads_do_not_disturb_each_other():
    documents = [pdf([lines(72, 200, LEFT), text(72, 300, f"Copy {n}.")]) for n in range(40)]
    with ThreadPoolExecutor(8) as pool:
        assert [page.markdown.split()[-1] for page in pool.map(extract, documents)] == [f"{n}." for n in range(40)]


def test_struck_out_text_says_so_even_within_a_word():
    assert read(text(72, 200, "3060 days"), rule(72, 197, 83.1, 197)) == "~~30~~60 days"
    assert read(text(72, 200, "Was ten, now six"), rule(72, 197, 108, 197)).startswith("~~Was ten~~, now")


@pytest.mark.parametrize("line", [rule(72, 201.5, 100, 201.5), rule(60, 197, 300, 197)])
def test_an_underline_or_a_tables_rule_strikes_nothing(line):
    assert read(text(72, 200, "Dover"), line) == "Dover"


def test_fractions_are_written_with_a_slash():
    shown = [text(72, 200, "x ="), text(90, 193, "a + 1"), text(98.5, 207, "2"), rule(90, 197.5, 112.5, 197.5)]
    assert read(*shown) == "x = (a + 1)/2"
    mixed = [text(72, 200, "3"), text(78.6, 196, "1", 7), text(78.6, 203.5, "2", 7), rule(78.6, 197.5, 82.5, 197.5)]
    assert read(*mixed) == "3 1/2"


def test_a_hyphen_at_a_line_end_stays_if_the_document_spells_the_word_so():
    content = [
        "The well-known keeper of the north pier has a well-",
        "known way to write down and to check each differ-",
        "ence.",
    ]
    assert read(lines(72, 200, content)).endswith("a well-known way to write down and to check each difference.")


def test_a_watermark_is_no_heading_and_appears_once():
    mark = f"q 0.7 0.7 -0.7 0.7 300 0 cm {text(100, 700, 'DRAFT', size=80)} Q"
    page = extract(pdf(*([text(72, 160, "Gauge", size=20), lines(72, 200, LEFT), mark] for _ in range(2))))
    assert (page.title, page.markdown.count("DRAFT"), page.markdown.count("\nDRAFT")) == ("Gauge", 1, 1)


def test_numbers_brackets_and_stops_keep_their_places_in_right_to_left_text():
    assert read(text(72, 200, ".2024 (םלוע) םולש", font="wide")) == "שלום (עולם) 2024."


def test_vertical_text_is_read_downwards_from_the_right():
    columns = ["この潮位計は一分ごとに水", "位を記録し夜に港の事務所", "へ送る。"]
    drawn = read(
        *(
            lines(300 - 15 * n, 200, [f"{letter} " for letter in column], pitch=10, font="wide")
            for n, column in enumerate(columns)
        )
    )
    assert drawn == "".join(columns)


def test_items_lettered_in_capitals_stay_apart():
    assert read(lines(72, 200, ["I. One", "II. Two"])) == "I. One\n\nII. Two"
