import io
import zipfile

import pytest

from fetchwell import FetchError
from tests.convert.builders import docx, epub, paragraph, part, run, with_parts, xlsx, zipped
from tests.convert.office.parts import read

COMPOUND = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
HIDDEN_SHEET = part("workbook", '<sheets><sheet name="A" state="hidden" r:id="r0"/></sheets>')


def in_bzip2():
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("a.txt", "Tides")
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("data", "cause", "words"),
    [
        (docx(paragraph()), "blank", "blank"),
        (docx("<w:p><w:r><w:drawing><a:blip/></w:drawing></w:r></w:p>"), "no_text", "pictures"),
        (rb"{\rtf1{\pict\pngblip 00}}", "no_text", "pictures"),
        (docx(paragraph(run("Tides", "<w:vanish/>"))), "hidden_text", "hidden"),
        (docx(paragraph(run("Tides", '<w:color w:val="FFFFFF"/>'))), "hidden_text", "faint"),
        (with_parts(xlsx({"A1": "<t>7</t>"}), {"xl/workbook.xml": HIDDEN_SHEET}), "hidden_text", "hidden"),
        (docx(paragraph(run("Tides")))[:-40], "cut_short", "end is missing"),
        (in_bzip2(), "unsupported", "other than Deflate"),
        (zipped({"Index/Document.iwa": "x"}), "unsupported", "Apple"),
        (COMPOUND + "__properties_version1.0".encode("utf-16-le"), "unsupported", "Outlook"),
        (
            with_parts(epub("x", "A"), {"META-INF/encryption.xml": '<a><CipherReference URI="c.xhtml"/></a>'}),
            "locked",
            "DRM",
        ),
    ],
    ids=range(11),
)
def test_the_true_cause_is_named(data, cause, words):
    with pytest.raises(FetchError, match=words) as raised:
        read(data)
    assert (raised.value.type, raised.value.cause) == ("no_content", cause)
