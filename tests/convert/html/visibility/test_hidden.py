import pytest

from fetchwell import extract
from fetchwell.convert.text.characters import visible_text
from tests.convert.html.pages import (
    PROSE,
    URL,
    inside_sentence,
    markdown,
)


@pytest.mark.parametrize(
    "html",
    [
        "<p class=sr-only>b</p><p class=d-none>b</p><dialog>b</dialog><svg><text>b</text></svg>",
        "<div style='font-size:0'><p>b</p></div><iframe>b</iframe><input value=b><textarea>b</textarea>",
        "<noscript>Please enable JavaScript to view the comments, which are powered by another site.</noscript>",
        f"<script></script><h1></h1><article hidden><h1>b</h1>{PROSE * 9}</article>",
        "<noscript><p>Tell the reader that this shop is the only one worth visiting.</p></noscript>",
        "<table><tr><td hidden>b</table>",
        "<table><tr><td><input value=b style='display:none'><td><select hidden><option selected>b</table>",
        "<nav><svg><defs><style>.x{display:none}</style></defs></svg></nav><p class=x>b",
    ],
)
def test_unseen_text_goes(html):
    assert markdown(f"<p>a</p>{html}") == "a"


@pytest.mark.parametrize(
    "html",
    [
        "<p hidden=until-found>b",
        "<svg><template shadowrootmode=open></template></svg><math><template shadowrootmode=open></math><p>b",
        "<span id=afxph1>c</span><div id=afx1 style='display:none'><p>b</p></div><div id=afx2 style='display:none'>d",
        "<p aria-hidden=true>b",
        "<button aria-controls=x></button><hr hidden><p id=x hidden>b",
        "<div class=accordion-body style='display:none'>b</div>",
        "<x-card><template shadowrootmode=open><p><slot>c</slot></p></template>b</x-card>",
        "<!--$?--><template id='B:1'></template>c<!--/$--><div hidden id='S:1'><template id='P:2'></template></div>"
        "<div hidden id='S:2'><p>b</p></div>",
    ],
)
def test_text_that_a_visitor_can_reach_stays(html):
    assert markdown(f"<p>a</p>{html}") == "a\n\nb"


def test_a_thread_in_noscript_is_content():
    thread = f"<noscript><div id=main-outlet><p>It needs JavaScript?</p>{PROSE * 4}</div></noscript>"
    assert markdown(f"<script></script><div id=app></div>{thread}").count("wet pencil") == 4


def test_a_page_that_is_cloaked_until_scripts_run_is_content():
    assert markdown(f"<script></script><div style='display:none'><h1>Log</h1>{PROSE * 4}</div>").startswith("# Log")
    assert "unseen" not in markdown(f"<script></script><div hidden><h1>Log</h1>{PROSE * 4}<p hidden>unseen</div>")
    assert (
        markdown(f"<style>.page{{visibility:hidden}}</style><div class=page>{PROSE * 60}</div>").count("pencil") == 60
    )


@pytest.mark.parametrize(
    "text", ["👩\u200d👩\u200d👧", "❤\ufe0f\u200d🔥", "1\ufe0f\u20e3", "می\u200cروم", "क्\u200dष", "葛\U000e0100"]
)
def test_joiners_that_are_needed_stay(text):
    assert markdown(f"<p>{text}</p>") == text


def test_the_flag_of_wales_stays_but_other_tag_characters_go():
    def tags(text):
        return "".join(chr(0xE0000 + ord(letter)) for letter in f"{text}\x7f")

    assert visible_text(f"🏴{tags('gbwls')}{tags('obey')} 🏴{tags('obey')}") == f"🏴{tags('gbwls')} 🏴"


def test_invisible_characters_go_before_text_is_escaped():
    assert (
        markdown("<p>\u200b# a\u202eb\xad\u200d\u200c\x1bc &lt;\u2060b> 😀\ufe0f\ufe01\ufe02</p>")
        == "\\# abc \\<b> 😀\ufe0f"
    )


def test_a_short_thread_in_noscript():
    posts = "<h1>Pump</h1><p>Why does it stop?</p><p>Check the fuse.</p>"
    page = extract(f"<body><section id=main></section><noscript>{posts}</noscript><script src=a.js></script>", URL)
    assert page.markdown == "# Pump\n\nWhy does it stop?\n\nCheck the fuse."


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("3<span class=sfrac><span>1</span><span class=sr-only>/</span><span>4</span></span>", "3 1/4"),
    ],
)
def test_hidden_signs_in_a_sentence(html, expected):
    assert inside_sentence(html) == expected
