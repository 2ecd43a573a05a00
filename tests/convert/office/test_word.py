import pytest

from fetchwell import extract
from tests.convert.builders import docx, paragraph, part, run, with_parts

RAISED = '<w:vertAlign w:val="superscript"/>'


def test_hidden_text_is_left_out_but_not_text_that_was_once_hidden():
    once = "<w:rPrChange><w:rPr><w:vanish/></w:rPr></w:rPrChange>"
    data = docx(paragraph(run("a"), run("X", "<w:vanish/>"), run("b", '<w:vanish w:val="0"/>'), run("c\u200b", once)))
    assert extract(data).markdown == "abc"


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("<w:t>3</w:t><w:noBreakHyphen/><w:t>4</w:t>", "3-4"),
        ('<w:t>5</w:t><w:sym w:font="Symbol" w:char="F06D"/><w:t>g</w:t>', "5μg"),
        ('<w:sym w:char="F0B3" w:font="Symbol"/><w:sym w:font="Wingdings" w:char="F0FE"/>', "≥☑"),
        ('<w:rPr><w:rFonts w:ascii="Symbol"/></w:rPr><w:t>m\uf0b1\uf0e5</w:t>', "μ±∑"),
        ('<w:rPr><w:rStyle w:val="Up"/></w:rPr><w:t>4</w:t>', "<sup>4</sup>"),
        ('<w:rPr><w:rStyle w:val="Up"/><w:vertAlign w:val="baseline"/></w:rPr><w:t>4</w:t>', "4"),
    ],
)
def test_word_signs_and_styles_read_as_they_are_shown(content, expected):
    styles = part("w:styles", f'<w:style w:type="character" w:styleId="Up"><w:rPr>{RAISED}</w:rPr></w:style>')
    data = with_parts(docx(paragraph(run("x"), f"<w:r>{content}</w:r>")), {"word/styles.xml": styles})
    assert extract(data).markdown == "x" + expected


def test_word_headers_in_use_are_read_but_not_page_numbers():
    kinds = [("header", "default"), ("header", "first"), ("footer", "default")]
    used = "".join(f'<w:{kind}Reference w:type="{pages}" r:id="r{n}"/>' for n, (kind, pages) in enumerate(kinds))
    margins = {
        "word/header1.xml": part("w:hdr", paragraph(run("Draft & "), run("unchecked"))),
        "word/header2.xml": part("w:hdr", paragraph(run("Unused"))),
        "word/footer1.xml": part("w:ftr", paragraph(f'<w:fldSimple w:instr="PAGE">{run("1")}</w:fldSimple>')),
    }
    data = docx(paragraph(run("Tides")), f"<w:sectPr>{used}</w:sectPr>", links=[name[5:] for name in margins])
    assert extract(with_parts(data, margins)).markdown == "Tides\n\nPage header: Draft & unchecked"
