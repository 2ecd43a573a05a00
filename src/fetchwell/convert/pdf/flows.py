"""Reading order: phrases to columns of text.

The order of drawing tells where a column ends, which geometry alone cannot tell from the gutter of a table.
Within a column only geometry counts, since forms, slides and tables are drawn in any order.
"""

from fetchwell.convert.pdf.drawings import Drawings
from fetchwell.convert.pdf.model import Phrase

_LOOK_AROUND = 1000  # phrases; keeps a page of scattered labels linear


def read_flows(phrases: list[Phrase], drawings: Drawings) -> list[list[Phrase]]:
    flows, start = [], 0
    for index in range(1, len(phrases)):
        before, after = phrases[index - 1], phrases[index]
        if after.y < before.y - 0.9 * before.size and _starts_column(phrases, start, index, drawings):
            flows.append(phrases[start:index])
            start = index
    flows.append(phrases[start:])
    _move_late_headings(flows)
    return [flow for flow in flows if flow]


def _move_late_headings(flows: list[list[Phrase]]) -> None:
    """What is drawn last, above everything else, opens the page and is no part of the last column."""
    if len(flows) > 1:
        top = min(flows[-1][0].y, *(phrase.y for flow in flows[:-1] for phrase in flow))
        flows[0] += [phrase for phrase in flows[-1] if phrase.y < top - 2 * phrase.size]
        flows[-1] = [phrase for phrase in flows[-1] if phrase.y >= top - 2 * phrase.size]


def _starts_column(phrases: list[Phrase], start: int, index: int, drawings: Drawings) -> bool:
    """The drawing has jumped up at `index`: to a new column of text, or only to the next cell of a table?"""
    last, first = phrases[index - 1], phrases[index]
    if first.left < last.right and last.left < first.right:
        return False
    behind = _while_within(phrases[max(start, index - _LOOK_AROUND) : index][::-1], first.y, last.y)
    ahead = _while_within(phrases[index : index + _LOOK_AROUND], first.y, last.y)
    left, right = (behind, ahead) if last.left < first.left else (ahead, behind)
    # A stray line may cross the gutter: an overfull table, a centred page number, a wide block below a short column.
    gutter = sorted(phrase.left for phrase in right)[len(right) // 10]
    if sum(phrase.right > gutter + phrase.size for phrase in left) > len(left) / 5:
        return False
    left_lines, right_lines = ({round(phrase.y) for phrase in side} for side in (left, right))
    lines = max(len(left_lines), len(right_lines))
    if lines < 15 and _share_a_box(left, right, gutter, drawings):
        return False
    if _is_prose(left) and _is_prose(right):
        return True
    level = len(left_lines & right_lines) >= 0.8 * min(len(left_lines), len(right_lines))
    return lines >= 6 and (not level or (lines >= 15 and _is_prose(right)))


def _while_within(phrases: list[Phrase], top: float, bottom: float) -> list[Phrase]:
    outside = (i for i, phrase in enumerate(phrases) if not top - phrase.size <= phrase.y <= bottom + phrase.size)
    return phrases[: max(next(outside, len(phrases)), 1)]


def _is_prose(phrases: list[Phrase]) -> bool:
    return 2 * sum(phrase.is_prose for phrase in phrases) >= len(phrases) > 1


def _share_a_box(left: list[Phrase], right: list[Phrase], gutter: float, drawings: Drawings) -> bool:
    """Cells of one row have a rule just above and below them that runs across the gutter."""
    heights, size = [phrase.y for phrase in left + right], left[0].size
    top, bottom = min(heights), max(heights)
    return all(
        drawings.rules_between(low, high, gutter - 0.3 * size, gutter - 0.3 * size)
        for low, high in ((top - 2.5 * size, top), (bottom, bottom + 2 * size))
    )
