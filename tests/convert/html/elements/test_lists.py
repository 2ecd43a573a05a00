import pytest

from tests.convert.html.pages import inside_article, markdown


@pytest.mark.parametrize(
    "html",
    [
        "<ol><li data-list=ordered>Dig<li data-list=bullet class=ql-indent-1>Deep<li data-list=ordered>Sow</ol>",
        "<ol class=lst-kix_a-0><li>Dig</ol><ul class=lst-kix_b-1><li>Deep</ul><ol class=lst-kix_a-0><li>Sow</ol>",
    ],
)
def test_flat_lists_with_levels_are_nested(html):
    assert inside_article(html) == "1. Dig\n   - Deep\n2. Sow"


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
        ('<ol style="list-style-type: upper-roman"><li>Dig<li>Sow</ol>', "- I. Dig\n- II. Sow"),
    ],
)
def test_lists_in_an_article(html, expected):
    assert inside_article(html) == expected


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<ol><li>a<li value=5>b<li>c</ol>", "1. a\n\n5) b\n6) c"),
        ("<ol reversed><li>a<li>b</ol>", "2. a\n1) b"),
        ("<ol type=a start=2><li>x<li><p>y</ol>", "- b. x\n- c. y"),
        ("<ol type=I start=4><li>x</ol>", "- IV. x"),
        ("<ul><li>a</li><ul><li>b</ul><li></ul>", "- a\n  - b"),
        ("<dl><dt>a<dd>b</dl><details><summary>c</summary>d</details>", "**a**\n\nb\n\n**c**\n\nd"),
        ('<dl><dt class="sig">go(<em>a</em>, *b)<a class="headerlink" href="#go">¶</a><dd>c</dl>', "`go(a, *b)`\n\nc"),
    ],
)
def test_lists_on_its_own(html, expected):
    assert markdown(html) == expected
