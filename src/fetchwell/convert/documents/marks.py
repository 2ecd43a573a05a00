"""Private-use characters that carry formatting through plain text, and become markup only after it is escaped."""

import re

SUP, END_SUP, SUB, END_SUB, BOLD, ITALIC, LINK, END_LINK, SLIDE, BREAK, CELL = map(chr, range(0xEFE0, 0xEFEB))
MARK = re.compile(f"[{SUP}-{CELL}]")

_SCRIPTS = {END_SUP + SUP: "", END_SUB + SUB: "", SUP: "<sup>", END_SUP: "</sup>", SUB: "<sub>", END_SUB: "</sub>"}


def with_scripts(markdown: str) -> str:
    for mark, markup in _SCRIPTS.items():
        markdown = markdown.replace(mark, markup)
    return markdown
