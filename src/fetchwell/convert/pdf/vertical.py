"""Chinese and Japanese set from top to bottom, turned into lines that the other passes can read."""

from dataclasses import replace

from fetchwell.convert.pdf.drawings import Drawings
from fetchwell.convert.pdf.model import UNSPACED_LETTER, Box, Word
from fetchwell.convert.pdf.words import Layer

_SHORTEST_LINE = 5  # fewer may be a label, stacked in a narrow cell


def with_vertical_text_apart(layer: Layer) -> list[Layer]:
    """The layer with the most text comes first."""
    if not any(len(word.text) == 1 and UNSPACED_LETTER.match(word.text) for word in layer.words):
        return [layer]
    runs: list[list[Word]] = []
    for word in layer.words:
        if runs and _is_under(runs[-1][-1], word):
            runs[-1].append(word)
        else:
            runs.append([word])
    level: list[Word] = []
    turned: list[Word] = []
    for run in runs:
        first, size, text = run[0], run[0].face.size, "".join(word.text for word in run)
        is_next_line = turned and 0 < -first.left - turned[-1].y < 2.5 * size and len(first.text) == 1
        if (len(run) >= _SHORTEST_LINE or is_next_line) and UNSPACED_LETTER.search(text):
            turned.append(Word(text, first.y - size, run[-1].y, -first.left, first.face))
        else:
            level += run
    if not turned:
        return [layer]
    paper = Box(layer.paper.top, -layer.paper.right, layer.paper.bottom, -layer.paper.left)
    layers = [replace(layer, words=level), replace(layer, words=turned, drawings=Drawings(), paper=paper)]
    return sorted(layers, key=lambda layer: -sum(len(word.text) for word in layer.words))


def _is_under(above: Word, word: Word) -> bool:
    size = word.face.size
    return (
        len(above.text) == len(word.text) == 1
        and abs(word.left - above.left) < 0.7 * size
        and 0 < word.y - above.y < 1.13 * size
    )
