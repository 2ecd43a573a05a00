import pytest

from tests.convert.html.pages import inside_article, inside_sentence, markdown


def katex(*boxes):
    inner = "".join(box if box.startswith("<") else f"<span>{box}</span>" for box in boxes)
    return f"<span class=katex><span class=katex-html aria-hidden=true>{inner}</span></span>"


def stack(kind, *layers, below=False):
    inner = "".join(f"<span>{layer}</span>" for layer in layers)
    depth = "<span class=vlist-r></span>" * below
    rows = f"<span class=vlist-r><span class=vlist>{inner}</span></span>{depth}"
    return f"<span class={kind}><span class=vlist-t>{rows}</span></span>"


MATHML = "<msub><mi>x</mi><mi>i</mi></msub>"


ANNOTATED = f'<semantics>{MATHML}<annotation encoding="application/x-tex">x_i</annotation></semantics>'


LOADER = '<script src="/mathjax/tex-chtml.js"></script>'


INLINE = {
    "katex": f'<span class="katex"><span class="katex-mathml"><math>{ANNOTATED}</math></span>'
    '<span class="katex-html" aria-hidden="true">xi</span></span>',
    "mathjax 2 typeset": '<span class="MathJax_Preview"></span><span class="MathJax"><nobr>xi</nobr>'
    f'<span class="MJX_Assistive_MathML"><math>{MATHML}</math></span></span><script type="math/tex">x_i</script>',
    "mathjax 2 mathml": f'<script type="math/mml"><math>{MATHML}</math></script>',
    "mathjax 3": f"<mjx-container><mjx-math>xi</mjx-math><mjx-assistive-mml><math>{MATHML}</math></mjx-assistive-mml>"
    "</mjx-container>",
    "mathjax 3 glyphs": '<mjx-container><mjx-math><mjx-msub><mjx-mi><mjx-c class="mjx-c1D465 TEX-I"></mjx-c></mjx-mi>'
    '<mjx-script><mjx-mi><mjx-c class="mjx-c1D456"></mjx-c></mjx-mi></mjx-script></mjx-msub>'
    "</mjx-math></mjx-container>",
    "mathjax 3 svg": '<mjx-container><svg><g data-mml-node="msub"><g data-mml-node="mi"><use data-c="1D465"/></g>'
    '<g data-mml-node="mi"><use data-c="1D456"/></g></g></svg></mjx-container>',
    "mediawiki": '<span class="mwe-math-element"><span style="display: none;"><math alttext="{\\displaystyle x_i}">'
    f'{MATHML}</math></span><img src="/m.svg" class="mwe-math-fallback-image-inline" alt="x_i"></span>',
    "mediawiki picture": '<span class="mwe-math-element"><img src="/m.svg" class="mwe-math-fallback-image-inline" '
    'alt="{\\displaystyle x_i}"></span>',
    "latexml": f'<math class="ltx_Math" alttext="x_i" display="inline">{MATHML}</math>',
    "mathml": f"<math>\n {MATHML}\n</math>",
    "pandoc": '<span class="math inline">\\(x_i\\)</span>',
    "pandoc for katex": '<span class="math inline">x_i</span>',
    "github": '<math-renderer class="js-inline-math">$x_i$</math-renderer>',
    "wordpress": '<img class="latex" src="/latex.php?latex=x_i" alt="x_i">',
    "raw": f"{LOADER}\\(x_i\\)",
    "raw dollars": f"{LOADER}$x_i$",
}


@pytest.mark.parametrize("name", INLINE)
def test_a_formula_comes_once(name):
    assert markdown(f"<p>Let {INLINE[name]} be.</p>") == "Let $x_i$ be."


@pytest.mark.parametrize(
    "html",
    [
        f'<math display="block">{MATHML}</math>',
        f'<span class="katex-display"><span class="katex"><math>{ANNOTATED}</math></span></span>',
        '<div class="MathJax_Display">xi</div><script type="math/tex; mode=display">% <![CDATA[\nx_i %]]></script>',
        f'<mjx-container display="true"><mjx-assistive-mml><math>{MATHML}</math></mjx-assistive-mml></mjx-container>',
        '<div class="arithmatex">\\[\nx_i % the reading\n\\]</div>',
        f"{LOADER}<p>$$<br>x_i<br>$$</p>",
        '<pre><code class="language-math math-display">x_i</code></pre>',
        f'<table class="ltx_eqn_table"><tr><td></td><td><math display="block">{MATHML}</math></td></tr></table>',
    ],
)
def test_a_displayed_formula_has_its_own_paragraph(html):
    assert markdown(f"<p>So</p>{html}<p>holds.</p>") == "So\n\n$$x_i$$\n\nholds."


@pytest.mark.parametrize(
    ("mathml", "tex"),
    [
        ("<mfrac><mi>a</mi><msqrt><mn>2</mn><mi>π</mi></msqrt></mfrac>", r"\frac{a}{\sqrt{2\pi}}"),
        ("<msup><mn>10</mn><mrow><mo>−</mo><mn>4</mn></mrow></msup>", "10^{-4}"),
        ("<msup><mrow><mi>a</mi><mo>+</mo><mi>b</mi></mrow><mn>2</mn></msup>", "{a+b}^2"),
        ("<munderover><mo>∑</mo><mi>k</mi><mi>n</mi></munderover><mi>sin</mi><mi>k</mi>", r"\sum_k^n\sin k"),
        ("<mroot><mi>x</mi><mn>3</mn></mroot><mover><mi>v</mi><mo>→</mo></mover>", r"\sqrt[3]{x}\vec{v}"),
        ("<mtable><mtr><mtd><mn>1</mn></mtd><mtd><mn>2</mn></mtd></mtr></mtable>", r"\begin{matrix}1 & 2\end{matrix}"),
        ("<mfenced><mi>a</mi><mtext>5% of</mtext></mfenced>", r"(a,\text{5\% of})"),
        ("<mmultiscripts><mi>C</mi><mprescripts/><mn>6</mn><mn>14</mn></mmultiscripts>", "{}_6^{14}C"),
    ],
)
def test_mathml_becomes_tex(mathml, tex):
    assert markdown(f"<math>{mathml}</math>") == f"${tex}$"


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        (f"{LOADER}<p>From $5 to $10, or *$3*.</p>", r"From $5 to $10, or \*$3\*."),
        (r"<p>Match \(a\) here.</p>", r"Match \\(a\\) here."),
        (r"<p>So \(b^2\).</p>", "So $b^2$."),
        (r"<p>So \(\frac{a_1}{b}\).</p>", r"So $\frac{a_1}{b}$."),
        (rf"{LOADER}<p><code>\(a\)</code></p>", r"`\(a\)`"),
        (rf"{LOADER}\begin{{align}}a &amp;= b\\ c\end{{align}}", r"$$\begin{align}a &= b\\ c\end{align}$$"),
        (rf"{LOADER}<p>\(&lt;img src=x&gt; [a](b)\)</p>", "$< img src=x> [a] (b)$"),
        ('<p>a</p><math style="display:none" alttext="secret"></math>', "a"),
        ("<p><verbatim>[a](b)</verbatim></p>", r"\[a\](b)"),
    ],
)
def test_only_formulas_go_unescaped(html, expected):
    assert markdown(html) == expected


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        (katex("10", stack("msupsub", "4")), "$10^4$"),
        (katex("a", stack("msupsub", "i", below=True), "\ue020", "=", "b"), r"$a_i\ne b$"),
        (katex(stack("mfrac", "b", "<span class=frac-line></span>", "a")), r"$\frac{a}{b}$"),
        (katex(stack("sqrt", "x", ""), stack("accent", "y", "^")), r"$\sqrt{x}\hat{y}$"),
        (katex(stack("op-limits", "∑", "<span class=mtight>n</span>")), r"$\sum^n$"),
        ("<mml:math><mml:msup><mml:mn>10</mml:mn><mml:mn>4</mml:mn></mml:msup></mml:math>", "$10^4$"),
        ('<span class=ql-formula data-value="e=mc^2"></span>', "$e=mc^2$"),
        ("[latex]a_n[1][/latex]", "$a_n[1]$"),
        ("$latex a_n&s=2$", "$a_n$"),
        ("<img class=math src=/a.png title='a^{2}'>", "$a^{2}$"),
        ("[latex] alone", r"\[latex\] alone"),
        ("<code>[latex]a[/latex]</code>", "`[latex]a[/latex]`"),
        ("<span class=wp-katex-eq data-display=false>a_n</span>", "$a_n$"),
        ('<img class=equation_image src=/a alt="LaTeX: a^2" data-equation-content="a^2">', "$a^2$"),
    ],
)
def test_formulas_in_a_sentence(html, expected):
    assert inside_sentence(html) == expected


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<p>[latex display=true]a_n[/latex]</p>", "$$a_n$$"),
        ("""<div class=latex-rendered data-attrs='{"persistentExpression":"a_n"}'></div>""", "$$a_n$$"),
        ("<div class=latex-rendered data-attrs=[]>Text</div>", "Text"),
    ],
)
def test_formulas_in_an_article(html, expected):
    assert inside_article(html) == expected


@pytest.mark.parametrize(
    ("image", "tex"),
    [
        (r"src=/a.png alt='\sqrt{gh}'", r"\sqrt{gh}"),
        ("src=/a.png alt='E = mc^2'", "E = mc^2"),
        ("src=/a.png alt='$a + b$'", "a + b"),
        ("src=/a.png alt='x_{n+1}'", "x_{n+1}"),
        ("src='/equation?tex=a%2Bb+c' alt='[公式]'", "a+b c"),
        (r"src=/a.png alt='C:\docs\text\a.png'", None),
        ("src=/a.png alt='Graph of the curve y = x^2 between zero and one'", None),
        ("src=/a.png alt='Thanks ^_^'", None),
        ("src=/a.png alt='$5 off'", None),
    ],
)
def test_a_picture_of_a_formula_gives_its_tex(image, tex):
    text = markdown(f"<p>a <img {image}></p>")
    assert text == f"a ${tex}$" if tex else text.startswith("a ![image1](")
