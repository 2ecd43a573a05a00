"""Rows in aligned columns."""

from collections.abc import Sequence

from fetchwell.cli.console import as_line


def as_table(heads: Sequence[str], rows: Sequence[Sequence[object]]) -> bytes:
    cells = [[head.upper() for head in heads], *(["-" if cell is None else str(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return as_line("\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells))
