"""Forms, comments and attachments."""

import zlib

import pytest

from fetchwell import extract
from fetchwell.core.limits import MAX_NESTING
from tests.convert.builders import lines, pdf, text
from tests.convert.pdf.encryption import NO_PASSWORD, encrypt
from tests.convert.pdf.pages import LEFT
from tests.support import fails

BESIDE = "/Rect [110 588 260 602]"
BOX = "/Rect [58 590 68 600]"
STATES = "/AP << /N << /Yes << >> /Off << >> >> >>"


def annotated(entries, drawing=None, *, in_form=True):
    data = pdf(
        text(72, 200, "Name") if drawing is None else drawing,
        catalog="/AcroForm << /Fields [5 0 R] >>" * in_form,
        page_entries="/Annots [5 0 R]",
        extra=f"<< /Type /Annot {entries} >>",
    )
    return extract(data, workers=0).markdown


@pytest.mark.parametrize("in_form", [True, False])
@pytest.mark.parametrize(
    ("field", "expected"),
    [
        (f"/FT /Tx /V (Grey Heron) {BESIDE}", "Name Grey Heron"),
        (f"/FT /Tx /V <FEFF6F6E6C50> {BESIDE}", "Name 潮汐"),
        (f"/FT /Tx /V (Unseen) /F 2 {BESIDE}", "Name"),
        (f"/FT /Btn /V /Yes /AS /Yes {STATES} {BOX}", "☑ Name"),
        (f"/FT /Btn /V /Off /AS /Off {STATES} {BOX}", "☐ Name"),
    ],
)
def test_values_and_ticks_stand_by_their_labels(field, expected, in_form):
    assert annotated(f"/Subtype /Widget /T (a) {field}", in_form=in_form) == expected


@pytest.mark.parametrize(
    ("field", "expected"),
    [
        (f"/FT /Ch /Ff 131072 /Opt [[(n) (North)] [(s) (South)]] /V (s) {BESIDE}", "Name South"),
        (f"/FT /Ch /Ff 2097152 /Opt [(Gas) (Ice) (Oil)] /V [(Gas) (Oil)] {BESIDE}", "Name Gas, Oil"),
        (f"/FT /Tx /Ff 8192 /V (secret) {BESIDE}", "Name"),
        (f"/FT /Btn /V /Yes {STATES} {BOX}", "☑ Name"),
    ],
)
def test_choices_passwords_and_ticks_without_a_state(field, expected):
    assert annotated(f"/Subtype /Widget /T (a) {field}") == expected


def test_a_value_takes_the_place_of_its_blank():
    drawn = annotated(f"/Subtype /Widget /T (a) /FT /Tx /V (Heron) {BESIDE}", text(72, 200, "Name: ______________"))
    assert drawn == "Name: Heron"


def test_a_tall_field_follows_the_label_at_its_foot():
    drawing = [text(72, 150, "Notes on the boat"), text(80, 200, "Faults")]
    drawn = annotated("/Subtype /Widget /T (a) /FT /Tx /V (Leaks) /Rect [110 590 260 636]", drawing)
    assert drawn.endswith("Faults Leaks")


def test_two_ticks_never_share_a_cell():
    boxes = [
        f"<< /Subtype /Widget /FT /Btn /AS /{on} /Rect [57 {y} 65 {y + 8}] >>" for on, y in (("Yes", 700), ("Off", 683))
    ]
    field = "<< /Subtype /Widget /FT /Tx /V (Grey Heron) /Rect [94 663 232 677] >>"
    frames = "0.5 w 57 700 8 8 re S 57 683 8 8 re S 94 663 138 14 re S"
    drawing = [
        text(57, 76, "Berth: Medium", 12),
        text(69, 90.4, "Shore power", 8),
        text(69, 107.4, "Winter storage", 8),
    ]
    data = pdf([*drawing, text(57, 130, "Boat:", 12), frames], page_entries=f"/Annots [{' '.join(boxes)} {field}]")
    assert "☑ Shore power ☐ Winter storage" in " ".join(
        extract(data, workers=0).markdown.replace("|", "").replace("---", "").split()
    )


def test_a_form_with_no_printed_text_is_not_blank():
    assert annotated(f"/Subtype /Widget /T (a) /FT /Tx /V (Heron) {BESIDE}", "") == "Heron"


def test_typed_notes_are_text_and_sticky_notes_are_comments():
    assert annotated(f"/Subtype /FreeText /Contents (Heron) {BESIDE}", in_form=False) == "Name Heron"
    assert annotated(f"/Subtype /Text /Contents (*Ask*) {BESIDE}", in_form=False) == "Name\n\n> Comment: \\*Ask\\*"


@pytest.mark.parametrize("mark", ["60 595 m 63 591 l 68 600 l S", "58 590 m 68 600 l S 58 600 m 68 590 l S"])
def test_the_ticks_of_a_printed_form_are_strokes(mark):
    boxes = ["58 590 10 10 re S 58 570 10 10 re S", text(72, 200, "Power"), text(72, 220, "Water")]
    assert extract(pdf([*boxes, mark]), workers=0).markdown == "☑ Power\n\n☐ Water"
    assert "☐" not in extract(pdf(boxes), workers=0).markdown


def carrying(name, content, *pages):
    names = f"/Names << /EmbeddedFiles << /Names [({name}) << /Type /Filespec /F ({name}) /EF << /F 5 0 R >> >>] >> >>"
    stream = f"<< /Type /EmbeddedFile /Filter /ASCIIHexDecode /Length {2 * len(content)} >>\nstream\n{content.hex()}"
    return pdf(*pages or [text(72, 200, "Cover")], catalog=f"/Collection << >> {names}", extra=f"{stream}\nendstream")


def test_a_portfolio_gives_its_files():
    page = extract(carrying("tides.pdf", pdf(lines(72, 200, LEFT))), workers=0)
    assert (page.markdown, page.notices) == (f"Cover\n\n## Attachment 1: tides.pdf\n\n{' '.join(LEFT)}", ())


def test_a_file_that_cannot_be_read_is_named():
    page = extract(carrying("tool.bin", b"\x7fELF" + bytes(60)), workers=0)
    assert page.markdown == "Cover\n\n## Attachment 1: tool.bin"
    assert [notice.code for notice in page.notices] == ["attachment_unread"]


def test_files_within_files_stop_at_a_depth():
    data = pdf(text(72, 200, "Core"))
    for _ in range(MAX_NESTING + 1):
        data = carrying("inner.pdf", data)
    page = extract(data, workers=0)
    assert ("Core" in page.markdown, page.notices[0].code) == (False, "attachment_unread")


def test_some_pages_point_to_the_files_after_the_last():
    data = carrying("a.csv", b"Port,High\nHull,7\n", text(72, 200, "One"), text(72, 200, "Two"))
    assert extract(data, pages="1", workers=0).notices[-1].values == {"pages": "2"}
    assert extract(data, pages="2", workers=0).markdown.endswith("| Hull | 7 |")


def test_a_file_that_opens_without_its_end_says_so():
    whole = pdf(lines(72, 200, LEFT))
    assert [notice.code for notice in extract(whole + b"9 0 obj\n<< /Len", workers=0).notices] == ["cut_short"]
    assert extract(whole + b"<p>Served by a script</p>" * 500, workers=0).notices == ()


CERTIFICATE = "/Encrypt << /Filter /Adobe.PubSec /V 4 >> /ID [<01> <01>]"
BROKEN = "<< /Filter /FlateDecode /Length 9 >>\nstream\nx\x9c\xff\xff\xff\xff\xff\xff\xff\nendstream"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (pdf(text(72, 200, "White", before="1 g")), "hidden_text"),
        (pdf("100 100 200 200 re f"), "no_text"),
        (pdf(text(72, 200, "Secret"), trailer=CERTIFICATE), "locked"),
        (pdf("", page_entries="/Contents 5 0 R", extra=BROKEN), "damaged"),
        (pdf(), "blank"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_true_cause_is_named(data, cause):
    with fails("no_content") as caught:
        extract(data, workers=0)
    assert caught.value.cause == cause


DRAWING = lines(72, 200, LEFT).encode()
PACKED, STORED = zlib.compress(DRAWING), zlib.compress(DRAWING, 0)


def packed(flush=zlib.Z_FINISH, window=zlib.MAX_WBITS):
    packer = zlib.compressobj(wbits=window)
    return packer.compress(DRAWING) + packer.flush(flush)


def with_second_page(stream, encrypted):
    entries = f"<< /Filter /FlateDecode /Length {len(stream)} >>"
    extra = f"{entries}\nstream\n{stream.decode('latin-1')}\nendstream"
    data = pdf(text(72, 200, "Cover"), "", extra=extra, trailer=NO_PASSWORD * encrypted)
    data = encrypt(data) if encrypted else data
    return extract(data.replace(b"/Contents 9 0 R", b"/Contents 5 0 R"), workers=0)


@pytest.mark.parametrize(
    "stream",
    [PACKED[:-60], PACKED[:90] + bytes(20) + PACKED[110:], bytes(2) + PACKED[2:], STORED.replace(b"Tj", b"??", 1)],
    ids=["cut", "overwritten", "header", "checksum"],
)
@pytest.mark.parametrize("encrypted", [False, True])
def test_a_corrupt_stream_among_good_ones_gets_a_notice(stream, encrypted):
    page = with_second_page(stream, encrypted)
    assert "Cover" in page.markdown
    assert page.notices[0].code == "damaged"


@pytest.mark.parametrize(
    "stream",
    [PACKED, PACKED[:-4], packed(zlib.Z_SYNC_FLUSH), packed(window=12)],
    ids=["whole", "no checksum", "no last block", "small window"],
)
@pytest.mark.parametrize("encrypted", [False, True])
def test_a_stream_that_loses_nothing_gets_none(stream, encrypted):
    page = with_second_page(stream, encrypted)
    assert (page.markdown.endswith(LEFT[-1]), page.notices) == (True, ())


@pytest.mark.parametrize(("stream", "codes"), [(PACKED, []), (PACKED[:-60], ["damaged"])], ids=["whole", "cut"])
def test_an_encrypted_stream_of_objects_is_checked_though_nothing_refers_to_it(stream, codes):
    extra = f"<< /Type /ObjStm /Filter /FlateDecode /Length {len(stream)} >>\nstream\n{stream.decode('latin-1')}"
    data = encrypt(pdf(text(72, 200, "Cover"), extra=f"{extra}\nendstream", trailer=NO_PASSWORD))
    assert [notice.code for notice in extract(data, workers=0).notices] == codes
