"""What the passes over one table hand to each other."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass

from fetchwell.convert.pdf.drawings import Rule
from fetchwell.convert.pdf.model import Phrase, Word


@dataclass(slots=True)
class Cell:
    """Printed lines, with the first and last of the columns and rows that they cover."""

    lines: list[Phrase]
    first: int
    last: int
    top: int = 0
    bottom: int = 0


Line = dict[int, Cell]
"""The parts of one printed line, by their first column."""


@dataclass(slots=True)
class Columns:
    lefts: list[float]
    rights: list[float]
    walls: list[float | None]
    """The vertical rule between each column and the next, where one is drawn."""

    def __len__(self) -> int:
        return len(self.lefts)

    @property
    def is_walled(self) -> bool:
        return 2 * self.walls.count(None) < len(self.walls)

    def centre(self, first: int, last: int) -> float:
        return (self.lefts[first] + self.rights[last]) / 2

    def under(self, left: float, right: float) -> tuple[int, int]:
        """The first and last column that this stretch reaches into. In a gap, the last comes before the first."""
        return bisect_right(self.rights, left), bisect_left(self.lefts, right) - 1

    def nearest(self, word: Word) -> int:
        centre = (word.left + word.right) / 2
        column = min(bisect_right(self.rights, centre), len(self) - 1)
        return column - (column > 0 and centre - self.rights[column - 1] < self.lefts[column] - centre)

    def ruled_by(self, rules: list[Rule]) -> set[int]:
        """The columns whose middles these horizontal rules pass."""
        found = set()
        for _, left, right in rules:
            first, last = self.under(left, right)
            found |= {column for column in range(first, last + 1) if left < self.centre(column, column) < right}
        return found

    def between_walls(self, cell: Cell, uprights: list[float]) -> tuple[int, int]:
        """The columns around a cell, as far as the next of the vertical rules that pass it."""
        line = cell.lines[0]
        index = bisect_left(uprights, line.centre)
        first, last = cell.first, cell.last
        while first > 0 and not (index and uprights[index - 1] > self.centre(first - 1, first - 1)):
            first -= 1
        while last < len(self) - 1 and not (uprights[index:] and uprights[index] < self.centre(last + 1, last + 1)):
            last += 1
        return first, last
