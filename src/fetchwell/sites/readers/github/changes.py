"""The lines of a diff, from a table, from data or from a patch."""

import re

from turbohtml import Element

from fetchwell.sites.embedded import Data
from fetchwell.sites.shapes import Change

_CELLS = "td.blob-code:not(.blob-code-empty),td.blob-code-inner,td.diff-text-cell,td.diff-hunk-cell"
_SIGNS = {"ADDITION": "+", "DELETION": "-", "HUNK": ""}
_FILE_HEADER = re.compile(r'diff --git .{1,2000} "?b/(.+?)"?')


def table_lines(table: Element) -> list[str]:
    """A side-by-side table has each unchanged line twice, and an old line in the row of a new one."""
    lines: list[str] = []
    added: list[str] = []
    for row in table.select("tr:not(.inline-comments,.inline-comments *,td.blob-code *)"):
        for text in dict.fromkeys(map(_signed, row.select(_CELLS))):
            if text.startswith("+"):
                added.append(text)
                continue
            if not text.startswith("-"):
                lines += added
                added = []
            lines += [text] * bool(text)
    return lines + added


def _signed(cell: Element) -> str:
    if cell.matches(".blob-code-hunk,.diff-hunk-cell"):
        return cell.text.strip()
    code = cell.select_one(".blob-code-inner,.diff-text-inner") or cell
    text = code.text.strip("\r\n")
    is_added = cell.matches(".blob-code-addition,.blob-code-marker-addition,:has(.diff-text.addition)")
    sign = (
        "+"
        if is_added
        else "-"
        if cell.matches(".blob-code-deletion,.blob-code-marker-deletion,:has(.diff-text.deletion)")
        else " "
    )
    # Only in the oldest layout is the sign a part of the text.
    has_sign = text.startswith(sign) and not code.matches(
        "[class*=blob-code-marker],[data-code-marker],.diff-text-inner"
    )
    return text if has_sign else sign + text


def data_change(entry: Data) -> Change:
    lines = []
    for row in entry["diffLines"].each:
        sign, text = _SIGNS.get(row["type"].text, " "), row["text"].text
        lines.append(text if text.startswith(sign) else sign + text)
    return Change(entry["path"].text, lines)


def patch_changes(patch: list[str]) -> list[Change]:
    files: list[tuple[str, list[str]]] = []
    for text in patch:
        if header := _FILE_HEADER.fullmatch(text[:4100]):
            files.append((header[1], []))
        elif files and (files[-1][1] or text.startswith("@@")):
            files[-1][1].append(text)
    return [Change(path, lines) for path, lines in files]
