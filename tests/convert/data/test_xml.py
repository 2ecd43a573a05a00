import pytest

from fetchwell import extract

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
