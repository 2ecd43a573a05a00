"""What a sample of its pages tells about a whole document: its body type, its headings, its spelling and its title."""

from collections import Counter

from fetchwell.convert.pdf.headings import Headings, without_number
from fetchwell.convert.pdf.model import Block, Face
from fetchwell.convert.pdf.sheets import PdfSheet
from fetchwell.convert.text.marks import MARK, with_scripts
from fetchwell.convert.text.titles import with_plain_scripts


class DocumentSurvey:
    def __init__(self, sample: list[PdfSheet], page_count: int) -> None:
        self.page_count = page_count
        pages = [sheet.blocks for sheet in sample if sheet.blocks]
        blocks = [block for page in pages for block in page]
        self.body = _body_face(blocks)
        self.compounds = compounds(blocks)
        edges = Counter(
            without_number(block.text)
            for block in blocks
            if block.from_edge is not None and block.size < 1.5 * self.body.size
        )
        self.headings = Headings(pages, self.body, {text for text, count in edges.items() if count > 1})
        self.first_page = next((sheet.number for sheet in sample if sheet.blocks), 1)
        first = pages[0] if pages else []
        levels = self.headings.levels(first, 0)
        largest = max((block for block in first if id(block) in levels), key=lambda block: block.size, default=None)
        self.title = _plain(largest.text) if largest else ""
        self.opening = _plain(", ".join(first[0].cells[0]) if first[0].cells else first[0].text) if first else ""


def _body_face(blocks: list[Block]) -> Face:
    """The commonest size, and in it the commonest type. Listings count for little: a manual may be mostly those."""
    sizes: Counter[float] = Counter()
    prose: Counter[float] = Counter()
    faces: Counter[Face] = Counter()
    for block in blocks:
        length = len(block.text) + sum(len(cell) for row in block.cells for cell in row)
        is_text = block.kind in ("paragraph", "item") and not (block.face and block.face.monospace)
        weight = length if is_text else length // 8
        sizes[block.size] += weight
        prose[block.size] += weight if block.lines > 2 else 0
        if block.face:
            faces[block.face] += weight
    size = max(sizes, key=sizes.__getitem__, default=0)
    # Notes and references may outweigh the text that they belong to.
    size = max([size, *(other for other in prose if other < 1.4 * size and 4 * prose[other] > sizes[size])])
    plain = Face(size, bold=False, italic=False, monospace=False)
    return max((face for face in faces if face.size == size), key=faces.__getitem__, default=plain)


def compounds(blocks: list[Block]) -> set[str]:
    """The words that are spelt with a hyphen."""
    return {bare_word(word) for block in blocks if "-" in block.text for word in block.text.split() if "-" in word}


def bare_word(word: str) -> str:
    return MARK.sub("", word).strip(".,;:!?()“”\"'").lower()


def _plain(text: str) -> str:
    return MARK.sub("", with_plain_scripts(with_scripts(text)))
