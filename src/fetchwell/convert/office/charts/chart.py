"""What every kind of chart comes down to, and its Markdown."""

from dataclasses import dataclass, field

from fetchwell.convert.text.characters import single_line
from fetchwell.convert.text.markup import escape, escape_inline, pipe_table

Points = dict[int, str]
"""Inline Markdown, by the number of the point. A point with no value is missing."""


@dataclass
class Series:
    name: str
    labels: Points
    """Categories, or the values along the X axis."""
    values: Points
    sizes: Points = field(default_factory=dict)


@dataclass
class Chart:
    title: str
    label_axis: str
    value_axis: str
    series: list[Series]
    is_in_cells: bool = False
    """It plots cells that are read anyway."""

    def markdown(self, description: str = "") -> str:
        title = single_line(self.title)
        blocks = [f"**{escape_inline(title)}**" if title else "", escape(single_line(description))]
        if self.is_in_cells:
            names = ", ".join(filter(None, (single_line(each.name) for each in self.series)))
            blocks.append(escape_inline(f"(Chart of {names or 'values'}, from the cells)"))
        elif series := [each for each in self.series if each.values]:
            is_wide = all(each.labels in (series[0].labels, {}) and not each.sizes for each in series)
            if is_wide and self.value_axis:
                blocks.append(f"Values: {_inline(self.value_axis)}")
            blocks.append(pipe_table(self._side_by_side(series) if is_wide else self._one_after_another(series)))
        return "\n\n".join(filter(None, blocks))

    def _side_by_side(self, series: list[Series]) -> list[list[str]]:
        labels = series[0].labels
        points = sorted(set(labels).union(*(each.values for each in series)))
        rows = (
            [labels.get(at, "" if labels else str(at + 1)), *(each.values.get(at, "") for each in series)]
            for at in points
        )
        header = [_inline(name) for name in (self.label_axis, *(each.name for each in series))]
        return [header, *rows]

    def _one_after_another(self, series: list[Series]) -> list[list[str]]:
        width = 4 if any(each.sizes for each in series) else 3
        rows = [["Series", _inline(self.label_axis) or "X", _inline(self.value_axis) or "Y", "Size"]]
        for each in series:
            name = _inline(each.name[:200])
            rows += (
                [name, each.labels.get(at, ""), value, each.sizes.get(at, "")]
                for at, value in sorted(each.values.items())
            )
        return [row[:width] for row in rows]


def _inline(text: str) -> str:
    return escape_inline(single_line(text))
