import pytest

from tests.convert.html.pages import PROSE, convert, markdown


@pytest.mark.parametrize(
    "html",
    ['<meta property="og:title" content="Tides"><p>a', "<svg><title>Icon</title></svg><h1>Tides</h1>", "<p>Tides"],
)
def test_the_title_has_a_stand_in(html):
    assert convert(html).title == "Tides"


@pytest.mark.parametrize(
    "body",
    [
        f'<header><h1><a href="/">Log</a></h1></header><article><p>News</p><h1>Tides</h1>{PROSE * 3}</article>',
        f"<header><nav><a href='/a'>A</a></nav><h1>Tides</h1></header><main>{PROSE * 3}</main>",
        f"<article><img src='/a.jpg'><h1>Tides</h1>{PROSE * 3}</article>",
        f"<main><h1>Sea &gt; Coast</h1><h1>Tides</h1>{PROSE * 3}</main>",
        f"<h1><a href='/'>Log</a></h1><div><h2>Tides</h2>{PROSE * 3}</div>",
    ],
)
def test_the_markdown_opens_with_the_pages_own_heading(body):
    text = markdown(f"<title>Tides | Log</title>{body}", full_page=False)
    assert text.startswith("# Tides\n\n")
    assert text.count("Tides") == 1
