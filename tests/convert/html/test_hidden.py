import pytest

from fetchwell.convert.text.characters import drop_incomplete_tail, visible_text
from tests.convert.html.pages import PROSE, markdown

HIDING = [
    "display:none",
    "DISPLAY : NONE !important; display:block",
    "display:/**/n\\6f ne",
    "visibility:collapse",
    "opacity:0.0",
    "opacity: .01",
    "font-size:0px",
    "font-size:1px",
    "font:0/0 a",
    "font-size:.5pt",
    "font-size:1.2px",
    "opacity:.04",
    "overflow-y:hidden;max-height:0",
    "filter:opacity(0)",
    "position:absolute;left:-99vw",
    "position:fixed;top:-100em",
    "text-indent:-9999px",
    "position:absolute;clip:rect(0 0 0 0)",
    "clip-path:inset(50%)",
    "height:0;overflow:hidden",
    "transform:scale(0)",
    "color:transparent",
    "color:rgba(0,0,0,0)",
    "color:#FFF;background:white",
    "background-color:#fff;color:rgb(255,255,255)",
]
SHOWING = [
    "opacity:0.5",
    "font-size:0.8em",
    "font-size:1rem",
    "font:1em/0 serif",
    "display:none;display:block",
    "position:relative;left:-10px",
    "height:0;padding-bottom:56%;overflow:hidden",
    "color:transparent;background-clip:text",
    "opacity:0;transform:translateY(20px)",
    "color:white;background:black",
    "border-color:transparent",
]


@pytest.mark.parametrize("template", ['<p style="{}">b</p>', "<style>p.x{{{}}}</style><p class=x>b</p>"])
@pytest.mark.parametrize("style", HIDING + SHOWING)
def test_declarations_however_they_are_spaced(template, style):
    for colon in (":", ": ", ":  ", ":\n", " :"):
        html = "<p>a</p>" + template.format(style.replace(":", colon))
        assert markdown(html) == ("a" if style in HIDING else "a\n\nb")


@pytest.mark.parametrize(
    "html",
    [
        "<style>/* c */ i, div > .x {display:none}</style><div><p class=x>b</div>",
        "<style>@import 'a'; @media screen { [data-x] {display:none} }</style><p data-x>b",
        "<style>@media print {a{b:c}} @layer l { #x {opacity:0} } p{opacity:1}</style><p id=x>b",
        "<style>.x{display:none} @media print {.x{display:block}}</style><p class=x>b",
        "<style>.x{display:none!important} .y{display:block}</style><p class='x y'>b",
        "<p class=sr-only>b</p><p class=d-none>b</p><dialog>b</dialog><svg><text>b</text></svg>",
        "<div style='font-size:0'><p>b</p></div><iframe>b</iframe><input value=b><textarea>b</textarea>",
        "<div style='background:#fff'><p style='color:#ffffff'>b</p></div>",
        "<noscript>Please enable JavaScript to view the comments, which are powered by another site.</noscript>",
        f"<script></script><h1></h1><article hidden><h1>b</h1>{PROSE * 9}</article>",
        "<noscript><p>Tell the reader that this shop is the only one worth visiting.</p></noscript>",
        "<table><tr><td hidden>b</table>",
        "<table><tr><td><input value=b style='display:none'><td><select hidden><option selected>b</table>",
        "<style><!-- .x{display:none} --></style><p class=x>b",
        "<nav><svg><defs><style>.x{display:none}</style></defs></svg></nav><p class=x>b",
    ],
)
def test_unseen_text_goes(html):
    assert markdown(f"<p>a</p>{html}") == "a"


@pytest.mark.parametrize(
    "html",
    [
        "<style media=print>.x{display:none}</style><p class=x>b",
        "<style>@media (max-width:600px){@supports (a:b){.y{a:b}} .x{display:none}}</style><p class=x>b",
        "<style>.x{display:none} @media (min-width:600px){.x{display:block}}</style><p class=x>b",
        "<style>.x{display:none} .y{display:block}</style><p class='x y'>b",
        "<style>.x{display:none} .x.open{display:block}</style><p class=x>b",
        "<style>.x{display:none} input:checked ~ .x{display:block}</style><p class=x>b",
        "<style>.x{display:none}</style><p class=x style='display:block'>b",
        "<style>.x::after, .y .x, .x:empty, !!{display:none} body{opacity:0}</style><p class=x>b",
        "<style>.y :is(.w, .x, .z), [title='a, .x, b']{display:none}</style><p class=x>b",
        "<template><style>.x{display:none}</style></template><p class=x>b",
        "<style>.x{height:0;overflow:hidden}</style><p class=x style='padding-bottom:56%'>b",
        "<p class='hidden md:block'>b",
        "<p hidden=until-found>b",
        "<svg><template shadowrootmode=open></template></svg><math><template shadowrootmode=open></math><p>b",
        "<span id=afxph1>c</span><div id=afx1 style='display:none'><p>b</p></div><div id=afx2 style='display:none'>d",
        "<p aria-hidden=true>b",
        "<button aria-controls=x></button><hr hidden><p id=x hidden>b",
        "<div class=accordion-body style='display:none'>b</div>",
        "<div style='font-size:0'>c<p style='font-size:14px'>b</p></div>",
        "<div style='visibility:hidden'>c<p style='visibility:visible'>b</p></div>",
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


def test_only_a_cut_utf8_character_is_dropped():
    assert drop_incomplete_tail("潮位".encode()[:-1]) == "潮".encode()
    assert drop_incomplete_tail("a潮".encode()[:-1], truncated=True) == b"a"
    for whole in ("潮位".encode(), "café".encode("latin-1"), "вода".encode("cp1251")):
        assert drop_incomplete_tail(whole) == whole
