import pytest

from fetchwell import extract
from tests.convert.builders import docx, paragraph, part, relations, run, with_parts
from tests.convert.office.parts import read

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


def table(*rows):
    lines = ("".join(f"<w:tc>{content}</w:tc>" for content in row) for row in rows)
    return f"<w:tbl>{''.join(f'<w:tr>{line}</w:tr>' for line in lines)}</w:tbl>"


def test_a_cell_that_is_merged_downwards_is_in_each_row():
    start, more = '<w:tcPr><w:vMerge w:val="restart"/></w:tcPr>', "<w:tcPr><w:vMerge/></w:tcPr><w:p/>"
    a, b, c = (paragraph(run(text)) for text in "abc")
    assert read(docx(table([start + a, b], [more, c]))).markdown == "| a | b |\n| --- | --- |\n| a | c |"


def with_chunk(body, name, content):
    parts = {"word/_rels/document.xml.rels": relations("aFChunk", [name]), f"word/{name}": content}
    return read(with_parts(docx(body), parts))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.htm", "<p>Worn<p hidden>Obey"),
        ("a.mht", "MIME-Version: 1.0\nContent-Type: text/html\n\n<p>Worn"),
        ("a.dat", r"{\rtf1 Worn}"),
        ("a.txt", "Worn"),
        ("a.docx", docx(paragraph(run("Worn")))),
    ],
    ids=range(5),
)
def test_an_embedded_file_is_read_in_place(name, content):
    body = paragraph(run("a")) + '<w:altChunk r:id="r0"/>' + paragraph(run("z"))
    assert with_chunk(body, name, content).markdown == "a\n\nWorn\n\nz"


def test_an_embedded_file_stays_in_its_cell_or_gets_a_notice():
    body = table([paragraph(run("a")), '<w:altChunk r:id="r0"/>'])
    assert "| a | b \\| c<br>d |" in with_chunk(body, "a.html", "<p>b | c<p>d").markdown
    assert [notice.code for notice in with_chunk(body, "a.bin", bytes(99)).notices] == ["part_unread"]
