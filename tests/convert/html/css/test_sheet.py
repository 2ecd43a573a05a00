"""Seeded sheets: whatever stands around a rule, it is found, and no sheet is an error."""

import random
from html import escape

import pytest

from fetchwell.convert.html.css.sheet import Sheet
from tests.convert.html.pages import markdown

WHOLE = [
    *("a{top:0}", "a{}", "@import 'a;b';", "/* } .y{display:none} */", "a{content:'{'}", 'a[b="}"]{top:0}', "\n"),
    *(
        "@media print{.y{display:none}}",
        "@font-face{src:url(a{@;.woff)}",
        "a{b{c{top:0}}top:0}",
        ".z{.y{display:none}}",
    ),
    *("@keyframes k{from{opacity:0}to{opacity:1}}", "@layer a,b;", ".é\\{{top:0}", "@media screen{}", "a{b{}c{}}"),
]
HOLDERS = ["{}", "@media screen{{{}}}", "@layer l{{@supports (top:0){{{}}}}}"]
PIECES = [
    *"{{}};;:,()[]'\"\\&@#.* \n",
    *(
        "/*",
        "*/",
        "url(",
        "var(--a",
        "--a:",
        ".x",
        "p",
        "display:none",
        "color:",
        "hsl(",
        "rgb(",
        "0",
        "1e99",
        "-9999px",
    ),
    *(
        "@media ",
        "@scope ",
        "not ",
        "(width<",
        "calc(",
        "clip-path:inset(",
        "polygon(",
        "transform:scale(",
        "font:",
        "%",
    ),
    *("\\d800 ", ":not(", ":has(", "!important", "é", "matrix(", "background:", "margin:", "inset:", "/"),
]


@pytest.mark.parametrize("seed", range(4))
def test_a_rule_is_found_among_any_others(seed):
    chance = random.Random(seed)

    def among_others(rule):
        return "".join((*chance.choices(WHOLE, k=3), rule, *chance.choices(WHOLE, k=chance.randrange(3))))

    for _ in range(50):
        css = among_others(chance.choice(HOLDERS).format(among_others(".x{display:none}")))
        assert markdown(f"<style>{css}</style><p class=y>a<p class=x>b") == "a", css


@pytest.mark.parametrize("seed", range(4))
def test_broken_css_loses_no_other_text(seed):
    chance = random.Random(seed)
    for _ in range(100):
        css, block = ("".join(chance.choices(PIECES, k=chance.randrange(24))) for _ in range(2))
        html = f'<style>{css}</style><style>.x{{{block}}}</style>a<p class=x style="{escape(block)}">b'
        assert markdown(html).startswith("a"), html


@pytest.mark.parametrize("padding", [0, 5000])
def test_names_that_open_and_end_alike_are_told_apart_in_a_sheet_of_any_length(padding):
    names = ["ab", "abc", "seven-7", "seven-77", "theme-panel-a-body", "theme-panel-b-body", "theme-panel-a-bod"]
    sheet = Sheet(
        [".other{top:0}" * padding, *(f".{name}{{order:{name}}}" for name in names), ".theme-pa"], frozenset()
    )
    for name in names:
        assert [block for _, block in sheet.blocks_naming(f".{name}")] == [f";order:{name}"]


FOR_OTHER_PAGES = ".other{top:0}" * 3000


@pytest.mark.parametrize("seed", range(4))
def test_rules_for_other_pages_change_nothing(seed):
    chance = random.Random(seed)
    selectors = [
        *(".x", ".no", "p", "#i", ".no .x", ".x.no", ".x:not(.no)", ":is(.no,.x)", ":not(.no,.y)", ".no:is(a,b)", ".é"),
        *(".\\78", ".a\\:b", ".w-1\\.5", '[title=".no"]', ".a-long-name-of-a-class", ".a-long-name-of-no-class", "&"),
    ]
    for _ in range(40):
        rules = [
            chance.choice((*HOLDERS, "p{{.no{{top:0}}{}}}", ".x{{{};.no{{top:0}}display:none}}")).format(
                f"{','.join(chance.sample(selectors, chance.randint(1, 2)))}{{display:{display}}}"
            )
            for display in chance.choices(("none", "block"), k=3)
        ]
        body = '<div class=y>a</div><p id=i title=.no class="x é a:b w-1.5 a-long-name-of-a-class">b'
        short, long = (markdown(f"<style>{gap.join(rules)}</style>{body}") for gap in ("", FOR_OTHER_PAGES[:9100]))
        assert short == long, rules


def test_a_rule_for_a_state_that_a_script_sets_is_found_in_a_long_sheet():
    css = f".panel{{display:none}}{FOR_OTHER_PAGES}.panel.unfolded{{display:block}}"
    assert markdown(f"<style>{css}</style><p>a<p class=panel>b") == "a\n\nb"


@pytest.mark.parametrize(
    "css",
    [
        ".y{--far:0}.x{--far:-999em;position:absolute;left:var(--far)}",
        ":root{--far:-9999px}.x{margin-left:var(--far)}",
        ".y{--a:0}:root{--a:-9999px}.x{margin-left:calc(var(--a) * var(--b,1))}",
        ":root{--a:0;--b:var(--a);--c:.5}.x{opacity:calc(var(--b) * var(--c))}",
        ":root{--a:0;--b:1px}.x{position:absolute;clip:rect(var(--a),var(--b),var(--b),var(--a))}",
        ":root{--a:none}.x{display:var(--unset,var(--a))}",
    ],
)
def test_a_variable_hides_text_where_its_value_would(css):
    assert markdown(f"<style>{css}</style><p class=y>a<p class=x>b") == "a"
