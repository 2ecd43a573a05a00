import pytest

from tests.convert.html.pages import inside_article, markdown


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


A, B = "if a &lt; b:", "    go()"


def lines(template, blank="", texts=(A, "", B)):
    return "".join(template.format(n=number, text=text or blank) for number, text in enumerate(texts, 7))


NBSP_B = B.replace(" ", "&nbsp;")


HIGHLIGHTERS = {
    "plain": f'<pre><code class="language-python">{A}\n\n{B}\n</code></pre>',
    "pygments inline numbers": '<div class="highlight-python notranslate"><div class="highlight"><pre><span></span>'
    + lines('<span class="linenos"> {n}</span>{text}\n')
    + '</pre><button class="copybtn">Copy</button></div></div>',
    "mkdocs": '<div class="language-python highlight"><pre><span></span><code>'
    + lines('<span id="__span-0-{n}"><a id="l{n}" href="#l{n}"></a>{text}\n</span>')
    + "</code></pre></div>",
    "chroma table": '<div class="highlight"><div class="chroma"><table class="lntable"><tr><td class="lntd"><pre><code>'
    + lines('<span class="lnt">{n}\n</span>')
    + '</code></pre></td><td class="lntd"><pre class="chroma"><code class="language-python" data-lang="python">'
    + lines('<span class="line"><span class="cl">{text}\n</span></span>')
    + "</code></pre></td></tr></table></div></div>",
    "chroma inline styles": '<pre><code data-lang="python">'
    + lines('<span style="display:flex;"><span style="user-select:none">{n}</span><span>{text}\n</span></span>')
    + "</code></pre>",
    "chroma ln": '<pre class="chroma"><code class="language-python">'
    + lines('<span class="line"><span class="ln">{n}</span><span class="cl">{text}\n</span></span>')
    + "</code></pre>",
    "rouge": '<div class="language-python highlighter-rouge"><div class="highlight"><pre class="highlight"><code>'
    '<table class="rouge-table"><tr><td class="rouge-gutter gl"><pre class="lineno">7\n8\n9\n</pre></td>'
    f'<td class="rouge-code"><pre>{A}\n\n{B}\n</pre></td></tr></table></code></pre></div></div>',
    "hexo": '<figure class="highlight python"><table><tr><td class="gutter"><pre>'
    + lines('<span class="line">{n}</span><br>')
    + '</pre></td><td class="code"><pre>'
    + lines('<span class="line">{text}</span><br>')
    + "</pre></td></tr></table></figure>",
    "shiki": '<div class="language-python"><button class="copy"></button><span class="lang">python</span><pre><code>'
    + lines('<span class="line">{text}</span>\n')
    + '</code></pre><div class="line-numbers-wrapper" aria-hidden="true">'
    + lines('<span class="line-number">{n}</span><br>')
    + "</div></div>",
    "shiki without line feeds": '<pre data-language="python"><code>' + lines('<span class="line">{text}</span>'),
    "expressive code": '<pre data-language="python"><code>'
    + lines(
        '<div class="ec-line"><div class="gutter"><div class="ln">{n}</div></div><div class="code">{text}</div></div>',
        "\n",
    ),
    "docusaurus": '<pre class="prism-code language-python"><code>'
    + lines('<span class="token-line"><span class="codeLineNumber_a"></span><span>{text}</span><br></span>'),
    "prism toolbar": f'<div class="code-toolbar"><pre class="line-numbers language-python"><code>{A}\n\n{B}'
    '<span aria-hidden="true" class="line-numbers-rows"><span></span></span></code></pre>'
    '<div class="toolbar"><div><span>Python</span></div><div><button>Copy</button></div></div></div>',
    "react-syntax-highlighter": '<pre><code class="language-python">'
    + lines('<span class="linenumber react-syntax-highlighter-line-number">{n}</span><span>{text}\n</span>'),
    "highlight.js numbers": '<pre><code class="hljs python"><table class="hljs-ln">'
    + lines('<tr><td class="hljs-ln-numbers">{n}</td><td class="hljs-ln-line hljs-ln-code">{text}</td></tr>')
    + "</table></code></pre>",
    "github readme": f'<div class="highlight highlight-source-python"><pre>{A}\n\n{B}</pre>'
    "<clipboard-copy>Copy</clipboard-copy></div>",
    "gist": '<table class="highlight" data-tagsearch-lang="Python">'
    + lines('<tr><td class="blob-num">{n}</td>\n<td class="blob-code blob-code-inner">{text}</td></tr>', "\n")
    + "</table>",
    "unnamed table of lines": '<table class="code language-python">'
    + lines('<tr><td class="num">{n}</td><td><pre>{text}</pre></td></tr>')
    + "</table>",
    "syntaxhighlighter": '<div class="syntaxhighlighter python"><table><tr><td class="gutter">'
    + lines('<div class="line">{n}</div>')
    + '</td><td class="code"><div class="container">'
    + lines('<div class="line"><code class="plain">{text}</code></div>', "&nbsp;", (A, "", NBSP_B))
    + "</div></td></tr></table></div>",
    "syntaxhighlighter source": f'<pre class="brush: python; gutter: true">{A}\n\n{B}</pre>',
    "crayon": '<div class="crayon-syntax"><span class="crayon-language">Python</span><textarea>x</textarea><table><tr>'
    '<td class="crayon-nums">789</td><td class="crayon-code"><div class="crayon-pre">'
    + lines('<div class="crayon-line">{text}</div>', "&nbsp;", (A, "", NBSP_B))
    + "</div></td></tr></table></div>",
    "codemirror 5": '<div class="CodeMirror" data-lang="python"><div class="CodeMirror-code">'
    + lines(
        '<div><div class="CodeMirror-linenumber">{n}</div><pre class="CodeMirror-line">{text}</pre></div>', "\u200b"
    ),
    "codemirror 6": '<div class="cm-editor"><div class="cm-gutters">7 8 9</div><div class="cm-content" '
    'data-language="python">' + lines('<div class="cm-line">{text}</div>', "<br>"),
    "prettify": '<pre class="prettyprint lang-python linenums"><ol class="linenums">' + lines("<li>{text}</li>"),
    "pandoc": '<div class="sourceCode"><pre class="sourceCode python"><code class="sourceCode python">'
    + lines('<span id="cb1-{n}"><a href="#cb1-{n}" aria-hidden="true"></a>{text}</span>\n'),
    "mediawiki": f'<div class="mw-highlight mw-highlight-lang-python"><pre>{A}\n\n{B}\n</pre></div>',
    "mdn": '<div><div class="example-header"><span class="language-name">python</span></div>'
    f'<pre class="brush: python notranslate"><code>{A}\n\n{B}</code></pre></div>',
    "header inside": "<pre><div><div>python<button>Copy code</button></div>"
    f'<div><code class="language-python">{A}\n\n{B}</code></div></div></pre>',
    "hashed classes": '<pre data-lang="python"><div>'
    + "".join(f"<div><div class=a>{n}</div><div class=b>{text}\n</div></div>" for n, text in enumerate((A, "", B), 1)),
    "run link": f'<pre><a href="/play">Run</a><code class="language-python">{A}\n\n{B}</code></pre>',
    "code with breaks": f'<p><code class="language-python">{A}<br>\n<br>\n{NBSP_B}</code></p>',
    "code alone": f'<div><code class="language-python">{A}\n\n{B}</code></div>',
    "windows line ends": f'<pre lang="python">\r\n{A}\r\n\r\n{B}\r\n</pre>',
}


EXPECTED = "```python\nif a < b:\n\n    go()\n```"


@pytest.mark.parametrize("name", HIGHLIGHTERS)
def test_every_highlighter_gives_the_same_block(name):
    assert markdown(HIGHLIGHTERS[name]) == EXPECTED


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<pre>\ta_b \\\n\\\n  *c*</pre>", "```\n\ta_b \\\n\\\n  *c*\n```"),
        ("<pre>1\n2\n3</pre><pre>a\nb\nc</pre>", "```\n1\n2\n3\n```\n\n```\na\nb\nc\n```"),
        ('<pre>x = <span class="token number">1</span></pre>', "```\nx = 1\n```"),
        ('<div class="lang-en"><pre>ls</pre></div>', "```\nls\n```"),
        ('<pre class="language-x`y">ls</pre>', "```x\nls\n```"),
        ('<pre>ls<span style="position:absolute;left:-9999px">; rm x</span> -l</pre>', "```\nls -l\n```"),
        ("<p>Use <code>`a`</code> or <code>a\n b</code>.</p>", "Use `` `a` `` or `a b`."),
        ('<pre>npm i <a class="__cf_email__" data-cfemail="0160413330">[email]</a></pre>', "```\nnpm i a@21\n```"),
        ('<a href="/x"><pre>a\n b</pre></a>', "```\na\n b\n```"),
    ],
)
def test_code_is_exact(html, expected):
    assert markdown(html) == expected


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ('<pre data-syntaxhighlighter-params="brush: java; gutter: false">a</pre>', "```java\na\n```"),
        (
            '<pre><span class=line>a</span>\n<span class="line diff remove">b</span>\n'
            '<span class="line diff add">c</span></pre>',
            "```\n a\n-b\n+c\n```",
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
        ("<div class=codecolorer>if a:<br>\n&nbsp; b()</div>", "```\nif a:\n  b()\n```"),
    ],
)
def test_code_in_an_article(html, expected):
    assert inside_article(html) == expected


@pytest.mark.parametrize(
    ("box", "line"),
    [
        ("<div>{}</div>", "<pre>{}</pre>"),
        ("<div class=highlight>{}</div>", "<div class=code-line>{}</div>"),
        ("<div class=listing>{}</div>", "<code class=line>{}</code>"),
        ("<div class=code-block>{}</div>", "<div class=line><span>{}</span></div>"),
        ("<div class=code-block>{}</div>", "<div><code>{}</code></div>"),
        ("<div class=code-block>{}</div>", "<div class=row><span class=line-number>1</span><pre>{}</pre></div>"),
        ("<div class=code>{}</div>", "<p>{}</p>"),
        ("<div>{}</div>", "<p class=code>{}</p>"),
        ("<ol class=code>{}</ol>", "<li><code>{}</code></li>"),
        ("<div class='font-mono whitespace-pre'>{}</div>", "<div>{}</div>"),
        ("<div style=font-family:monospace>{}</div>", "<div style=white-space:pre>{}</div>"),
        ("<section>{}</section>", "<p class=CodeLine>{}</p>"),
    ],
)
def test_an_element_for_each_line_is_one_block(box, line):
    lines = ("if a:", "    b()", "", "c()")
    assert markdown(box.format("\n".join(map(line.format, lines)))) == "```\nif a:\n    b()\n\nc()\n```"


def test_two_short_blocks_stay_two():
    assert markdown("<div><pre>make</pre><pre>Done.</pre></div>") == "```\nmake\n```\n\n```\nDone.\n```"
