"""What a page draws besides text: the rules of tables, the curves of charts, and the pictures of scans."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field

from fetchwell.convert.pdf.model import Box

THIN = 3.0
_MOST_TRIED = 200  # keeps each look-up short on a map or a plot

Rule = tuple[float, float, float]
"""Where it lies, and its two ends."""


@dataclass(slots=True)
class Drawings:
    shapes: list[Box] = field(default_factory=list)
    pictures: list[Box] = field(default_factory=list)
    curves: list[Box] = field(default_factory=list)
    """The shapes that are bent or slanted."""
    fills: list[Box] = field(default_factory=list)
    """The shapes that are coloured boxes: shaded cells, or the bars of a chart."""
    level: list[Rule] = field(default_factory=list)
    """Horizontal rules as (y, left, right), sorted."""
    upright: list[Rule] = field(default_factory=list)
    """Vertical rules as (x, top, bottom), sorted."""
    dots: list[Rule] = field(default_factory=list)
    """Small round or square shapes as (y, left, right), sorted. Browsers draw their bullets."""
    squares: list[Box] = field(default_factory=list)
    """Small hollow boxes, which may be there to be ticked."""
    marks: list[Box] = field(default_factory=list)
    """Small slanted strokes, which may be ticks or crosses."""
    _uprights: dict[float, list[float]] = field(default_factory=dict)

    def rules_between(self, top: float, bottom: float, left: float, right: float) -> list[float]:
        """The heights, between `top` and `bottom`, of the rules that reach into `left` to `right`."""
        return [y for y, start, end in rules_within(self.level, top, bottom) if start < right and end > left]

    def rules_through(self, y: float, size: float) -> list[tuple[float, float]]:
        """The left and right of each rule at the height of a minus sign, in text of this baseline and size."""
        return [(left, right) for _, left, right in rules_within(self.level, y - 0.42 * size, y - 0.15 * size)]

    def divides(self, left: float, right: float, y: float) -> bool:
        places = self.uprights_at(y)
        return bisect_left(places, left) < bisect_right(places, right)

    def uprights_at(self, y: float) -> list[float]:
        """The places, from left to right, of the vertical rules that pass this height."""
        if y not in self._uprights:
            sample = self.upright[:: 1 + len(self.upright) // (10 * _MOST_TRIED)]
            self._uprights[y] = [x for x, top, bottom in sample if top <= y <= bottom]
        return self._uprights[y]

    def count_uprights(self, y: float) -> int:
        return len({round(x / THIN) for x in self.uprights_at(y)})

    def bullet_before(self, x: float, y: float, size: float) -> tuple[float, float] | None:
        """The left and right of a dot drawn in front of the text that starts at this point."""
        for _, left, right in rules_within(self.dots, y - 0.6 * size, y - 0.1 * size):
            if x - 1.5 * size < right < x and 0.2 * size < right - left < 0.65 * size:
                return left, right
        return None

    def may_lie_under(self, x: float, y: float) -> bool:
        boxes = self.shapes[: _MOST_TRIED + 1] + self.pictures[: _MOST_TRIED + 1]
        return len(boxes) > _MOST_TRIED or any(b.left <= x <= b.right and b.top <= y <= b.bottom for b in boxes)


def rules_within(rules: list[Rule], low: float, high: float) -> list[Rule]:
    start = bisect_left(rules, (low,))
    return rules[start : min(bisect_right(rules, (high,)), start + _MOST_TRIED)]
