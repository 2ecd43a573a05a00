import pytest

from fetchwell import extract
from tests.convert.html.pages import PROSE, URL

SUMMARY = "A wet pencil costs the harbour a week of readings"
MENU = "".join(f"<li><a href=/{number}>Section {number}</a>" for number in range(12))


def page(top, head=""):
    html = f"<title>Log</title>{head}<ul>{MENU}</ul><header><h1>Log</h1>{top}</header><article>{PROSE * 9}</article>"
    return extract(html, URL).markdown


@pytest.mark.parametrize(
    ("top", "head"),
    [
        (f"<p class=article__standfirst>{SUMMARY}</p>", ""),
        (f"<div class=share><a href=/s>Share</a></div><div><h2 class=chapo>{SUMMARY}</h2></div>", ""),
        (f"<div class=css-1x2y>{SUMMARY}</div>", f"<meta name=description content='{SUMMARY[:30]}…'>"),
        (f"<p class=dek>{SUMMARY.replace('harbour', '<a href=/h>harbour</a>')}</p>", ""),
    ],
)
def test_the_summary_follows_the_heading_once(top, head):
    text = page(top, head).replace("[harbour](https://example.com/h)", "harbour")
    assert text.split("\n\n")[1].lstrip("# ") == SUMMARY
    assert text.count(SUMMARY) == 1


def test_a_hidden_summary_stays_hidden():
    assert SUMMARY not in page(f"<p class=standfirst hidden>{SUMMARY}</p>")


def test_a_plain_sentence_in_the_articles_header_is_its_summary():
    header = f"<header><h1>Log</h1><div>{SUMMARY}.</div><a href=/f>Share</a> <a href=/g>Print</a></header>"
    text = extract(f"<div class=hero>{header}</div><main>{PROSE * 3}</main>", URL).markdown
    assert text.startswith(f"# Log\n\n{SUMMARY}")
