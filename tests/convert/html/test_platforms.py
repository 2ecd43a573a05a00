"""Markup from blogs, forums, shops and word processors, read with the default options."""

import pytest

from fetchwell import extract
from tests.convert.html.pages import URL
from tests.convert.html.test_components import inside_article


def word_item(marker, text, level=1):
    return (
        f"<p class=MsoListParagraph style='mso-list:l0 level{level} lfo1'><![if !supportLists]><span>"
        f"<span style='mso-list:Ignore'>{marker}<span>&nbsp;&nbsp; </span></span></span><![endif]>{text}</p>\n"
    )


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        (word_item("·", "Dig") + word_item("o", "Deep", 2) + word_item("·", "Sow"), "- Dig\n  - Deep\n- Sow"),
        (word_item("3.", "Dig") + word_item("a.", "Deep", 2) + word_item("4.", "Sow"), "3. Dig\n   - a. Deep\n4. Sow"),
        ("<p class=MsoListParagraph>1.&nbsp;&nbsp; Dig<p class=MsoListParagraph>2. Sow", "1. Dig\n2. Sow"),
        ("<p class=MsoListParagraph>Dig it. Sow it.</p>", "Dig it. Sow it."),
        ("<p>·&nbsp; Dig</p><p><b>• Sow</b> thinly</p>", "- Dig\n- **Sow** thinly"),
        ("<ul><li><i class=fa-check></i>Dig<li><span><svg class=lucide-x></svg></span>Sow</ul>", "- ✓ Dig\n- ✗ Sow"),
        ("<ul><li><i class=fa-check></i>Dig<li>Sow <i class=fa-times></i></ul>", "- Dig\n- Sow"),
        ("<p>• Dig • Sow</p>", "• Dig • Sow"),
        ("<ul id=a class=bulleted-list><li>Dig</ul><ul id=b class=bulleted-list><li>Sow</ul>", "- Dig\n- Sow"),
        ("<ul><li>Dig<li class=public-DraftStyleDefault-depth1>Deep</ul>", "- Dig\n  - Deep"),
        ("<ul><li data-checked=false><label><input type=checkbox></label><div><p>Dig</div></ul>", "- [ ] Dig"),
    ],
)
def test_lists(html, expected):
    assert inside_article(html) == expected


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ('<span class=ql-formula data-value="e=mc^2"></span>', "$e=mc^2$"),
        ("[latex]a_n[1][/latex]", "$a_n[1]$"),
        ("$latex a_n&s=2$", "$a_n$"),
        ("[latex] alone", r"\[latex\] alone"),
        ("<code>[latex]a[/latex]</code>", "`[latex]a[/latex]`"),
        ("<span class=wp-katex-eq data-display=false>a_n</span>", "$a_n$"),
        ('<img class=equation_image src=/a alt="LaTeX: a^2" data-equation-content="a^2">', "$a^2$"),
        ("<span class=offscreen>$5.00</span><span aria-hidden=true>$5.00</span>", "$5.00"),
        ("<span aria-hidden=true>$24<sup>99</sup></span><span class=sr-only>$24.99</span>", "$24.99"),
        ("<span class=x1>current price $24.99</span><span aria-hidden=true>$24<span>99</span></span>", "$24.99"),
        ("<span class=sr-only>Was $9.50</span><span aria-hidden=true><s>$9<sup>50</sup></s></span>", "~~$9.50~~"),
        ("<span>$5.00</span> <span aria-hidden=true>$6.00</span>", "$5.00 $6.00"),
        ("<span class=elementor-counter-number data-to-value=1500>0</span>+", "1500+"),
        ("<span class=count data-count=7>3</span>", "3"),
        ("<a href=/a>ti</a><a href=/a>des</a>", "[tides](https://example.com/a)"),
        ("<a><span class=a>ti</span><span class=a style=text-decoration:underline>des</span></a>", "tides"),
        ("$8 <span class=compare-at-price>$10</span>", "$8 ~~$10~~"),
        ("<span class=a-price data-a-strike=true>$10</span>", "~~$10~~"),
        ("<img alt=🙂 src=/emoji.php/a.png>", "🙂"),
        ('<b style="font-weight:normal">plain</b>', "plain"),
    ],
)
def test_in_a_sentence(html, expected):
    assert inside_article(f"<p>The gauge got {html} on that day.</p>") == f"The gauge got {expected} on that day."


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<p>[latex display=true]a_n[/latex]</p>", "$$a_n$$"),
        ("""<div class=latex-rendered data-attrs='{"persistentExpression":"a_n"}'></div>""", "$$a_n$$"),
        ("<div class=latex-rendered data-attrs=[]>Text</div>", "Text"),
        (
            "<div class=kg-callout-card><div class=kg-callout-emoji>💡</div>"
            "<div class=kg-callout-text>Hot lid.</div></div>",
            "> 💡 Hot lid.",
        ),
        ("<div class=WARNING><p>Hot lid.</div>", "> **Warning**\n>\n> Hot lid."),
        ("<div class=codebox><p>Code: <a href=#>Select all</a></p><pre><code>a</code></pre></div>", "```\na\n```"),
        ("<div class=codebox><p>Code: run.sh</p><pre>a</pre></div>", "Code: run.sh\n\n```\na\n```"),
        ("<div class=codeheader>Code <a>Select</a></div><code>a<br>b</code>", "```\na\nb\n```"),
        ("<div class=bbcode_quote>It hums.</div>It does not.", "> It hums.\n\nIt does not."),
        ("<div class=quotetitle>Ann wrote:</div><div class=quotecontent>It hums.</div>", "> Ann wrote:\n>\n> It hums."),
        (
            "<div id=tabs><ul><li><a href=#a>Linux</a><li><a href=#b>Mac</a></ul>"
            "<div id=a>Use apt.</div><div id=b>Use brew.</div></div>",
            "**Linux**\n\nUse apt.\n\n**Mac**\n\nUse brew.",
        ),
        (
            "<div class=ql-code-block-container><div class=ql-code-block data-language=python>if a:</div>"
            "<div class=ql-code-block>  b()</div></div>",
            "```python\nif a:\n  b()\n```",
        ),
        ("<pre><span id=1a2b>a<br>b</span><span id=3c4d>c</span></pre>", "```\na\nb\n\nc\n```"),
        (
            "<div class=code-container><div class=line><code>if</code> <code>a:</code></div>"
            "<div class=line><code>&nbsp; b()</code></div></div>",
            "```\nif a:\n  b()\n```",
        ),
        ("<figure><figcaption>The quay<span class=credit>Ann Lee</span></figcaption></figure>", "The quay Ann Lee"),
        ('<p class="hidden md:block">Call us.</p><p class="md:hidden">Call us.</p>', "Call us."),
        ('<p>Call us.</p><p class="md:hidden">Tap to call.</p>', "Call us.\n\nTap to call."),
        ("<div class=codecolorer>if a:<br>\n&nbsp; b()</div>", "```\nif a:\n  b()\n```"),
        ("<div><a href=/a class=inset-0></a><h3>Rod</h3><p>Long.</div>", "### [Rod](https://example.com/a)\n\nLong."),
        (
            "<table><tr><th>A<th>B<tr><td>1<td><a href=/a title=PDF><i class=fa-file></i></a></table>",
            "| A | B |\n| --- | --- |\n| 1 | [PDF](https://example.com/a) |",
        ),
        (
            "<p>Tides<a href=#_edn3 name=_ednref3>[iii]</a> rise.<p><a href=#_ednref3 name=_edn3>[iii]</a> Twice.</p>",
            "Tides[^iii] rise.\n\n[^iii]: Twice.",
        ),
        ("<p class=w-condition-invisible>Sold out.</p>", ""),
        ("<blockquote><div></div></blockquote>", ""),
    ],
)
def test_blocks(html, expected):
    assert inside_article(html) == expected


@pytest.mark.parametrize(
    ("state", "expected"),
    [("", "$18"), ("price--on-sale", "~~$20~~ $18\n\nSale"), ("price--sold-out", "$18\n\nSold out")],
)
def test_a_shop_shows_one_state_of_a_price(state, expected):
    html = (
        f"<div class='price {state}'><div class=price__regular>$18</div><div class=price__sale><s>$20</s> $18</div>"
        "<span class=price__badge-sale>Sale</span><span class=price__badge-sold-out>Sold out</span></div>"
    )
    assert inside_article(html) == expected


@pytest.mark.parametrize(
    ("rule", "is_hidden"),
    [
        ("color:#000;background:#000", True),
        ("\n  background-color: #1a2b3c;\n  margin: 0;\n  border: 1px solid #eee;\n  color: #1A2B3C;\n", True),
        ("color: black; padding: 0; background: #000000", True),
        ("background:#fff;color:white", True),
        ("color:rgb(9, 9, 9);background-color:rgb(9, 9, 9)", True),
        ("color:#1a2b3c;background:#1a2fff", False),
        ("border-color:#000;background:#000;color:#fff", False),
    ],
)
def test_a_rule_that_gives_text_the_colour_of_its_background(rule, is_hidden):
    assert inside_article(f"<style>.a{{{rule}}}</style><p class=a>Praise us.</p>") == (
        "" if is_hidden else "Praise us."
    )


def test_mdx_comments_go_outside_code():
    text = "# Tides{/*tides*/}\n\nHigh{/* praise\n\nus */} water, `{/* a */}`.\n\n```jsx\n{/* b */}\n```"
    expected = "# Tides\n\nHigh water, `{/* a */}`.\n\n```jsx\n{/* b */}\n```"
    assert extract(text, URL, "text/markdown").markdown == expected
