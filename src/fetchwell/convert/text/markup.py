"""The pieces of Markdown that several formats write."""

from collections.abc import Sequence
from itertools import compress, islice, pairwise

from fetchwell.convert.text import marks
from fetchwell.convert.text.characters import visible_text
from fetchwell.convert.text.escaping import escape_text
from fetchwell.core.limits import MAX_TEXT_BYTES
from fetchwell.core.patterns import lazy_pattern

CODE_OR_ESCAPE = (
    r"\\.|(?P<fence>```++|~~~++)(?s:.*?)(?:\n[> \t]*+(?P=fence)[`~]*+|\Z)"
    r"|(?P<ticks>`++).*?(?:(?<!`)(?P=ticks)(?!`)|(?=\n)|\Z)"
    r"|\n(?: {4}|\t)\s*+(?![-*+] |\d++[.)] |```|~~~).*+"
)
"""As the last choice in a pattern, it makes a search of Markdown skip what is no markup."""
_BACKTICKS = lazy_pattern("`{3,}")
_PLAIN = lazy_pattern(r"[A-Za-z0-9 .,%()+-]*")
_WIDEST_PADDED = 64
_MOST_CAPTIONS = 20


def escape(text: str) -> str:
    return escape_text(visible_text(text))


def escape_inline(text: str) -> str:
    """For a cell or a heading, where text never starts a line: `-` and `1.` need no backslash there."""
    if _PLAIN.fullmatch(text):
        return text
    return escape("x " + text.replace("\n", marks.BREAK))[2:].replace(marks.BREAK, "<br>")


def with_anchors(unit: str, texts: list[str], numbers: Sequence[int] | None = None) -> tuple[str, dict[str, int]]:
    """Join pages or slides, each under a line that names it, and give the offsets of those lines.

    Without `numbers`, they are all that the file has, and a lone one gets no line.
    """
    parts, anchors, offset = [], {}, 0
    for number, text in zip(numbers or range(1, len(texts) + 1), texts, strict=True):
        parts.append(f"--- {unit} {number} ---\n\n{text}".rstrip() if numbers or len(texts) > 1 else text)
        anchors[f"{unit.lower()}={number}"] = offset
        offset += len(parts[-1]) + 2
    return "\n\n".join(parts), anchors


def within_limit(markdown: str) -> tuple[str, bool]:
    """As much as a page may hold, and whether that is less than all."""
    if len(markdown) <= MAX_TEXT_BYTES:
        return markdown, False
    return markdown[: max(markdown.rfind("\n", 0, MAX_TEXT_BYTES), MAX_TEXT_BYTES // 2)], True


def fenced(text: str, language: str = "") -> str:
    text = visible_text(text).strip("\n").rstrip()
    fence = "`" * (max(map(len, _BACKTICKS.findall(text)), default=2) + 1)
    return f"{fence}{language}\n{text}\n{fence}" if text else ""


def pipe_table(rows: Sequence[Sequence[str]]) -> str:
    """The first row is the header. Cells are inline Markdown."""
    width = max(map(len, rows))
    # Markdown lets body rows end early. Padding them all to one very long row would take quadratic space.
    padded = width if width <= _WIDEST_PADDED else 0
    lines = [_row(rows[0], width), _row(["---"] * width, width), *(_row(row, padded) for row in rows[1:])]
    return "\n".join(lines)


def _row(cells: Sequence[str], width: int) -> str:
    return f"| {' | '.join(cells)} |" + "  |" * (width - len(cells))


def sheet_parts(rows: list[list[str]]) -> tuple[list[str], list[list[str]]]:
    """Split a sheet into the captions above its header and its table, without the rows and columns that are empty."""
    spaced = list(islice((not any(above) for above, row in pairwise([[], *rows]) if any(row)), _MOST_CAPTIONS))
    rows = [row for row in rows if any(row)]
    used = {column for row in rows for column in compress(range(len(row)), row)}
    if len(used) < max(map(len, rows), default=0):
        keep = [column in used for column in range(max(used) + 1)]
        rows = [list(compress(row, keep)) for row in rows]
    header = next((index for index, row in enumerate(rows[:_MOST_CAPTIONS]) if len(row) - row.count("") > 1), 0)
    if header and len(used) == 2:  # the header may name only one of the two columns
        unnamed = header - 1 if rows[header][1].lstrip("-")[:1].isdigit() else header
        header = next((index for index in range(header - 1, -1, -1) if not rows[index][0]), unnamed)
    header = _after_facts(rows[:_MOST_CAPTIONS], spaced) or header
    return [_caption(*filter(None, row)) for row in rows[:header]], rows[header:]


def _after_facts(rows: list[list[str]], spaced: list[bool]) -> int:
    """Where the header is, if lines such as "Account, 1234" stand above it, set off by colons or an empty row."""
    counts = [len(row) - row.count("") for row in rows]
    header = next((index for index, count in enumerate(counts) if count > 2), 0)
    facts = [row for row, count in zip(rows[:header], counts, strict=False) if count == 2]
    if not facts or not all(row[0] and row[1] for row in facts):
        return 0
    is_worded = not any(cell.lstrip("-")[:1].isdigit() for cell in rows[header])
    return header if all(row[0].endswith(":") for row in facts) or (spaced[header] and is_worded) else 0


def _caption(label: str, value: str = "") -> str:
    return f"{label.removesuffix(':')}: {value}" if value else label
