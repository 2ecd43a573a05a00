"""Where a table without a grid may be: runs of rows that are divided into phrases."""

from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from fetchwell.convert.pdf.drawings import Drawings, Rule, rules_within
from fetchwell.convert.pdf.model import Row
from fetchwell.convert.pdf.paragraphs import SECTION_NUMBER, is_caption, is_marker, list_marker
from fetchwell.convert.pdf.tables.contents import holds_data, is_figure, is_typed_rule

_MOST_EDGE_ROWS = 8


def table_spans(rows: list[Row], drawings: Drawings) -> Iterator[tuple[int, int]]:
    """The start and end of each run of rows that may be a table."""
    divided = [
        _is_divided(row) and not _towers(row, below) for row, below in zip(rows, rows[1:] + rows[-2:], strict=False)
    ]
    index = floor = 0
    while index < len(rows):
        if not divided[index]:
            index += 1
            continue
        end = _run_end(rows, divided, index, drawings)
        if sum(divided[index:end]) > 1:
            start = index
            while start > floor and _hangs_on(rows[start - 1], rows[start], rows[index], drawings):
                start -= 1
            parts = list(_split_at_breaks(rows, start, end, drawings))
            for first, stop in parts:
                is_lead_in = not divided[first] and rows[first].words[-1].text.endswith(":")
                first, floor = _fitted_to_rules(rows, range(max(first + is_lead_in, floor), stop), floor, drawings)
                yield first, floor
                if floor < stop:  # what follows its closing rule is looked at afresh
                    end = floor
                    break
        index = max(end, floor, index + 1)


def _is_divided(row: Row) -> bool:
    if len(row.phrases) == 1 or is_caption(row) or _is_heading(row):
        return False
    is_item = list_marker(row, alone=True) or (is_marker(row.phrases[0]) and row.phrases[1].is_prose)
    return len(row.phrases) > 2 or not is_item or holds_data(row.phrases)


def _is_heading(row: Row) -> bool:
    """It is declared so, or is a section's number and a bold title."""
    is_numbered = len(row.phrases) == 2 and "." in row.words[0].text and SECTION_NUMBER.fullmatch(row.phrases[0].text)
    is_title = is_numbered and row.words[-1].face.bold and not is_figure(row.phrases[1])
    return bool(is_title or (row.words[-1].declared and row.words[len(row.words) > 1].declared))


def _towers(row: Row, neighbour: Row) -> bool:
    """A section's number and title, in larger type than the row beside it."""
    is_numbered = len(row.phrases) == 2 and SECTION_NUMBER.fullmatch(row.phrases[0].text)
    return bool(is_numbered) and row.size > 1.08 * neighbour.size and not is_figure(row.phrases[1])


def _run_end(rows: list[Row], divided: list[bool], start: int, drawings: Drawings) -> int:
    last, left, right = start, rows[start].left, rows[start].right
    end = start + 1
    for index in range(start + 1, len(rows)):
        row, above = rows[index], rows[index - 1]
        size = max(row.size, above.size)
        if row.y - above.y > 4 * size or index - end > 2 or is_caption(row) or _is_heading(row) or _towers(row, above):
            break
        if is_typed_rule(row):
            end += end == index
        elif divided[index]:
            if (row.right < left or row.left > right) and row.y - above.y > size:
                break
            last, left, right, end = index, min(left, row.left), max(right, row.right), index + 1
        elif end == index and (_in_grid(row, above, drawings) or _hangs_on(row, above, rows[last], drawings)):
            end = index + 1
        elif row.size > 1.15 * rows[last].size:
            break
        elif _crosses_cells(row, rows[last]) and (row.phrases[-1].is_prose or row.left < left - size):
            if not _between_rules(row, drawings) or row.right - row.left > 0.8 * (right - left):
                break
        elif row.y - above.y > 1.35 * size and _is_remark(row, left, drawings):
            break
    return end


def _is_remark(row: Row, left: float, drawings: Drawings) -> bool:
    """A short sentence between two tables, unlike the label of a group of rows within one."""
    is_sentence = row.words[-1].text.endswith((".", ":")) and len(row.words) > 1
    return is_sentence and row.left < left + row.size and not drawings.count_uprights(row.middle)


def _crosses_cells(row: Row, model: Row) -> bool:
    return sum(phrase.left < row.right and phrase.right > row.left for phrase in model.phrases) > 1


def _between_rules(row: Row, drawings: Drawings) -> bool:
    return bool(drawings.rules_between(row.y - 2 * row.size, row.y + 1.2 * row.size, row.left, row.right))


def _hangs_on(row: Row, neighbour: Row, model: Row, drawings: Drawings) -> bool:
    """Is this lone phrase a further line of a cell, in a row at the table's edge?"""
    top, bottom = sorted((row.y, neighbour.y))
    if is_typed_rule(row):
        return True
    if (
        bottom - top > 1.7 * row.size
        or is_caption(row)
        or _is_heading(row)
        or _crosses_cells(row, model)
        or row.size > 1.1 * model.size
    ):
        return False
    is_outside = row.left < model.left - row.size and (bottom - top > 0.9 * row.size or row.phrases[0].is_prose)
    if is_outside or drawings.rules_between(top, bottom - row.size / 2, row.left, row.right):
        return False
    if row.left > model.phrases[0].right or bottom - top < 0.9 * row.size or _in_grid(row, neighbour, drawings):
        return True
    return row.y > neighbour.y and bool(drawings.rules_between(row.y, row.y + 1.2 * row.size, row.left, row.right))


def _in_grid(row: Row, neighbour: Row, drawings: Drawings) -> bool:
    """Vertical rules pass both rows: the two sides of a table and at least one between, which a mere frame lacks."""
    return all(drawings.count_uprights(line.middle) > 2 for line in (row, neighbour))


def _split_at_breaks(rows: list[Row], start: int, end: int, drawings: Drawings) -> Iterator[tuple[int, int]]:
    """One table ends and the next begins at a closing and an opening rule, or at an unusual gap."""
    usual = median(below.y - above.y for above, below in pairwise(rows[start:end]))
    for index in range(start + 1, end):
        above, below = rows[index - 1], rows[index]
        rules = drawings.rules_between(above.y, below.y - below.size / 2, below.left, below.right)
        two_rules = len(rules) > 1 and rules[-1] - rules[0] > 0.6 * below.size
        if (
            two_rules
            or _leaves_grid(above, rows[index : min(index + 3, end)], drawings)
            or (
                not rules
                and _starts_afresh(rows[start : min(start + 3, index)], above, rows[index : min(index + 3, end)], usual)
            )
        ):
            yield start, index
            start = index
    yield start, end


def _starts_afresh(header: list[Row], above: Row, following: list[Row], usual: float) -> bool:
    """After a gap comes the same header again, or after a wide one anything but more rows of the same figures."""
    gap = following[0].y - above.y
    if gap < 1.7 * usual:
        return False
    labels = {row.phrases[0].text for row in header if row.phrases[1:] and not is_figure(row.phrases[0])}
    divided = next((row for row in following if row.phrases[1:]), following[0])
    if divided.phrases[0].text in labels and above is not header[-1] and not holds_data(following[0].phrases):
        return True
    is_more = holds_data(above.phrases) and holds_data(divided.phrases) and len(above.phrases) > 2
    is_more = is_more and abs(len(divided.phrases) - len(above.phrases)) <= len(above.phrases) // 3
    return gap > max(2 * usual, 2.8 * following[0].size) and not is_more


def _leaves_grid(above: Row, following: list[Row], drawings: Drawings) -> bool:
    """Or enters one. Without a wide gap, a single row that lacks vertical rules may only span the columns."""
    before, *after = (drawings.count_uprights(row.middle) for row in (above, *following))
    if following[0].y - above.y > 2.5 * following[0].size:
        return min(before, after[0]) == 0 and max(before, after[0]) > 2
    is_unlike = len(following[0].phrases) != len(above.phrases) and following[0].y - above.y > 1.5 * above.size
    is_own = any(drawings.divides(a.right, b.left, above.middle) for a, b in pairwise(above.phrases))
    return before > 2 and not any(after) and is_unlike and is_own


def _fitted_to_rules(rows: list[Row], run: range, floor: int, drawings: Drawings) -> tuple[int, int]:
    """Rules of one length open and close a table. Its title and notes lie outside them, and all else within."""
    start, end = run.start, max(run.stop, run.start)
    if len(run) < 2:
        return start, end
    above, below = rows[max(start - _MOST_EDGE_ROWS, floor) : start], rows[end : end + _MOST_EDGE_ROWS]
    highest, lowest = (above or [rows[start]])[0], (below or [rows[end - 1]])[-1]
    rules = _full_rules(rows[start:end], highest.y - 2 * highest.size, lowest.y + 2 * lowest.size, drawings)
    if len(rules) < 2:
        return start, end
    return start - _rows_gained_above(rows[start:end], above, rules), end + _rows_gained_below(
        rows[start:end], below, rules
    )


def _rows_gained_above(run: list[Row], above: list[Row], rules: list[Rule]) -> int:
    passed = [rule for rule in rules if rule[0] < run[0].middle]
    if not passed:
        outside = [row for row in run if row.middle < rules[0][0]]
        return -len(outside) if len(rules) > 2 and all(len(row.phrases) < 3 for row in outside) else 0
    gained = 0
    for step, rule in enumerate(passed[:-3:-1]):
        added = [row for row in above[: len(above) - gained] if row.middle > rule[0]]
        if added and (added[0].y - rule[0] > 2.5 * added[0].size or not all(_lies_within(row, rule) for row in added)):
            break
        # Beyond the nearest rule is the header, if the run starts with figures, or else a heading over some columns.
        if step and added and not holds_data(run[0].phrases) and not _heads_columns(added, run[0], passed[-1]):
            break
        gained += len(added)
    return gained


def _heads_columns(rows: list[Row], header: Row, rule: Rule) -> bool:
    return len(rows) == 1 and rows[0].left > header.phrases[0].right and rule[0] - rows[0].y < rows[0].size


def _rows_gained_below(run: list[Row], below: list[Row], rules: list[Rule]) -> int:
    passed = [rule for rule in rules if rule[0] < run[-1].middle]
    if closing := next(iter(rules[len(passed) :]), None):
        added = [row for row in below if row.middle < closing[0]]
        is_near = not added or closing[0] - added[-1].y < 2 * added[-1].size > added[0].y - run[-1].y
        if is_near and all(_lies_within(row, closing) and not _is_divided(row) for row in added):
            return len(added)
    outside = [row for row in run if passed and row.middle > passed[-1][0]]
    inside = run[: len(run) - len(outside)]
    is_closed = outside and inside and (len(passed) > 2 or any(holds_data(row.phrases) for row in inside[1:]))
    return -len(outside) if is_closed and _opens_notes(outside, inside[-1]) else 0


def _full_rules(rows: list[Row], top: float, bottom: float, drawings: Drawings) -> list[Rule]:
    """The rules between two heights that are as long as the first that crosses these rows."""
    left, right = median(row.left for row in rows), median(row.right for row in rows)
    slack = 2 * rows[0].size
    rules = [
        rule for rule in rules_within(drawings.level, top, bottom) if rule[1] < left + slack and rule[2] > right - slack
    ]
    model = next((rule for rule in rules if rows[0].y - slack < rule[0] < rows[-1].y + slack), None)
    return [rule for rule in rules if model and abs(rule[1] - model[1]) + abs(rule[2] - model[2]) < slack]


def _lies_within(row: Row, rule: Rule) -> bool:
    _, left, right = rule
    is_within = left - row.size < row.left and row.right < right + row.size
    is_full = row.left < left + 2 * row.size and row.phrases[0].right - row.left > (right - left) / 2
    return is_within and not is_full and not is_caption(row)


def _opens_notes(rows: list[Row], last: Row) -> bool:
    """What follows the last rule is set smaller, or has no figures. A total would have them."""
    return rows[0].size < 0.9 * last.size or not any(
        holds_data(row.phrases) or len(row.phrases) == len(last.phrases) > 2 for row in rows[:2]
    )
