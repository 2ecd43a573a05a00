"""The order of the passes matters. Each page here shows it for one pair, and fails if the pair is swapped."""

from contextlib import suppress

import pytest

from fetchwell import FetchError
from fetchwell.convert.html import convert_parsed, parse_page, pipeline
from fetchwell.convert.html.tree import make
from fetchwell.core.models import Source
from fetchwell.core.options import Style
from tests.convert.html.pages import HEAD, PROSE, SITE, URL, convert

NAMES = [step.run.__name__ for step in pipeline.PASSES]


def in_cell(html, attributes=""):
    return f"<table><tr><th>A<th>B<tr><td>1<td {attributes}>{html}</table>"


def cell(text):
    return f"{HEAD}| 1 | {text} |"


# The earlier pass, the later one, a page and its Markdown.
ORDER = [
    ("place_streamed_blocks", "remove_emptied",
     "<p><template id=B:1></template>a<div hidden id=S:1>b", "ba"),
    ("open_shadow_roots", "read_style_elements",
     "<x-a><template shadowrootmode=open><style>i{display:none}</style>a<i>b</i></template></x-a>", "a"),
    ("open_noscripts", "empty_unread", "a<noscript><img src=/a.jpg></noscript>", f"a![image1]({SITE}/a.jpg)"),
    ("name_icons_in_cells", "empty_unread", in_cell("<svg><title>Yes</title></svg>"), cell("Yes")),
    ("read_style_elements", "empty_unread", "<style>i{display:none}</style>a<i>b</i>", "a"),
    ("find_concealed", "remove_emptied", "<style>script+i{display:none}</style>a<script></script><i>b</i>", "a"),
    ("show_code_fields", "normalise_code", "<textarea readonly data-lang=go>a</textarea>", "```go\na\n```"),
    ("normalise_formulas", "remove_hidden",
     "a <span class=katex><span hidden><math><mi>x</mi></math></span></span>", "a $x$"),
    ("decode_addresses", "normalise_code",
     "<pre><a class=__cf_email__ data-cfemail=006140>x</a></pre>", "```\na@\n```"),
    ("show_fraction_signs", "remove_hidden", "<span class=frac>1<span class=sr-only>/</span>4</span>", "1/4"),
    ("merge_spoken_prices", "remove_hidden",
     "<span class=sr-only>$1.99</span><span aria-hidden=true>$199</span>", "$1.99"),
    ("remove_hidden", "normalise_code", "<pre>a<span hidden>b</span></pre>", "```\na\n```"),
    ("remove_hidden", "write_fields_in_cells", in_cell("2<input value=9 hidden>"), cell("2")),
    ("refuse_bot_wall", "refuse_shell", "<title>Just a moment...</title><script></script><p>Please wait", "bot_wall"),
    ("link_embeds", "remove_non_text", "<video src=/a.mp4></video>", f"[Video]({SITE}/a.mp4)"),
    ("normalise_posts", "normalise_links",
     "<div class=codebox><p>Code: <a href=#>Select all</a></p><pre>a</pre></div>", "```\na\n```"),
    ("clean_text", "normalise_tables", in_cell("a|b<span>\ufdd9</span>"), cell("a\\|b")),
    ("clean_text", "protect_underscores", "a_b\ufdd2", "a_b"),
    ("mark_raw_formulas", "normalise_inline", "<p>$$\\sum a<br><br>b$$", "$$\\sum a b$$"),
    ("normalise_images", "normalise_links", "a<a href=/b><img src=/blank.gif></a>", "a"),
    ("normalise_links", "normalise_tables",
     in_cell("<a href=/a><p>b</p><h3>c</h3></a>"), cell(f"b<br>[c]({SITE}/a)")),
    ("normalise_inline", "normalise_tables", in_cell("2", "style=text-decoration:line-through"), cell("~~2~~")),
    ("normalise_tables", "rebuild_typed_lists", in_cell("<p>• a</p>"), cell("• a")),
    ("rebuild_typed_lists", "normalise_lists", "<p>• a<p>• b", "- a\n- b"),
    ("normalise_lists", "simplify_emphasis", "<dl><dt>?<dd>a</dl>", "?\n\na"),
    ("normalise_images", "number_images", "<img src=/blank.gif><img src=/a.jpg>", f"![image1]({SITE}/a.jpg)"),
    ("normalise_links", "mark_anchors", "<h2 id=a><a href=#a>¶</a></h2>a", "a"),
]  # fmt: skip


def outcome(html):
    try:
        return convert(html).markdown
    except FetchError as error:
        return error.cause


def moved(name, place):
    passes = list(pipeline.PASSES)
    passes.insert(NAMES.index(place), passes.pop(NAMES.index(name)))
    return passes


@pytest.mark.parametrize(("earlier", "later", "html", "expected"), ORDER, ids=[f"{a}<{b}" for a, b, *_ in ORDER])
def test_a_pair_of_passes_needs_its_order(earlier, later, html, expected, monkeypatch):
    assert NAMES.index(earlier) < NAMES.index(later)
    assert outcome(html) == expected
    swapped = set()
    for passes in (moved(earlier, later), moved(later, earlier)):
        monkeypatch.setattr(pipeline, "PASSES", passes)
        with suppress(AttributeError):  # this move parted a pass from what another leaves it in the draft
            swapped.add(outcome(html))
    assert swapped - {expected}


def test_an_id_on_a_permalink_is_noted_before_the_link_goes():
    assert convert("<p>a<h2>B<a id=b href=#b>¶</a></h2>").anchors == {"b": 3}


def test_a_note_from_outside_the_selection_goes_through_the_later_passes():
    html = "<main>a<sup><a href=#n>1</a></sup></main><p id=n><a href=/b>Noon</a><video src=/c.mp4></video>"
    expected = f"a[^1]\n\n[^1]: [Noon]({SITE}/b) [Video]({SITE}/c.mp4)"
    assert convert(html, selector="main").markdown == expected


def test_a_caller_may_build_the_content_from_the_visible_page():
    page = parse_page(Source(data=f"<nav><a href=/a>Tides<i hidden>!</i></a></nav>{PROSE}", url=URL))
    link = page.document.select_one("a")
    written = convert_parsed(page, Style(), lambda: make("div", make("h2", link)))
    assert written.markdown == f"## [Tides]({SITE}/a)"
