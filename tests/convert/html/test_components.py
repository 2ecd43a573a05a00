"""Markup from component libraries and site generators, read with the default options."""

import pytest

from fetchwell import extract
from fetchwell.core.errors import NoContent
from tests.convert.html.pages import PROSE, URL


def inside_article(html):
    text = extract(f"<article><h1>Log</h1>{PROSE}{html}{PROSE}</article>", URL).markdown
    return text.split(PROSE[3:-4])[1].strip()


def row(tag, *cells):
    return "<tr>" + "".join(cell if cell.startswith("<t") else f"<{tag}>{cell}</{tag}>" for cell in cells)


def aria_row(role, *cells):
    return "<div role=row>" + "".join(f"<span role={role}>{cell}</span>" for cell in cells) + "</div>"


HEAD = "| A | B |\n| --- | --- |\n"


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        (row("th", "A", "B") + row("td", '<td style="visibility:hidden">x', "2"), f"{HEAD}|  | 2 |"),
        (row("th", "<th class=sr-only>A", "B") + row("td", "1", "2"), "|  | B |\n| --- | --- |\n| 1 | 2 |"),
        (row("th", "<th hidden>", "A", "B") + row("td", "<td hidden>7", "1", "2"), f"{HEAD}| 1 | 2 |"),
        (
            row("th", "A", "B") + row("td", "<input value=1>", "<select><option>9<option selected>2</select>"),
            f"{HEAD}| 1 | 2 |",
        ),
        (f"<thead>{row('th', 'A', 'B')}</table><table>{row('td', '1', '2')}", f"{HEAD}| 1 | 2 |"),
    ],
)
def test_values_stay_under_their_headers(html, expected):
    assert inside_article(f"<div><table>{html}</table></div>") == expected


def test_roles_make_tables_and_headings():
    grid = f"<div role=grid>{aria_row('columnheader', 'A', 'B')}{aria_row('gridcell', '1', '2')}</div>"
    assert inside_article(f"<div role=heading aria-level=3>Depths</div>{grid}") == f"### Depths\n\n{HEAD}| 1 | 2 |"


@pytest.mark.parametrize(
    "html",
    [
        "<div class=sd-tab-set><label class=sd-tab-label>Go</label><div class=sd-tab-content><pre>a</pre></div>"
        "<label class=sd-tab-label>C</label><div class=sd-tab-content><pre>b</pre></div></div>",
        "<div><button>Go</button><button>C</button><div class=tabcontent><pre>a</pre></div>"
        "<div class=tabcontent hidden><pre>b</pre></div></div>",
        "<ul class=tabs><li>Go<li>C</ul><div><div class=tab-panel><pre>a</pre></div>"
        "<div class=tab-panel hidden><pre>b</pre></div></div>",
    ],
)
def test_tabs_without_roles_keep_their_labels(html):
    assert inside_article(html) == "**Go**\n\n```\na\n```\n\n**C**\n\n```\nb\n```"


@pytest.mark.parametrize(
    "html",
    [
        "<div class=fragment><div class=line><span class=lineno> 1</span>&nbsp;if a:</div>"
        "<div class=line><span class=lineno> 2</span>&nbsp;  b</div></div>",
        '<div style="white-space:pre">if a:\n  b</div>',
        '<div class=font-mono style="white-space:pre-wrap">if a:\n  b</div>',
        "<div class=w3-code>if a:<br>\n&nbsp; b</div>",
    ],
)
def test_code_in_plain_boxes(html):
    assert inside_article(html) == "```\nif a:\n  b\n```"


def stack(kind, *layers, below=False):
    inner = "".join(f"<span>{layer}</span>" for layer in layers)
    depth = "<span class=vlist-r></span>" * below
    rows = f"<span class=vlist-r><span class=vlist>{inner}</span></span>{depth}"
    return f"<span class={kind}><span class=vlist-t>{rows}</span></span>"


def katex(*boxes):
    inner = "".join(box if box.startswith("<") else f"<span>{box}</span>" for box in boxes)
    return f"<span class=katex><span class=katex-html aria-hidden=true>{inner}</span></span>"


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        (katex("10", stack("msupsub", "4")), "$10^4$"),
        (katex("a", stack("msupsub", "i", below=True), "\ue020", "=", "b"), r"$a_i\ne b$"),
        (katex(stack("mfrac", "b", "<span class=frac-line></span>", "a")), r"$\frac{a}{b}$"),
        (katex(stack("sqrt", "x", ""), stack("accent", "y", "^")), r"$\sqrt{x}\hat{y}$"),
        (katex(stack("op-limits", "∑", "<span class=mtight>n</span>")), r"$\sum^n$"),
        ("<mml:math><mml:msup><mml:mn>10</mml:mn><mml:mn>4</mml:mn></mml:msup></mml:math>", "$10^4$"),
        ("3<span class=sfrac><span>1</span><span class=sr-only>/</span><span>4</span></span>", "3 1/4"),
        ("10<span class=superscript>4</span> CO<span class=sub>2</span>", "10<sup>4</sup> CO<sub>2</sub>"),
        ("<button>high water</button>", "high water"),
        ("six<label class=margin-toggle></label><span class=sidenote>Or so.</span>", "six (Or so.)"),
    ],
)
def test_marks_in_a_sentence(html, expected):
    assert inside_article(f"<p>The gauge read {html} on that day.</p>") == f"The gauge read {expected} on that day."


@pytest.mark.parametrize("style", ["white-space:pre-wrap", "WHITE-SPACE : pre-line", "white-space:break-spaces"])
def test_prose_that_keeps_its_line_feeds_is_not_code(style):
    lines = "<span>The tide was <b>late</b>.\n</span>So were we.\n\nIt rained."
    html = f'<h2 style="{style}">May</h2><div style="{style}">{lines}</div>'
    assert inside_article(html) == "## May\n\nThe tide was **late**.  \nSo were we.\n\nIt rained."


def test_a_short_thread_in_noscript():
    posts = "<h1>Pump</h1><p>Why does it stop?</p><p>Check the fuse.</p>"
    page = extract(f"<body><section id=main></section><noscript>{posts}</noscript><script src=a.js></script>", URL)
    assert page.markdown == "# Pump\n\nWhy does it stop?\n\nCheck the fuse."


def test_a_challenge_in_another_language():
    with pytest.raises(NoContent, match="bot wall"):
        extract("<h1>example.com</h1><p>Einen Augenblick, bitte.</p><script>window._cf_chl_opt={}</script>", URL)


def test_empty_elements_in_xhtml():
    xhtml = b'<html><head><title/><script src="a.js"/></head><body><h1>Log</h1><p>High water.</p></body></html>'
    assert extract(xhtml, URL, "application/xhtml+xml").markdown == "# Log\n\nHigh water."


def test_a_frameset_names_its_frames():
    with pytest.raises(NoContent, match=r"frames.*example\.com/guide/menu.*example\.com/text"):
        extract("<html><frameset><frame src=menu><frame src=/text></frameset>", URL)
