"""The layers of a page to blocks, in reading order."""

from collections.abc import Iterator
from itertools import accumulate

from fetchwell.convert.pdf.drawings import Drawings
from fetchwell.convert.pdf.flows import read_flows
from fetchwell.convert.pdf.fractions import with_fractions
from fetchwell.convert.pdf.insets import with_insets_read
from fetchwell.convert.pdf.line_numbers import without_line_numbers
from fetchwell.convert.pdf.lines import SOFT_HYPHEN, running_text
from fetchwell.convert.pdf.model import Block, Phrase, Row, Word
from fetchwell.convert.pdf.paragraphs import BULLETS, describe, read_paragraphs
from fetchwell.convert.pdf.phrases import as_rows, read_phrases
from fetchwell.convert.pdf.tables import read_table
from fetchwell.convert.pdf.tables.runs import table_spans
from fetchwell.convert.pdf.vertical import with_vertical_text_apart
from fetchwell.convert.pdf.words import Layer

_SMALLEST_WATERMARK = 24


def read_blocks(layers: list[Layer]) -> list[Block]:
    blocks = []
    for index, layer in enumerate(layers):
        found = [block for part in with_vertical_text_apart(layer) for block in _layer_blocks(part)]
        if index and len(found) == 1:  # a watermark or a stamp, which is no heading however large
            is_watermark = layer.frame.a * layer.frame.b and found[0].size > _SMALLEST_WATERMARK
            found[0].size, found[0].from_edge = 0, 0 if is_watermark else found[0].from_edge
        blocks += found
    return blocks


def _layer_blocks(layer: Layer) -> list[Block]:
    layer.words = with_fractions(without_line_numbers(layer.words), layer.drawings)
    header, body, footer = _without_margins(layer)
    blocks = _margin(header, layer.paper.top)
    phrases = with_insets_read(read_phrases(body, layer.drawings), layer.drawings, layer.paper)
    for column in read_flows(phrases, layer.drawings):
        flow = _flow_blocks(column, layer.drawings)
        if blocks and flow and _is_cut_short(blocks[-1], flow[0]):
            rest = flow.pop(0)
            head = blocks[-1].text
            blocks[-1].text = head[:-1] + SOFT_HYPHEN + rest.text if head.endswith("-") else f"{head} {rest.text}"
            blocks[-1].links += rest.links
            blocks[-1].lines += rest.lines
        blocks += flow
    return blocks + _margin(footer, layer.paper.bottom)


def _without_margins(layer: Layer) -> tuple[list[Word], list[Word], list[Word]]:
    """Take off the first and the last line if they stand apart near the paper's edge."""
    body, paper = layer.words, layer.paper
    margins = []
    for sign, edge in ((1, paper.top), (-1, paper.bottom)):
        outermost = min(body, key=lambda word: sign * word.y, default=None)
        line: list[Word] = []
        if outermost and abs(outermost.y - edge) < 0.18 * (paper.bottom - paper.top):
            y, size = outermost.y, outermost.face.size
            near = [word for word in body if abs(word.y - y) < 1.7 * size]
            if all(abs(word.y - y) < size / 2 for word in near) and not _is_ruled_in(near, layer.drawings):
                line, body = near, [word for word in body if abs(word.y - y) >= 1.7 * size]
        margins.append(sorted(line, key=lambda word: word.left))
    # Double-spaced text also begins and ends with a line that stands apart.
    for index, line in enumerate(margins):
        if len(line) > 1 and (line[0].text in BULLETS or _is_body_text(line, body)):
            keep = set(map(id, line + body))
            margins[index], body = [], [word for word in layer.words if id(word) in keep]
    return margins[0], body, margins[1]


def _is_ruled_in(line: list[Word], drawings: Drawings) -> bool:
    y, size, left, right = line[0].y, line[0].face.size, line[0].left, line[0].right
    return bool(
        drawings.rules_between(y - 2.5 * size, y, left, right) and drawings.rules_between(y, y + 2 * size, left, right)
    )


def _is_body_text(line: list[Word], body: list[Word]) -> bool:
    """It is set like its neighbour, and is no further from it than that is from the next line."""
    y, size = line[0].y, line[0].face.size
    if body and abs(min(body, key=lambda word: abs(word.y - y)).face.size - size) > size / 10:
        return False
    distances = sorted(abs(word.y - y) for word in body)
    further = next((distance for distance in distances if distance > distances[0] + size), None)
    return further is not None and distances[0] < min(1.3 * (further - distances[0]), 3.5 * size)


def _margin(line: list[Word], edge: float) -> list[Block]:
    if not line:
        return []
    bold = all(word.face.bold for word in line)
    block = Block("paragraph", size=Phrase.of(line).size, y=line[0].y, bold=bold, from_edge=abs(line[0].y - edge))
    block.text = running_text([line], block.links)
    block.declared = line[-1].declared.level if line[-1].declared else None
    block.is_apart = True
    describe(block, as_rows(read_phrases(line, Drawings()), Drawings()))
    return [block]


def _flow_blocks(phrases: list[Phrase], drawings: Drawings) -> list[Block]:
    rows = as_rows([phrase for phrase in phrases if phrase.words], drawings)
    blocks = list(_text_blocks(rows, drawings)) if rows else []
    insets = sorted((p for p in phrases if p.inset), key=lambda phrase: (round(phrase.y / 20), phrase.left))
    places = [next((n for n, block in enumerate(blocks) if block.y > inset.y), len(blocks)) for inset in insets]
    for place, inset in reversed(list(zip(accumulate(places, max), insets, strict=True))):
        blocks[place:place] = inset.inset or []
    return blocks


def _text_blocks(rows: list[Row], drawings: Drawings) -> Iterator[Block]:
    width = max(row.right for row in rows) - min(row.left for row in rows)
    done = 0
    for start, end in table_spans(rows, drawings):
        if start >= done and (blocks := read_table(rows[start:end], drawings)):
            yield from read_paragraphs(rows[done:start], width)
            yield from blocks
            done = end
    yield from read_paragraphs(rows[done:], width)


def _is_cut_short(last: Block, first: Block) -> bool:
    """Does the paragraph at the foot of one column go on at the head of the next?"""
    if (
        last.kind not in ("paragraph", "item")
        or first.kind != "paragraph"
        or last.from_edge is not None
        or last.declared is not None
    ):
        return False
    return last.size == first.size and first.text[:1].islower() and not last.text.endswith((".", "!", "?"))
