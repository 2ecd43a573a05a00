"""The headings that a PDF declares itself, in its bookmarks and its structure tags."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import pypdfium2.raw as pdfium
from pypdfium2 import PdfDocument, PdfPage

from fetchwell.convert.pdf import native
from fetchwell.convert.pdf.model import Declared, Word

Bookmark = tuple[int, str]
"""Its level, from 1, and its title."""

_MOST_BOOKMARKS, _MOST_ON_A_PAGE, _MOST_ELEMENTS = 20_000, 50, 5000
_LONGEST_TITLE = 250
_NOT_LETTER = re.compile(r"[\W\d_]")
_LABEL = re.compile(r"(?:[^\W\d]+ )?(?:[IVXLC]+|[A-Z]|\d+)(?:\.\d+)*[.:)]? ")
_HEADING_TAG = re.compile(r"H([1-6]?)|Title")
_HOLDS_NO_HEADING = frozenset(("P", "Table", "TOC", "Figure", "Span", "Link", "Formula"))


def read_bookmarks(document: PdfDocument) -> dict[int, list[Bookmark]]:
    """By the number of the page that they lead to."""
    found = defaultdict(list)
    if pdfium.FPDFBookmark_GetFirstChild(document.raw, None):
        # This has PDFium list the pages. Otherwise it would search their whole tree for each bookmark.
        pdfium.FPDF_GetPageSizeByIndexF(document.raw, len(document) - 1, pdfium.FS_SIZEF())
    seen: set[int] = set()  # a damaged outline may run in a circle
    pending = [(pdfium.FPDFBookmark_GetFirstChild(document.raw, None), 1)]
    while pending and len(seen) < _MOST_BOOKMARKS:
        bookmark, level = pending.pop()
        if not bookmark or native.address(bookmark) in seen:
            continue
        seen.add(native.address(bookmark))
        if place := pdfium.FPDFBookmark_GetDest(document.raw, bookmark):
            number = pdfium.FPDFDest_GetDestPageIndex(document.raw, place) + 1
            found[number].append((level, native.wide_text(pdfium.FPDFBookmark_GetTitle, bookmark)))
        pending.append((pdfium.FPDFBookmark_GetNextSibling(document.raw, bookmark), level))
        pending.append((pdfium.FPDFBookmark_GetFirstChild(document.raw, bookmark), level + 1))
    return found


def mark_bookmarked(words: list[Word], bookmarks: list[Bookmark]) -> None:
    """Find each title on the page, where it opens a line. Numbers may differ, as may letter case."""
    starts = [index for index, word in enumerate(words) if not index or _opens_line(words[index - 1], word)]
    for number, (level, title) in enumerate(bookmarks[:_MOST_ON_A_PAGE]):
        bare = title[label.end() :] if (label := _LABEL.match(title)) else title
        spellings = {_letters(title[:_LONGEST_TITLE]), _letters(bare[:_LONGEST_TITLE])} - {""}
        runs = [run for start in starts for letters in spellings if (run := _spelling(words, start, letters))]
        for word in max(runs, key=lambda run: (run[-1].face.size, run[-1].face.bold, len(run)), default=[]):
            word.declared = Declared(level, -1 - number)


def _letters(text: str) -> str:
    return _NOT_LETTER.sub("", text if text.isascii() else unicodedata.normalize("NFKD", text)).casefold()


def _opens_line(before: Word, word: Word) -> bool:
    return abs(word.y - before.y) > word.face.size / 2


def _spelling(words: list[Word], start: int, letters: str) -> list[Word]:
    """The words from `start` that spell a title, after its number if any, and then end their line or their type."""
    rest = letters
    for end in range(start, min(start + _LONGEST_TITLE, len(words))):
        word = words[end]
        own = _letters(word.text)
        if word.declared or (
            rest == letters and end > start and (end > start + 2 or _opens_line(words[end - 1], word))
        ):
            break
        if rest.startswith(own):
            rest = rest[len(own) :]
        elif end == start and _LABEL.fullmatch(f"{word.text} "):
            continue
        else:
            break
        following = words[end + 1] if end + 1 < len(words) else None
        if not rest and (not following or _opens_line(word, following) or following.face != word.face):
            return words[start : end + 1]
    return []


def tagged_headings(page: PdfPage) -> dict[int, Declared]:
    """By the identifiers of the content that they mark."""
    tree = pdfium.FPDFCatalog_IsTagged(page.pdf.raw) and pdfium.FPDF_StructTree_GetForPage(page.raw)
    if not tree:
        return {}
    try:
        roots = [
            pdfium.FPDF_StructTree_GetChildAtIndex(tree, i) for i in range(pdfium.FPDF_StructTree_CountChildren(tree))
        ]
        return dict(_marked_content(roots))
    finally:
        pdfium.FPDF_StructTree_Close(tree)


def _marked_content(roots: list[Any]) -> Iterator[tuple[int, Declared]]:
    pending: list[tuple[Any, int, Declared | None]] = [(root, 0, None) for root in roots if root]
    for number in range(_MOST_ELEMENTS):
        if not pending:
            return
        element, sections, heading = pending.pop()
        tag = native.wide_text(pdfium.FPDF_StructElement_GetType, element)
        if not heading and (found := _HEADING_TAG.fullmatch(tag)):
            heading = Declared(int(found[1] or (max(sections, 1) if tag == "H" else 0)), number)
        if not heading and tag in _HOLDS_NO_HEADING:
            continue
        for index in range(min(pdfium.FPDF_StructElement_CountChildren(element), 20 * _MOST_ELEMENTS)):
            if child := pdfium.FPDF_StructElement_GetChildAtIndex(element, index):
                pending.append((child, sections + (tag == "Sect"), heading))
            elif heading and (content := pdfium.FPDF_StructElement_GetChildMarkedContentID(element, index)) >= 0:
                yield content, heading
