from fetchwell import extract
from fetchwell.convert import convert
from fetchwell.core.models import Source
from fetchwell.core.options import Style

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
