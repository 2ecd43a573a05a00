"""The Symbol and Wingdings fonts draw signs in the places of letters: the µ of 5 µg is stored as an m."""

from fetchwell.core.patterns import lazy_pattern

RUBY_FIELD = lazy_pattern(r"\\o(?:\\a\w)?\(\\s\\(?:up|do) ?\d+\((?P<reading>[^()]*+)\)[,;](?P<base>[^()]*+)\)")
"""Word 97 sets a reading above a word with an equation field, and later versions still read those."""

_SYMBOL = {
    0x20: " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼",
    0xA0: "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑",
    0xF1: "⟩∫",
}
_WINGDINGS = {0x6F: "☐", 0x78: "☒", 0xA8: "☐", 0xDF: "←→↑↓", 0xFB: "✗✓☒☑"}
_WINGDINGS_2 = {0x2A: "☐", 0x4F: "✗✓☒☑☒☒", 0xA3: "☐"}
_PRIVATE_USE = 0xF000  # Windows also files these fonts' codes here


def _table(runs: dict[int, str]) -> dict[int, str]:
    signs = {code: sign for start, run in runs.items() for code, sign in enumerate(run, start)}
    return signs | {_PRIVATE_USE + code: sign for code, sign in signs.items()}


_TABLES = {"symbol": _table(_SYMBOL), "wingdings": _table(_WINGDINGS), "wingdings 2": _table(_WINGDINGS_2)}


def check_box(is_ticked: bool) -> str:
    return "☒" if is_ticked else "☐"


def is_symbolic(font: str) -> bool:
    return _family(font) in _TABLES


def as_shown(text: str, font: str) -> str:
    return text.translate(_TABLES.get(_family(font), {}))


def _family(font: str) -> str:
    return font.lower().removesuffix("-regular").removesuffix("mt")
