"""Private-use characters that carry formatting through plain text, and become markup only after it is escaped."""

from typing import Literal

from fetchwell.core.patterns import lazy_pattern

SUP, END_SUP, SUB, END_SUB, BOLD, ITALIC, LINK, END_LINK, STRUCK, SLIDE, BREAK, CELL = map(chr, range(0xEFE0, 0xEFEC))
INSET = "\uefec"
MARK = lazy_pattern(f"[{SUP}-{INSET}]")

Script = Literal["raised", "lowered", "hidden", ""]
"""The settings of text that change its meaning."""

SCRIPT_NAMES: dict[str, Script] = {"superscript": "raised", "subscript": "lowered"}

_SCRIPTS = {
    END_SUP + SUP: "",
    END_SUB + SUB: "",
    f"{SUP} {END_SUP}": " ",
    f"{SUB} {END_SUB}": " ",
    SUP: "<sup>",
    END_SUP: "</sup>",
    SUB: "<sub>",
    END_SUB: "</sub>",
}


def slide_mark(number: int, *, is_hidden: bool) -> str:
    return f"{SLIDE}{number}{SLIDE}{'(Hidden slide)' if is_hidden else ''}"


def with_scripts(markdown: str) -> str:
    for mark, markup in _SCRIPTS.items():
        markdown = markdown.replace(mark, markup)
    return markdown


def in_script(text: str, script: Script) -> str:
    """Text as a reader sees it in that setting."""
    if script == "hidden":
        return ""
    start, end = (SUP, END_SUP) if script == "raised" else (SUB, END_SUB)
    return start + text + end if script else text
