"""The HTML that the page at `/` shows."""

import pytest
from turbohtml import parse_fragment

from fetchwell.service.playground.preview import render


def tree(markdown):
    return parse_fragment(render(markdown))


def test_an_images_name_and_address_stay_text():
    assert render('![<b>](<a"b>)') == '<p><span class="image" title="a%22b">&lt;b&gt;</span></p>\n'


@pytest.mark.parametrize(
    ("markdown", "drawn"),
    [
        ("so $a_1 * b_1 * c$ is", "a1*b1*c"),
        (r"$$\{x\} < y$$", "{x}<y"),
        (r"then $$\frac{a}{b}$$ follows", "ab"),
        ("$$a$$ opens a line\n\nand $ ends one", "a"),
        (r"$$\begin{aligned}a &= b \\ c &= d\end{aligned}$$", "a=bc=d"),
        ("| a |\n|---|\n| $\\|x\\|$ |", "|x|"),
        (r"$\mathbb {R} \mathbf {v} \mathcal {F} \mathrm {d}$", "ℝ𝐯ℱd"),
        ("- item\n\n  $$x^2$$", "x2"),
    ],
)
def test_a_formula_is_drawn(markdown, drawn):
    assert [math.text for math in tree(markdown).select("math")] == [drawn]


@pytest.mark.parametrize("tex", [r"\unheardof{a_1}_b", r"x^", r"\left( a", "{" * 2000 + "a"], ids=range(4))
def test_a_formula_that_cannot_be_drawn_keeps_its_tex(tex):
    assert tree(f"${tex}$").select_one("code").text == tex


@pytest.mark.parametrize("text", ["From $5 to $10.", "$5-$10", "US$ 5 or A$ 6", "5$ or 6$"])
def test_prices_stay_prices(text):
    assert render(text) == f"<p>{text}</p>\n"


@pytest.mark.parametrize(
    "markdown",
    [
        r"$\text{<img src=x>}$",
        r"$\text{&lt;img src=x&gt;}$",
        r"$\href{javascript:a}{b} \style{color:red}{c}$",
        '$"><img src=x>^$',
        '[^"><img/src=x>]\n\n[^"><img/src=x>]: note',
        "<sup onclick=a>b",
    ],
)
def test_no_markup_of_the_pages_own_gets_through(markdown):
    assert not tree(markdown).select("img, [style], [onclick], [href]:not([href^='#note-'])")


def test_our_own_tags_are_tags_except_in_code_and_where_escaped():
    assert render(r"a<sup>2</sup>b<sub>i</sub><br>`<br>` \<sub> <b>") == (
        "<p>a<sup>2</sup>b<sub>i</sub><br><code>&lt;br&gt;</code> &lt;sub&gt; &lt;b&gt;</p>\n"
    )


def test_notes_keep_their_numbers_even_without_their_marks():
    shown = tree("a[^7] b[^9]\n\n[^7]: Seven\n[^8]: Eight")
    assert [mark.attr("href") for mark in shown.select("sup a")] == ["#note-7", "#note-9"]
    assert [(note.attr("id"), note.select_one("p").text) for note in shown.select(".note")] == [
        ("note-7", "Seven"),
        ("note-8", "Eight"),
    ]


@pytest.mark.parametrize("label", ["Guide > Steps, at 120", "at 0", "Reviews, left out, selector #a > .b"])
def test_a_passages_label_stands_apart(label):
    shown = tree(f"[{label}]\n3. Stir\n4. Serve")
    assert (shown.select_one(".passage").text, shown.select_one("ol").attr("start")) == (label, "3")


def test_a_block_runs_the_way_of_most_of_its_letters():
    shown = tree("Python هي لغة برمجة عالية المستوى\n\n- שלום\n- עולם\n\nשלום means peace")
    assert [block.attr("dir") for block in shown.select("p, ul")] == ["rtl", "rtl", None]
