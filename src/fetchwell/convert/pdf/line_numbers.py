"""The numbers in the margin of a manuscript or a listing, which would turn its text into a table."""

from bisect import bisect_left
from collections import defaultdict

from fetchwell.convert.pdf.model import Word

_FEWEST_SMALL, _FEWEST = 3, 20
_WIDEST_LINE = 60  # words


def without_line_numbers(words: list[Word]) -> list[Word]:
    numbers = [word for word in words if word.text.isdecimal() and len(word.text) < 5]
    runs = [run for run in _counting_runs(numbers) if len(run) >= _FEWEST_SMALL]
    if not runs:
        return words
    by_height = sorted(words, key=lambda word: word.y)
    heights = [word.y for word in by_height]
    dropped: set[int] = set()
    for run in runs:
        lines = [
            by_height[
                (start := bisect_left(heights, n.y - 0.6)) : min(bisect_left(heights, n.y + 0.6), start + _WIDEST_LINE)
            ]
            for n in run
        ]
        if _number_lines(run, lines):
            dropped.update(map(id, run))
    return [word for word in words if id(word) not in dropped]


def _counting_runs(numbers: list[Word]) -> list[list[Word]]:
    """Numbers that stand one under another, each greater by one."""
    runs: list[list[Word]] = []
    expecting: defaultdict[int, list[list[Word]]] = defaultdict(list)
    for word in sorted(numbers, key=lambda word: word.y):
        waiting = expecting[int(word.text)]
        run = next((run for run in waiting[-4:] if _is_under(run[-1], word)), None)
        if run is None:
            runs.append(run := [])
        else:
            waiting[-4:] = [other for other in waiting[-4:] if other is not run]
        run.append(word)
        expecting[int(word.text) + 1].append(run)
    return runs


def _is_under(above: Word, word: Word) -> bool:
    return word.y > above.y and min(abs(word.left - above.left), abs(word.right - above.right)) < 1


def _number_lines(run: list[Word], lines: list[list[Word]]) -> bool:
    """They open their lines in smaller type than the text, or they count through running prose."""
    smaller = running_on = 0
    for number, line in zip(run, lines, strict=True):
        if any(0 < number.left - word.right < 4 * number.face.size for word in line):
            return False
        after = sorted((word for word in line if word.left > number.left), key=lambda word: word.left)
        smaller += bool(after) and number.face.size < 0.85 * after[0].face.size
        running_on += (
            len(after) > 7 and after[0].text[0].islower() and after[1].left - after[0].right < after[0].face.size
        )
    return 2 * smaller > len(run) or (len(run) >= _FEWEST and 3 * running_on > len(run))
