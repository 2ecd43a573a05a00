"""The layers of a page to blocks, in reading order."""

from collections.abc import Iterator

from fetchwell.convert.pdf.columns import by_column, find_columns
from fetchwell.convert.pdf.drawings import Drawings
from fetchwell.convert.pdf.flows import as_rows, read_flows
from fetchwell.convert.pdf.fractions import with_fractions
from fetchwell.convert.pdf.lines import SOFT_HYPHEN, running_text
from fetchwell.convert.pdf.model import Block, Phrase, Row, Word
from fetchwell.convert.pdf.paragraphs import BULLETS, read_paragraphs
from fetchwell.convert.pdf.tables import as_table, is_text_in_columns, table_spans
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
    layer.words = with_fractions(layer.words, layer.drawings)
    header, body, footer = _without_margins(layer)
    blocks = _margin(header, layer.paper.top)
    for rows in read_flows(body, layer.drawings):
        flow = list(_flow_blocks(rows, layer.drawings))
        if blocks and _is_cut_short(blocks[-1], flow[0]):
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
    block = Block("paragraph", size=Phrase.of(line).size, bold=bold, from_edge=abs(line[0].y - edge))
    block.text = running_text([line], block.links)
    return [block]


def _flow_blocks(rows: list[Row], drawings: Drawings) -> Iterator[Block]:
    width = max(row.right for row in rows) - min(row.left for row in rows)
    done = 0
    for start, end in table_spans(rows, drawings):
        if end - start > 1 and (blocks := _side_by_side(rows[start:end], drawings)):
            yield from read_paragraphs(rows[done:start], width)
            yield from blocks
            done = end
    yield from read_paragraphs(rows[done:], width)


def _side_by_side(rows: list[Row], drawings: Drawings) -> list[Block]:
    columns = find_columns(rows, drawings)
    lines = by_column(rows, columns)
    is_ruled = drawings.rules_between(rows[0].y, rows[-1].y, columns[0][0], columns[-1][1])
    if len(columns) > 1 and not is_ruled and is_text_in_columns(lines, len(columns)):
        return [
            block
            for column, (left, right) in enumerate(columns)
            for block in read_paragraphs(
                as_rows([Phrase.of(line[column]) for line in lines if column in line], drawings), right - left
            )
        ]
    table = as_table(rows, lines, len(columns), drawings)
    return [table] if table else []


def _is_cut_short(last: Block, first: Block) -> bool:
    """Does the paragraph at the foot of one column go on at the head of the next?"""
    if last.kind not in ("paragraph", "item") or first.kind != "paragraph" or last.from_edge is not None:
        return False
    return last.size == first.size and first.text[:1].islower() and not last.text.endswith((".", "!", "?"))
