"""Comma-, semicolon-, tab- and pipe-separated values to a table. Values are never reinterpreted."""

import csv
import io
import re
from collections import Counter
from itertools import chain, islice
from typing import Literal

from fetchwell.convert.text import marks
from fetchwell.convert.text.decoding import readable_text
from fetchwell.convert.text.markup import escape, escape_inline, fenced, pipe_table, sheet_parts
from fetchwell.convert.text.titles import choose_title
from fetchwell.core.errors import NoContent
from fetchwell.core.models import Page, Source
from fetchwell.core.notices import Notice
from fetchwell.core.options import Style

_DELIMITERS = "\t;,|"  # on a tie the first wins, since commas also occur in numbers and names
_EXCEL_HINT = re.compile(r'"?sep=([^\n"])"?\n', re.IGNORECASE)
_QUOTED_VALUE = re.compile(r'(?<![^\n\t;,| ])"(?:[^"]|"")*+"')
_MISQUOTED = re.compile(r'(?:^|\t)"(?:[^"\t\n]|"")*+"[^\t\n]', re.MULTILINE)
_COMMENTS = re.compile(r"(?:#.*\n)*+")
_DECIMALS = re.compile(r"[^,\n]+(?:\n++-?[\d.]++,\d++)++\n*")  # one column, with decimal commas
_SAMPLE_CHARS, _SAMPLE_ROWS = 2**16, 100
_NOT_A_TABLE = Notice(
    "not_a_table",
    "The file is shown as it is, not as a table: a quote is never closed, or a value is over 128 KB long.",
)


def convert_csv(source: Source, style: Style) -> Page:
    return table_page(readable_text(source), source)


def table_page(text: str, source: Source) -> Page:
    text = marks.MARK.sub("\ufffd", text)
    if hint := _EXCEL_HINT.match(text):
        text = text[hint.end() :]
    delimiter = hint[1] if hint else max(_DELIMITERS, key=lambda delimiter: _regularity(text, delimiter))
    if delimiter == "," and _DECIMALS.fullmatch(text):
        delimiter = ";"
    comments, body = _without_comments(text, delimiter)
    try:
        rows = _rows(body, delimiter, source.truncated)
    except csv.Error:
        return Page(url=source.url, title=choose_title(url=source.url), markdown=fenced(text), notices=(_NOT_A_TABLE,))
    captions, rows = sheet_parts(rows)
    captions = comments + captions
    if not rows:
        raise NoContent(Notice("blank", "The table is blank: all of its cells are empty."))
    # One call for all the cells is many times quicker than one for each.
    cells = iter(escape_inline(marks.CELL.join(chain.from_iterable(rows))).split(marks.CELL))
    table = pipe_table([list(islice(cells, len(row))) for row in rows])
    title = choose_title(heading="".join(captions[:1]), url=source.url, opening=", ".join(rows[0]))
    return Page(url=source.url, title=title, markdown="\n\n".join([*map(escape, captions), table]))


def looks_like_table(text: str) -> bool:
    """For text that nothing names as CSV: several rows, nearly all with the same number of short values."""
    for delimiter in _DELIMITERS[:3]:
        share, rows = _regularity(text, delimiter)
        spaced = text.count(delimiter + " ", 0, _SAMPLE_CHARS) > rows / 2  # as in prose
        if share > 0.9 and rows > 2 and not spaced and not re.search(r"(?m)^\t|;$", text[:_SAMPLE_CHARS]):
            return True
    return False


def _without_comments(text: str, delimiter: str) -> tuple[list[str], str]:
    """Opening lines that start with `#` are no rows, unless the last of them fits the table as its header."""
    comments = found[0].split("\n")[:-1] if (found := _COMMENTS.match(text)) else []
    body = text[sum(len(line) + 1 for line in comments) :]
    if not comments or not body.strip():
        return [], text
    fits = comments[-1].count(delimiter) == body.lstrip("\n").partition("\n")[0].count(delimiter)
    if fits and not comments[-1].endswith(delimiter):
        body = f"{comments.pop()}\n{body}"
    return list(filter(None, (line.strip("# " + delimiter) for line in comments))), body


def _rows(text: str, delimiter: str, truncated: bool) -> list[list[str]]:
    # Tab-separated files are often written with no quoting, so a quote in one may be plain text.
    literal = delimiter == "\t" and not truncated and _MISQUOTED.search(text)
    quoting: Literal[0, 3] = csv.QUOTE_NONE if literal else csv.QUOTE_MINIMAL
    lines = io.StringIO(f"{text}\n{marks.CELL}")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, quoting=quoting)
    rows = [[cell.strip() for cell in row] for row in reader]
    if rows.pop() != [marks.CELL]:  # an open quote ran on into the mark
        if not truncated:
            raise csv.Error("unclosed quote")
    elif truncated and len(rows) > 1:
        rows.pop()  # a value that was cut would pass for a whole one
    return rows


def _regularity(text: str, delimiter: str) -> tuple[float, int]:
    """The share and the number of sampled rows that have the commonest width above one."""
    sample = _QUOTED_VALUE.sub("x", text[:_SAMPLE_CHARS])
    widths = Counter(line.count(delimiter) + 1 for line in sample.split("\n")[:_SAMPLE_ROWS] if line.strip())
    rows = max((count for width, count in widths.items() if width > 1), default=0)
    return rows / max(widths.total(), 1), rows
