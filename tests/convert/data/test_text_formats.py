import pytest

from fetchwell import extract
from fetchwell.convert import convert
from fetchwell.core.models import Source
from fetchwell.core.options import Style

TABLE = "| Port | Höhe |\n| --- | --- |\n| Köln, Süd | 007 |\n| Hull | -1,5 |"
COMMAS = 'Port,Höhe\n"Köln, Süd",007\nHull,"-1,5"\n'
SEMICOLONS = "Port;Höhe\nKöln, Süd;007\nHull;-1,5\n"


@pytest.mark.parametrize(
    "data",
    [
        COMMAS.encode(),
        COMMAS.encode("utf-8-sig"),
        COMMAS.replace("\n", "\r").encode(),
        COMMAS.replace("\n", "\r\n\r\n").encode(),
        COMMAS.replace("\n", ",,\n,,,\n").encode(),
        b'Port, H\xc3\xb6he\n"K\xc3\xb6ln, S\xc3\xbcd", 007\nHull , "-1,5"',
        SEMICOLONS.encode("cp1252"),
        f"sep=;\n{SEMICOLONS}".encode(),
        SEMICOLONS.replace(";", "\t").encode("utf-16"),
        SEMICOLONS.replace(";", "|").encode(),
    ],
    ids=range(10),
)
def test_csv_as_people_save_it(data):
    assert extract(data, content_type="text/csv").markdown == TABLE


def test_a_title_above_the_header_is_a_caption():
    page = extract(f"Tides;\n\n{SEMICOLONS}", content_type="text/csv")
    assert (page.title, page.markdown) == ("Tides", f"Tides\n\n{TABLE}")


def test_an_unlabelled_table_is_recognised_and_prose_is_not():
    assert extract(COMMAS).markdown == TABLE
    verse = "Ebb, flood\nNeap, spring\nHigh, low"
    assert extract(verse).markdown == verse


def test_ragged_rows_and_line_breaks_lose_nothing():
    markdown = extract('a,b\n"x\ny",|,extra\n1\n', content_type="text/csv").markdown
    assert markdown == "| a | b |  |\n| --- | --- | --- |\n| x<br>y | \\| | extra |\n| 1 |  |  |"


def test_one_very_wide_row_does_not_widen_the_others():
    data = "x," * 5000 + "\n" + "1,2\n" * 5000
    assert len(extract(data, content_type="text/csv").markdown) < 4 * len(data)


@pytest.mark.parametrize("rows", [3, 50_000])
def test_a_quote_that_is_never_closed_swallows_no_rows(rows):
    page = extract('a,b\n"1,2\n' + "3,4\n" * rows, content_type="text/csv")
    assert page.markdown.count("\n3,4") == rows
    assert "never closed" in page.notices[0]


def test_quotes_in_unquoted_tab_separated_values_are_kept():
    assert extract('a\tb\n"Ebb" tide\t5"\n', content_type="text/csv").markdown.endswith('| "Ebb" tide | 5" |')


def test_a_row_that_was_cut_is_left_out():
    page = convert(Source(data=b"a,b\n1,1000\n2,10", content_type="text/csv", truncated=True), Style())
    assert page.markdown.endswith("| 1 | 1000 |")


RUSSIAN = "Уровень воды в гавани измеряют каждую минуту, а ночью данные отправляют в контору."
JAPANESE = "この潮位計は一分ごとに水位を記録し、夜に港の事務所へ送ります。"


@pytest.mark.parametrize(
    ("words", "codec", "label"),
    [
        (RUSSIAN, "cp1251", None),
        (RUSSIAN, "koi8-r", '"KOI8-R"'),
        (RUSSIAN, "utf-16-le", "utf-16le"),
        (RUSSIAN, "utf-8-sig", "iso-8859-1"),
        (RUSSIAN, "utf-8-sig", "utf-8"),
        (RUSSIAN, "utf-8", "no-such-charset"),
        (JAPANESE, "shift_jis", None),
        ("“5 €”", "cp1252", "iso-8859-1"),
    ],
)
def test_charsets(words, codec, label):
    content_type = f"text/plain; charset={label}" if label else "text/plain"
    assert extract(words.encode(codec), content_type=content_type).markdown == words


def test_plain_text_keeps_every_character():
    page = extract(
        "Notes\r\n\r\nFirst line\r\nand second.\r\n\r\n  x = a*b\r\n    <b>y</b>\r\n", content_type="text/plain"
    )
    assert (page.title, page.markdown) == (
        "Notes",
        "Notes\n\nFirst line\nand second.\n\n```\n  x = a*b\n    <b>y</b>\n```",
    )


def test_a_logs_colour_codes_are_dropped_whole():
    assert extract("\x1b[1;32mPassed\x1b[0m in 2 s").markdown == "Passed in 2 s"


def test_source_code_is_one_block_that_it_cannot_close():
    page = extract('# Tides\n\nFENCE = """\n```\n"""\n', "https://example.com/tides.py", "text/plain")
    assert (page.title, page.markdown) == ("tides.py", '````python\n# Tides\n\nFENCE = """\n```\n"""\n````')


def test_markdown_served_as_plain_text_follows_the_rules_for_markdown():
    page = extract(b"# Tides\n\nSee [more](/more).<!-- x -->", "https://example.com/README", "text/plain")
    assert (page.title, page.markdown) == ("Tides", "# Tides\n\nSee [more](https://example.com/more).")


@pytest.mark.parametrize(
    "data", ['{"n": 12345678901234567890.10, "n": "<b>"}', "[" * 200_000 + "]" * 200_000], ids=range(2)
)
def test_json_is_kept_exactly(data):
    assert extract(data.encode(), content_type="application/json").markdown == f"```json\n{data}\n```"


LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))


@pytest.mark.parametrize(
    "data",
    [
        f'<!DOCTYPE rss [<!ENTITY e0 "ha">{LAUGHS}]><rss><channel><title>&e10;</title></channel></rss>',
        '<!DOCTYPE rss [<!ENTITY x SYSTEM "notes.txt">]><rss><channel><title>&x;</title></channel></rss>',
        "<rss>" + "<item>" * 100_000 + "</item>" * 100_000 + "</rss>",
        "<rss><channel><item><title>Unclosed</item></channel></rss>",
        "<feed><sheep>12</sheep></feed>",
        "<a>" * 100_000,
    ],
    ids=range(6),
)
def test_xml_that_is_no_sound_feed_is_shown_as_it_is(data):
    assert extract(data.encode(), content_type="application/xml").markdown == f"```xml\n{data}\n```"


def test_xml_names_its_own_charset():
    assert "<a>я</a>" in extract('<?xml version="1.0" encoding="koi8-r"?><a>я</a>'.encode("koi8-r")).markdown


RSS = """
<?xml version="1.0"?><rss version="2.0" xmlns:c="http://purl.org/rss/1.0/modules/content/"><channel>
<title>Ebb & flood&nbsp;news</title><description>From the pier</description>
<item><title><![CDATA[List<T> & more]]></title><link>/1</link><pubDate>1 May 2024</pubDate>
<description>Short</description>
<c:encoded><![CDATA[<h1>Part</h1><p>Full <img src="a.png"></p><script>x()</script>]]></c:encoded></item>
<item><title>Two</title><enclosure url="/2.mp3"/>
<description>&lt;p&gt;See &lt;img src="b.png"&gt;&lt;/p&gt;</description></item>
</channel></rss>"""


def test_rss():
    page = extract(RSS.encode(), "https://example.com/feed")
    assert (page.title, page.description) == ("Ebb & flood news", "From the pier")
    assert page.markdown.split("\n\n")[2:] == [
        "## [List\\<T> & more](https://example.com/1)",
        "1 May 2024",
        "### Part",
        "Full ![image1](https://example.com/a.png)",
        "## Two",
        "[Attachment](https://example.com/2.mp3)",
        "See ![image2](https://example.com/b.png)",
    ]


def test_a_feed_that_was_cut_gives_its_entries_so_far():
    page = convert(Source(data=RSS[: RSS.index("<enclosure") + 5].encode(), truncated=True), Style())
    assert page.markdown.endswith("## Two")


def test_entries_nested_in_an_entry_are_not_repeated():
    feed = "<feed>" + "<entry><content>" * 20 + "tide" + "</content></entry>" * 20 + "</feed>"
    assert extract(feed).markdown.count("tide") == 1


def test_atom_says_which_content_is_html():
    atom = """<feed xmlns="http://www.w3.org/2005/Atom" xml:base="https://example.com/blog/"><title>Log</title>
    <entry><title type="html">&lt;i&gt;One&lt;/i&gt;</title><link rel="edit" href="e"/><link href="1"/>
    <author><name>Ann</name></author><content>Use &lt;b&gt;x&lt;/b&gt;</content></entry>
    <entry><title>Two</title><content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml">A <b>b</b></div></content>
    </entry></feed>"""
    assert extract(atom).markdown.split("\n\n") == [
        "# Log",
        "## [One](https://example.com/blog/1)",
        "Ann",
        "Use \\<b>x\\</b>",
        "## Two",
        "A **b**",
    ]


def test_a_pictures_title_and_credit_do_not_replace_those_of_its_entry():
    item = (
        '<m:title>Photo</m:title><title>Flood</title><m:content type="image/png"><m:credit>AP</m:credit></m:content>'
        "<description>The story</description><d:creator>Ann</d:creator><d:creator>Bo</d:creator>"
    )
    video = "<title>Ebb</title><m:group><m:description>The film</m:description></m:group>"
    names = 'xmlns:m="http://search.yahoo.com/mrss/" xmlns:d="http://purl.org/dc/elements/1.1/"'
    page = extract(f"<rss {names}><channel><item>{item}</item><item>{video}</item></channel></rss>")
    assert page.markdown == "## Flood\n\nAnn, Bo\n\nThe story\n\n## Ebb\n\nThe film"


@pytest.mark.parametrize(
    ("content", "start"),
    [
        ("# From: Hull, Dover\n#\nday,in,out\n1,2,3", "From: Hull, Dover\n\n| day | in | out |"),
        ("# Tides\n#,port\n1,Hull", "Tides\n\n| # | port |"),
        ("Height\n1,5\n-2,25\n", "| Height |\n| --- |\n| 1,5 |\n| -2,25 |"),
        ("port,\nHull,2\nOban,3", "| port |  |\n| --- | --- |\n| Hull | 2 |"),
        (",high\nHull,\nOban,3", "|  | high |\n| --- | --- |\n| Hull |  |"),
    ],
)
def test_neither_comments_nor_values_become_the_header(content, start):
    assert extract(content, content_type="text/csv").markdown.replace("\\#", "#").startswith(start)
