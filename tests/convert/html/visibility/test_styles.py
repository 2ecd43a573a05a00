"""Each page has a word `b` that its styles hide or show."""

import pytest

from fetchwell.convert.html.visibility.properties import HIDING as PROPERTIES
from tests.convert.html.pages import (
    inside_article,
    markdown,
)

LINK = "<link rel=stylesheet href=/bootstrap.css>"
HIDING = [
    *("display:none", "DISPLAY : NONE !important; display:block", "display:/**/n\\6f ne", "display:var(--u,none)"),
    *("--d:none;display:var(--d)", "background:url(a/*b;c}.png);display:none", "content:'};';display:none"),
    *("visibility:collapse", "content-visibility:hidden", "opacity:0.0", "opacity: .01", "opacity:.04", "opacity:0%"),
    *("opacity:calc(0)", "filter:opacity(0)", "filter:grayscale(1) opacity(0%)", "zoom:0.01"),
    *("font-size:0px", "font-size:1px", "font-size:3px", "font-size:.5pt", "font-size:2pt", "font-size:1.2px"),
    *("font-size:0.1em", "font-size:.1rem", "font-size:5%", "font:0/0 a", "font:italic 400 2px/1 serif"),
    *("position:absolute;left:-99vw", "position:fixed;top:-100em", "position:absolute;left:9999px"),
    *("position:absolute;right:-9999px", "position:fixed;bottom:200em;top:-999px", "position:absolute;bottom:9999px"),
    *("position:absolute;inset:-9999px auto auto 0", "position:absolute;inset-inline-start:-9999px"),
    *("margin-left:-9999px", "margin-top:-9999px", "margin-inline-start:-999em", "margin:0 0 0 -9999px"),
    *("text-indent:-9999px", "text-indent:100%;overflow:hidden;white-space:nowrap"),
    *("position:absolute;clip:rect(0 0 0 0)", "position:absolute;clip:rect(1px, 1px, 1px, 1px)"),
    *("clip-path:inset(50%)", "clip-path:inset(0 0 100% 0)", "clip-path:circle(0px at 0 0)"),
    *("clip-path:polygon(0 0,0 0,0 0)", "-webkit-clip-path:inset(100%)"),
    *("height:0;overflow:hidden", "overflow-y:hidden;max-height:0", "width:0;overflow:clip"),
    *("max-width:0;overflow-x:hidden", "line-height:0;overflow:hidden"),
    *("transform:scale(0)", "transform:scale(0, 0)", "transform:rotate(9deg) scaleY(0.001)", "scale:0"),
    *("-webkit-transform:translateX(-9999px)", "transform:translate(0,-200vh)", "translate:-9999px"),
    *("color:transparent", "color:rgba(0,0,0,0)", "color:rgb(0 0 0 / 0%)", "color:hsla(0,0%,0%,.01)", "color:#0000"),
    *("color:#11223300", "color:oklch(50% 0.1 20 / 0)", "-webkit-text-fill-color:transparent"),
    *("color:#FFF;background:white", "background-color:#fff;color:rgb(255,255,255)", "color:#123;background:#112233"),
    *("color:white", "color:#fefefe", "color:hsl(0,0%,100%)", "background:#000", "background:currentColor"),
    *("color:mintcream", "color:Canvas", "color:teal;background:#008080", "color:color(srgb 1 1 1)"),
    *("color:oklch(1 0 0)", "color:lab(100% 0 0)", "color:hwb(0 100% 0%)", "color:#000;background:oklab(0 0 0)"),
    *("d\\69splay:none", "\\000076isibility:hidden", "font\\-size:0", "op\\61 city:0", "DISPL\\41Y:none"),
    *("font-size:calc(1px*2)", "font-size:calc((5px - 1px) / 2)", "font-size:min(1px,2em)", "font:calc(1px + 1px) a"),
    *("font-size:clamp(1px, 2px, 3px)", "opacity:calc(1 - 1)", "opacity:max(0,-1)", "color:rgb(0 0 0 / calc(1 - 1))"),
    *("position:absolute;left:calc(100px * -99)", "transform:scale(calc(0))", "margin:calc(-9999px * 1) 0"),
    *("color:color-mix(in srgb, transparent, transparent)", "color:color-mix(in oklab, red 0%, transparent)"),
    *("color:color-mix(in srgb,white 99%,black)", "color:color-mix(in srgb, currentcolor, transparent 100%)"),
    *("color:light-dark(transparent,transparent)", "color:light-dark(rgb(255 255 255), black)"),
    *(
        "block-size:0;overflow:hidden",
        "max-inline-size:0;overflow:clip",
        "height:0;contain:paint",
        "translate:9999px",
    ),
    *("position:absolute;inset-block-start:-9999px", "margin-block-start:-9999px", "display:table-column"),
    *("transform:rotateY(90deg)", "transform:translateX(9999px)", "clip-path:xywh(0 0 0 0)"),
    *("max-block-size:0;overflow:hidden", "inline-size:0;contain:strict"),
    *("color:rgb(from red r g b / 0)", "color:color-mix(in srgb, black, 100% white)"),
]
SHOWING = [
    *("opacity:0.5", "font-size:0.8em", "font-size:1rem", "font:1em/0 serif", "font:400 14px/1 serif", "font-size:9px"),
    *("display:none;display:block", "display:var(--u,block)", "content:';display:none;'", "/*display:none*/"),
    *("position:relative;left:-10px", "left:-9999px", "margin-left:-100%", "clip:rect(0 0 0 0)", "height:0", "zoom:0"),
    *("height:0;padding-bottom:56%;overflow:hidden", "width:0;flex:1;overflow:hidden", "clip-path:inset(0 10px)"),
    *("color:transparent;background-clip:text", "color:#fff;text-shadow:0 0 2px #000", "color:rgba(0,0,0,.6)"),
    *("opacity:0;transform:translateY(20px)", "transform:translate(-100%,0)", "transform:scale(0.9)"),
    *("color:white;background:black", "color:#fff;background:url(sea.jpg)", "color:#fff;position:absolute"),
    *("border-color:transparent", "color:#999", "color:oklch(0.5 0 0)", "color:lch(99 80 100)"),
    *("color:hwb(0 0% 0%)", "color:color(srgb 1 0 0)", "color:CanvasText", "color:snow;background:teal"),
    *("font-size:calc(1px*14)", "font-size:calc(1em + 2px)", "font-size:clamp(1rem, 2px , 3rem)", "opacity:calc(1/0)"),
    *("font-size:max(1px,1em)", "font:1em/calc(0) a", "opacity:calc(1 - .5 * 1)", "displa\\79 :block"),
    *("color:color-mix(in srgb,black 50%,transparent)", "color:color-mix(in srgb, white 1%, black)"),
    *(
        "color:color-mix(in oklab, currentcolor 60%, transparent)",
        "color:light-dark(black,white)",
        "transform:matrix()",
    ),
    *(
        "transform:rotate(90deg)",
        "transform:rotateY(180deg)",
        "transform:translateY(24000px)",
        "height:0;contain:layout",
    ),
    *("color:rgb(from red r g b / 1);background:black", "color:color-mix(in srgb)", "color:light-dark()"),
]


def sheet(css, body="<p class=x>b"):
    return f"<style>{css}</style>{body}"


@pytest.mark.parametrize("template", ['<p style="{}">b</p>', "<style>p.x{{{}}}</style><p class=x>b</p>"])
@pytest.mark.parametrize("style", HIDING + SHOWING)
def test_declarations_however_they_are_spaced(template, style):
    for colon in (":", ": ", ":  ", ":\n", " :"):
        html = "<p>a</p>" + template.format(style.replace(":", colon))
        assert markdown(html) == ("a" if style in HIDING else "a\n\nb")


def test_every_property_that_can_hide_has_an_example():
    assert {piece.partition(":")[0] for style in HIDING for piece in style.split(";")} >= PROPERTIES.keys()


UNSEEN = [
    # Syntax
    sheet("/* c */ i, div > .x {display:none}", "<div><p class=x>b</div>"),
    sheet("<!-- .x{display:none} -->"),
    sheet("@charset 'utf-8';@font-face{src:url(a@2x.woff)}@keyframes k{to{top:0}}.x{display:none}"),
    sheet("a{content:'}'}b{content:\"{\"}i[title='/*']{top:0}.x{display:none}"),
    sheet("a{background:url(it's.png)}.x{display:none}"),
    sheet("a{content:'open\n}.x{display:none}"),
    sheet(".x{display:none"),
    sheet("a{top:0 /* open") + sheet(".x{display:none}"),
    sheet(".a\\:b{display:none}", "<p class=a:b>b"),
    sheet(".\\31 a{display:none}", "<p class=1a>b"),
    sheet(".隐藏{display:none}", "<p class=隐藏>b"),
    sheet("P.X{Display:None}", "<p class=X>b"),
    # At-rules
    sheet("@import 'a'; @media screen { [data-x] {display:none} }", "<p data-x>b"),
    sheet("@media print {a{b:c}} @layer l { #x {opacity:0} p{opacity:1} }", "<p id=x>b"),
    sheet("@layer l{#x{display:block}} .x{display:none}", "<p id=x class=x>b"),
    sheet(".x{display:none} @media print {.x{display:block}}"),
    *(sheet(f"@media {query}{{.x{{display:none}}}}") for query in ("not print", "(min-width:1px)", "(width >= 0px)")),
    sheet("@media screen and (max-width:9999px),print{@supports (display:grid){.x{display:none}}}"),
    sheet("@scope (div){.x{display:none}}", "<div><p class=x>b</div>"),
    "<style media='all and (min-width:0)'>.x{display:none}</style><p class=x>b",
    # Nesting
    sheet("div{top:0;.y{top:0}& > .x{display:none}}", "<div><p class=x>b</div>"),
    sheet("div{.y{top:0}p{&.x{display:none}}}", "<div><p class=x>b</div>"),
    sheet(".x{display:none;a{top:0}}"),
    sheet(".x{a{top:0}display:none}"),
    sheet(".x{@media screen{display:none}}"),
    sheet(".x,.y{body &{display:none}}"),
    # Selectors
    *(
        sheet(f"{selector}{{display:none}}", "<div class=box><hr hidden><nav></nav><script></script><p class=x>b</div>")
        for selector in (
            *(".box p:last-child", ".box :nth-child(4)", ":is(.x,.z)", ":where(.box) > p", "script + p", "nav ~ p"),
            *(".box p:not(.keep)", "div:has(> .x)", ".box > p:only-of-type", ":root .x", "[class^=x]", ".box *"),
        )
    ),
    # The cascade
    sheet(".x{display:none!important} .y{display:block}", "<p class='x y'>b"),
    sheet(".x{display:none!important}", "<p class=x style='display:block'>b"),
    sheet(".x{display:none} .side .x{display:block}", "<i class=side></i><p class=x>b"),
    sheet(".x{height:0} .y{overflow:hidden}", "<p class='x y'>b"),
    sheet(".x{position:absolute}", "<p class=x style='left:-9999px'>b"),
    sheet(":root{--a:none;--b:var(--a)}.x{display:var(--b)}"),
    sheet("body{--o:0}", "<p style='opacity:var(--o)'>b"),
    sheet(".x{font-size:var(--s)}", "<div style='--s:1px'><p class=x>b</div>"),
    "<div style='font-size:0'><p class=x>b</p><p style='font-size:2em'>b</div>",
    # Colours
    "<div style='background:#fff'><p style='color:#ffffff'>b</p></div>",
    LINK + "<div style='background:#036'><p style='color:#036'>b</p></div>",
    LINK + sheet("body{background:#fff}", "<main><p style='color:#fff'>b"),
    LINK + sheet(".x{color:#eee;top:0;background-color:#eee}"),
    sheet(":root{--paper:#fdf6e3}body{background:var(--paper)}.x{color:var(--paper)}"),
    sheet("div{background:#222}.x{color:#222}", "<div><p class=x>b</div>"),
    "<font color=white>b</font><table bgcolor=#000080><tr><td><font color=navy>b</table>",
    # Frameworks
    *(f"{LINK}<p class='{names}'>b" for names in ("hide", "tw-hidden", "!hidden", "opacity-0", "text-transparent")),
    *(
        f"<p class='{names}'>b"
        for names in ("h-0 overflow-hidden", "absolute -left-[9999px]", "text-[0px]", "uk-hidden")
    ),
    "<script></script><div class=opacity-0><p>b</p></div>",
    # Formulas, popovers and shadow roots
    sheet(".x{display:none}", "<math class=x><mi>b</mi></math><span class='math x'>\\(b\\)</span>"),
    sheet("math{opacity:0}", "<math><mi>b</mi></math>"),
    "<span class=d-none data-latex=b>b</span><img class='latex hidden' alt=b src=b.png>",
    "<math><mtext style='display:none'>b</mtext></math>",
    "<div popover id=tabs>b</div>",
    "<x-a><template shadowrootmode=open><style>.x{display:none}</style><p class=x>b</p></template></x-a>",
]
SEEN = [
    "<style media=print>.x{display:none}</style><p class=x>b",
    sheet("@media (max-width:600px){@supports (a:b){.y{a:b}} .x{display:none}}"),
    sheet("@media (min-width:600px){.x{display:none}} @supports not (display:grid){.x{display:none}}"),
    sheet("@keyframes k{from{opacity:0}} a{content:'}.x{display:none}'} /* .x{display:none} */"),
    sheet(".y{.x{display:none}} .x{.y{display:none}} .x{&:hover{display:none}}"),
    sheet(".x{display:none} @media (min-width:600px){.x{display:block}}"),
    sheet(".x{display:none} .y{display:block}", "<p class='x y'>b"),
    sheet(".x{display:none} #main p{display:block}", "<div id=main><p class=x>b"),
    sheet(".x{display:none} .x.open{display:block}"),
    sheet(".y p{display:none} .y p.active{display:block}", "<div class=y><p>b"),
    sheet(".x{display:none} .js .x{display:block}"),
    sheet(".x{display:none} input:checked ~ .x{display:block}", "<input type=checkbox><p class=x>b"),
    sheet(
        ".x:not(.active){display:none} .x:not(:target){display:none} [v-cloak]{display:none}", "<p class=x v-cloak>b"
    ),
    sheet(".x{display:none}", "<p class=x style='display:block'>b"),
    sheet(".x::after, .y .x, .x:empty, !!{display:none} body{opacity:0}"),
    sheet(".y :is(.w, .x, .z), [title='a, .x, b']{display:none}"),
    sheet(".x:last-child{display:none}", "<p class=x>b</p><script></script>"),
    sheet(":root{--d:none}.x{--d:block;display:var(--d)}"),
    sheet(":root{--a:var(--b);--b:var(--a)}.x{display:var(--a)}"),
    "<template><style>.x{display:none}</style></template><p class=x>b",
    "<x-a><template shadowrootmode=open><style>.x{display:none}</style></template></x-a><p class=x>b",
    sheet(".x{height:0;overflow:hidden}", "<p class=x style='padding-bottom:56%'>b"),
    sheet("html{font-size:100px}.x{font-size:.16rem}"),
    LINK + sheet(".x{font-size:.16rem}"),
    "<div style='font-size:0'>c<p style='font-size:14px'>b</p></div>",
    LINK + "<div style='font-size:0'>c<p class=x>b</p></div>",
    "<div style='visibility:hidden'>c<p style='visibility:visible'>b</p></div>",
    sheet(".y{visibility:hidden}.x{visibility:visible}", "<div class=y>c<p class=x>b</div>"),
    sheet("div{background:#024}", "<div><p style='color:#fff'>b</div>"),
    sheet(".y{background:#000}.x{color:#fff}", "<div class=y><p class=x>b</div>"),
    sheet(".y{position:relative}.x{color:#fff}", "<div class=y><p class=x>b</div>"),
    LINK + "<p style='color:#fff'>b",
    LINK + sheet("body{background:#fff}", "<div class=hero><p style='color:#fff'>b</div>"),
    "<script></script><div class=opacity-0><p>b</p><button></button></div>",
    "<p class=hide>b",
    *(f"{LINK}<p class='{names}'>b" for names in ("hidden md:block", "opacity-0 hover:opacity-100", "h-0")),
    *(f"{LINK}<p class='{names}'>b" for names in ("text-transparent bg-clip-text", "opacity-0 transition-opacity")),
    "<button popovertarget=x></button><div popover id=x>b</div>",
    *(f"<div {name}>b</div>" for name in ("data-math=katex", "data-latex=true", "data-tex", "data-math=MathJax3")),
    "<div data-math='on-demand'><p>b</p></div>",
]


@pytest.mark.parametrize("full_page", [True, False])
@pytest.mark.parametrize("html", UNSEEN)
def test_unseen_text_goes(html, full_page):
    assert markdown(f"<p>a</p>{html}", full_page=full_page) == "a"


@pytest.mark.parametrize("html", SEEN)
def test_text_that_a_visitor_can_reach_stays(html):
    assert markdown(f"<p>a</p>{html}") == "a\n\nb"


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


@pytest.mark.parametrize(
    ("css", "expected"),
    [
        (".x{display:none}.xy{display:block}", "a"),
        (":root{--long-name:none}.x{display:var(--long-name)}", "a"),
        (".x{display:none}.x.open{display:block}", "a\n\nb"),
        (".x{display:none}#long-name-1{display:block}", "a\n\nb"),
        (".x{display:none}#long-name-2{display:block}", "a"),
    ],
)
def test_rules_are_found_in_a_large_sheet(css, expected):
    filler = "".join(f".f{number}{{top:0}}" for number in range(4000))
    assert markdown("<p>a</p>" + sheet(filler + css, "<p class=x id=long-name-1>b")) == expected


@pytest.mark.parametrize(
    ("hiding", "showing", "expected"),
    [
        ("opacity:0", "opacity:1", "ab"),
        ("visibility:hidden", "visibility:visible", "ab"),
        ("display:none", "display:inline", "a"),
    ],
)
def test_what_a_noscript_style_uncovers_is_faded_in(hiding, showing, expected):
    assert (
        markdown(f"<style>span{{{hiding}}}</style><noscript><style>span{{{showing}}}</style></noscript>a<span>b</span>")
        == expected
    )


@pytest.mark.parametrize("size", ["calc(.14rem * 1)", "max(.14rem, .1rem)"])
def test_a_sum_in_rem_may_be_of_a_root_font_that_a_missing_sheet_enlarges(size):
    assert markdown(f'{LINK}<p>a<p style="font-size:{size}">b') == "a\n\nb"


@pytest.mark.parametrize("selector", [r".\32xl", r".\32 xl", r".\32\78\6c", r".\000032xl"])
def test_a_class_is_known_however_it_is_escaped(selector):
    assert markdown(sheet(f"{selector}{{display:none}}", "<p>a<p class=2xl>b")) == "a"
    assert markdown(sheet(f"p{{display:none}}{selector}{{display:block}}", "<p>a<p class=2xl>b")) == "b"
