"""The order in which a slide is read. Its shapes are stored from the back to the front, which is seldom the same."""

from collections.abc import Sequence
from typing import NamedTuple

from fetchwell.convert.office.appearance import Bounds
from fetchwell.convert.office.xml import Element

_OVERLAP = 0.15
"""The share of each side of a box that may lie on its neighbour: boxes are drawn larger than their text."""
_MOST_CUT = 200


class _Shape(NamedTuple):
    stored: int
    box: Bounds


def put_in_order(parent: Element, shapes: Sequence[tuple[Element, Bounds | None]]) -> None:
    """Move `shapes` to the end of `parent` in reading order. Those with no known place come last."""
    placed = [_Shape(index, _core(box)) for index, (_, box) in enumerate(shapes) if box]
    ordered = _ordered(placed) if len(placed) <= _MOST_CUT else _from_the_top(placed)
    parent.extend([*(shapes[shape.stored][0] for shape in ordered), *(shape for shape, box in shapes if not box)])


def around(boxes: Sequence[Bounds]) -> Bounds | None:
    if not boxes:
        return None
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Bounds(min(lefts), min(tops), max(rights), max(bottoms))


def _core(box: Bounds) -> Bounds:
    across, down = (box.right - box.left) * _OVERLAP, (box.bottom - box.top) * _OVERLAP
    return Bounds(box.left + across, box.top + down, box.right - across, box.bottom - down)


def _ordered(shapes: list[_Shape]) -> list[_Shape]:
    """Cut into bands from the top down, and each band into columns from the left, until no cut is left."""
    parts = _cut(shapes, down=True)
    parts = _with_columns(parts) if len(parts) > 1 else _cut(shapes, down=False)
    return [shape for part in parts for shape in _ordered(part)] if len(parts) > 1 else _from_the_top(shapes)


def _from_the_top(shapes: list[_Shape]) -> list[_Shape]:
    return sorted(shapes, key=lambda shape: (shape.box.top, shape.box.left, shape.stored))


def _cut(shapes: list[_Shape], *, down: bool) -> list[list[_Shape]]:
    parts: list[list[_Shape]] = []
    reach = float("-inf")
    for shape in sorted(shapes, key=lambda shape: shape.box.top if down else shape.box.left):
        start, end = (shape.box.top, shape.box.bottom) if down else (shape.box.left, shape.box.right)
        if start > reach or not parts:
            parts.append([])
        parts[-1].append(shape)
        reach = max(reach, end)
    return parts


def _with_columns(bands: list[list[_Shape]]) -> list[list[_Shape]]:
    """Neighbouring bands with the same gaps are either the rows of a table or columns that run through them."""
    runs = [[bands[0]]]
    for band in bands[1:]:
        counts = {len(_cut(shapes, down=False)) for shapes in (runs[-1][0], band, runs[-1][-1] + band)}
        if len(counts) == 1 and counts != {1}:
            runs[-1].append(band)
        else:
            runs.append([band])
    parts = []
    for run in runs:
        columns = _cut([shape for band in run for shape in band], down=False)
        parts += columns if len(run) > 1 and _are_columns(columns, run) else run
    return parts


def _are_columns(columns: list[list[_Shape]], bands: list[list[_Shape]]) -> bool:
    """Columns are about equally wide, and have headings over taller text or were written one after the other."""
    widths = [max(shape.box.right - shape.box.left for shape in column) for column in columns]
    heights = [max(shape.box.bottom - shape.box.top for shape in band) for band in bands]
    written = [shape.stored for column in columns for shape in _from_the_top(column)]
    is_headed = max(heights[1:]) > 1.5 * heights[0]
    return len(columns) > 1 and min(widths) > 0.75 * max(widths) and (is_headed or written == sorted(written))
