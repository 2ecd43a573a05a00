"""Whatever a page's text holds, a real CommonMark parser gives that text back, and no markup of the text's making."""

import random
from html import escape

import cmarkgfm
import pytest
import turbohtml
from cmarkgfm.cmark import Options

from fetchwell.convert.text.escaping import escape_text
from tests.convert.html.pages import markdown

PIECES = [
    *"*_`~[]()<>#+-=|\\!&:.\"'$^ \n\xa0aé“€潮",
    *("b_c", "1.", "2)", "**", "~~", "```", "---", "===", "    ", "<b>", "</p>", "<!--", "-->", "&amp;", "&#35;"),
    *("[a](b)", "![a](b)", "[a]: b", "[^1]", "<a:b>", "| - |", "[x] ", "\\(", "\\)", "<script>", ":-:"),
]
INLINE = ["{}", "{}", "<b>{}</b>", "<i>{}</i>", "<del>{}</del>", "<code>{}</code>", "<span>{}</span>", "{}<br>"]
INLINE += ['<a href="/x">{}</a>', "<sub>{}</sub>", "<b><i>{}</i></b>", "<i>{0}<b>{0}</b></i>", "<b>{0}<br>{0}</b>"]
BLOCKS = [
    "<p>{}</p>",
    "<h2 id=h>{}</h2>",
    "<ul><li>{}</li></ul>",
    "<ol><li>x<ul><li>{}</li></ul></li></ol>",
    "<blockquote>{}</blockquote>",
    "<dl><dt id=t>{}</dt></dl>",
    "<pre>{}</pre>",
    "<table><tr><th>x</th><th>y</th></tr><tr><td>{}</td><td>z</td></tr></table>",
]
WRITTEN_AS = {"b": "strong", "i": "em", "dt": "strong", "pre": "code"}


def rendered(text):
    html = cmarkgfm.markdown_to_html_with_extensions(text, Options.CMARK_OPT_UNSAFE, ["table", "strikethrough"])
    return turbohtml.parse(f"<body>{html}")


def random_text(chance):
    return "".join(chance.choices(PIECES, k=chance.randint(1, 5)))


def random_block(chance):
    parts = (chance.choice(INLINE).format(escape(random_text(chance))) for _ in range(chance.randint(1, 4)))
    return chance.choice(BLOCKS).format("".join(parts))


def squeezed(document):
    return "".join(document.text.split())


@pytest.mark.parametrize("seed", range(8))
def test_page_text_survives_rendering(seed):
    chance = random.Random(seed)
    for _ in range(200):
        html = "<p>start</p>" + random_block(chance) + random_block(chance)
        page, result = turbohtml.parse(html), rendered(markdown(html))
        assert squeezed(result) == squeezed(page), html
        tags = {element.tag for element in page.select("*")}
        allowed = tags | {WRITTEN_AS.get(tag) for tag in tags} | {"thead", "pre" if "code" in tags else None}
        assert {element.tag for element in result.select("*")} <= allowed, html


def test_plain_text_survives_rendering():
    chance = random.Random(0)
    for _ in range(3000):
        text = random_text(chance) + random_text(chance)
        result = rendered(escape_text(text))
        assert squeezed(result) == "".join(text.split()), text
        assert {element.tag for element in result.select("body *")} <= {"p", "br"}, text
