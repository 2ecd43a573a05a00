import pytest

from fetchwell import extract
from fetchwell.convert.markdown import apply_rules, convert_markdown, rules
from fetchwell.core.models import Source
from fetchwell.core.options import Style
from tests.convert.html.pages import URL
from tests.support import fails

SITE = "https://example.com"


@pytest.mark.parametrize(
    "text",
    [
        "Title\n=====\n\n* a  \n    + _b_ &amp; <kbd>c</kbd> [d] \\[e](f) <https://example.com>",
        "`<!-- a --> [b](c)` and ``<script>`</script>``",
        "- a\n\n  ~~~html\n  <!-- b -->\n\n  <script>[c](d)</script>\n  ~~~",
        "a\n\n    <!-- indented code -->",
        "<Tabs>\n    <Tab>\n    ```html\n    <script></script>\n\n    <!-- b -->\n    ```\n    </Tab>\n</Tabs>",
        "a[^1]\n\n[^1]: b",
    ],
)
def test_text_and_code_are_kept_as_they_are(text):
    assert apply_rules(text, URL, Style()) == text


@pytest.mark.parametrize(
    "unseen",
    [
        "<!-- x\n\n```\nx\n```\n-->",
        "<!-- never closed\n\nx",
        "<SCRIPT>\nx\n\nx</SCRIPT>",
        "<scr<!-- -->ipt>x</script>",
        '<div style="display:none"><div>x</div>\n\nx\n\n</div>',
        "<style>.k{display:none}</style><p class=k>x</p>",
        "[//]: # (x)",
        "\U000e0078\u200b&#xE0078;\x1b",
        "![x](data:image/png;base64,iVBO)",
    ],
)
def test_unseen_text_goes(unseen):
    assert apply_rules(f"a\n\n{unseen}", URL, Style()).strip() == "a"


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ('[a](b "c") [d](</e f>) [g](h_(i))', {}, f"[a]({SITE}/guide/b) [d]({SITE}/e%20f) [g]({SITE}/guide/h_%28i%29)"),
        (
            "[![a](/b)](/c) <img src=/d> ![e][f]\n\n[f]: /g",
            {},
            f"[![image1]({SITE}/b)]({SITE}/c) ![image2]({SITE}/d) ![image3]({SITE}/g)",
        ),
        ("[a][B] [b]\n\n[b]: /c 'd'", {}, f"[a][B] [b]\n\n[b]: {SITE}/c"),
        ("[a](javascript:b()) [c](java&#115;cript:d) [e]\n\n[e]: javascript:f", {}, "a c e"),
        ('<a href="/a" onclick="b()">c</a>', {}, f'<a href="{SITE}/a">c</a>'),
        ("[a](/b) ![c](/d)", {"links": False, "images": "alt"}, f"a ![c]({SITE}/d)"),
        ("a [![b](/c)](/d)", {"images": "none"}, "a"),
        ("Put the <script> tag last.", {}, "Put the \\<script> tag last."),
        ("a ` b\n\n<!-- c --> `", {}, "a ` b\n\n `"),
    ],
)
def test_links_and_images(text, options, expected):
    assert apply_rules(text, URL, Style(**options)).strip() == expected


def test_title_and_metadata():
    assert convert_markdown(Source(data="intro\n\n# The `tide` [log](x)\r\n"), Style()).title == "The tide log"
    page = convert_markdown(Source(data='---\ntitle: "Tides"\nauthor: Ann\n---\n# Other'), Style())
    assert (page.title, page.author) == ("Tides", "Ann")
    with fails("no_content", "blank"):
        convert_markdown(Source(data="<!-- a -->"), Style())


def test_a_long_address_is_resolved_and_written_once_however_often_it_is_used(monkeypatch):
    resolved = []
    monkeypatch.setattr(rules, "absolute", lambda address, base: resolved.append(address) or address)
    text = "[a] ![b][a] " * 500 + f"\n\n[a]: {SITE}/{'x' * 5000}\n"
    markdown = apply_rules(text, URL, Style())
    assert (len(resolved), markdown.count(SITE)) == (1, 1)
    assert "[a] ![image500][a]" in markdown


def test_links_cannot_multiply_a_long_address_of_the_page_without_bound():
    with fails("too_large", "20 MB of addresses"):
        apply_rules("[a](#b) " * 1000, f"{SITE}/{'x' * 30_000}", Style())


def test_code_spans_are_found_after_backticks_that_never_close():
    text = "a ``` b `` `<!-- c -->` <!-- d -->\n\n``<!-- e -->``"
    assert apply_rules(text, URL, Style()) == text.replace("<!-- d -->", "")


def test_white_text_is_kept_on_a_background():
    text = 'a <div style="background:navy"><span style="color:#fff">b</span></div>'
    assert apply_rules(text, URL, Style()) == text


def test_mdx_comments_go_outside_code():
    text = "# Tides{/*tides*/}\n\nHigh{/* praise\n\nus */} water, `{/* a */}`.\n\n```jsx\n{/* b */}\n```"
    expected = "# Tides\n\nHigh water, `{/* a */}`.\n\n```jsx\n{/* b */}\n```"
    assert extract(text, URL, "text/markdown").markdown == expected
