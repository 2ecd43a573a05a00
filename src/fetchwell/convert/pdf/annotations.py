"""What lies on top of a page: a form's values and ticks, typed notes, stamps and comments.

Values are read from their fields, since a program that fills a form often leaves the drawing of them to the viewer.
"""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from ctypes import c_float
from dataclasses import dataclass, field
from typing import Any

import pypdfium2.raw as pdfium
from pypdfium2 import PdfPage

from fetchwell.convert.pdf.model import Box, Face, Word
from fetchwell.convert.pdf.native import wide_text
from fetchwell.convert.pdf.paragraphs import TICKED, UNTICKED
from fetchwell.convert.pdf.words import Layer
from fetchwell.convert.text.marks import MARK

_MOST_ANNOTATIONS, _MOST_OPTIONS, _MOST_NEIGHBOURS = 5000, 1000, 300
_UNSEEN = pdfium.FPDF_ANNOT_FLAG_INVISIBLE | pdfium.FPDF_ANNOT_FLAG_HIDDEN | pdfium.FPDF_ANNOT_FLAG_NOVIEW
_PASSWORD = 1 << 13
_BUTTONS = (pdfium.FPDF_FORMFIELD_CHECKBOX, pdfium.FPDF_FORMFIELD_RADIOBUTTON)
_CHOICES = (pdfium.FPDF_FORMFIELD_COMBOBOX, pdfium.FPDF_FORMFIELD_LISTBOX)
_WITH_OWN_TEXT = (
    pdfium.FPDF_ANNOT_WIDGET,
    pdfium.FPDF_ANNOT_FREETEXT,
    pdfium.FPDF_ANNOT_STAMP,
    pdfium.FPDF_ANNOT_WATERMARK,
)
_WITH_COMMENT = range(pdfium.FPDF_ANNOT_LINE, pdfium.FPDF_ANNOT_POPUP)
_SHOWS_TEXT = re.compile(r"[^(<\[][)>\]]\s*(?:T[jJ]|')|\sDo\b")
_PRINTED_BOXES = frozenset("☐□❏❑❒○◯")


@dataclass(slots=True)
class Annotations:
    entries: list[tuple[tuple[float, float, float, float], str]] = field(default_factory=list)
    """What was typed or ticked, and its place in the page's own coordinates."""
    comments: list[str] = field(default_factory=list)
    files: list[Any] = field(default_factory=list)
    """PDFium's handles of the files that are pinned to the page."""
    must_flatten: bool = False
    """Some text is only in a drawing. All the annotations but those are now hidden, so the page can take them in."""


def read_annotations(page: PdfPage) -> Annotations:
    found = Annotations()
    for index in range(min(pdfium.FPDFPage_GetAnnotCount(page.raw), _MOST_ANNOTATIONS)):
        if annotation := pdfium.FPDFPage_GetAnnot(page.raw, index):
            try:
                kind = pdfium.FPDFAnnot_GetSubtype(annotation)
                if kind != pdfium.FPDF_ANNOT_LINK and not _read(annotation, kind, page, found):
                    pdfium.FPDFAnnot_SetFlags(annotation, pdfium.FPDF_ANNOT_FLAG_HIDDEN)
            finally:
                pdfium.FPDFPage_CloseAnnot(annotation)
    return found


def _read(annotation: Any, kind: int, page: PdfPage, found: Annotations) -> bool:
    """Add it to `found`. True if it is still to be drawn."""
    rect, opacity = pdfium.FS_RECTF(), c_float(1)
    pdfium.FPDFAnnot_GetRect(annotation, rect)
    pdfium.FPDFAnnot_GetNumberValue(annotation, b"CA", opacity)
    has_room = abs(rect.right - rect.left) > 1 and abs(rect.top - rect.bottom) > 1
    if pdfium.FPDFAnnot_GetFlags(annotation) & _UNSEEN or not has_room or not opacity.value:
        return False
    contents = wide_text(pdfium.FPDFAnnot_GetStringValue, annotation, b"Contents").strip()
    if kind == pdfium.FPDF_ANNOT_FILEATTACHMENT:
        found.files += filter(None, [pdfium.FPDFAnnot_GetFileAttachment(annotation)])
    elif kind == pdfium.FPDF_ANNOT_WIDGET or (kind == pdfium.FPDF_ANNOT_FREETEXT and contents):
        text = _value(page.pdf.formenv, annotation) if kind == pdfium.FPDF_ANNOT_WIDGET else contents
        if text is None or text.strip():
            found.entries.append(((rect.left, rect.bottom, rect.right, rect.top), MARK.sub("", text or "")))
            return False
    elif contents and (kind == pdfium.FPDF_ANNOT_TEXT or kind in _WITH_COMMENT):
        found.comments.append(MARK.sub("", contents))
    if kind not in _WITH_OWN_TEXT and kind != pdfium.FPDF_ANNOT_STRIKEOUT:
        return False
    drawing = wide_text(pdfium.FPDFAnnot_GetAP, annotation, pdfium.FPDF_ANNOT_APPEARANCEMODE_NORMAL)
    # The frame of an empty field would pass for the rules of a table.
    is_wanted = bool(_SHOWS_TEXT.search(drawing) if kind in _WITH_OWN_TEXT else drawing)
    found.must_flatten |= is_wanted
    return is_wanted


def _value(form: Any, widget: Any) -> str | None:
    """None for a password, which a viewer masks."""
    kind = pdfium.FPDFAnnot_GetFormFieldType(form, widget) if form else -1
    own = wide_text(pdfium.FPDFAnnot_GetStringValue, widget, b"V")
    if kind in _BUTTONS or (kind < 0 and pdfium.FPDFAnnot_HasKey(widget, b"AS")):
        return TICKED if _is_ticked(form, widget, own) else UNTICKED
    if kind < 0:  # it belongs to no form
        return own
    if kind in _CHOICES and (labels := _chosen_labels(form, widget)):
        return ", ".join(labels)
    if kind == pdfium.FPDF_FORMFIELD_TEXTFIELD and pdfium.FPDFAnnot_GetFormFieldFlags(form, widget) & _PASSWORD:
        return None
    return wide_text(pdfium.FPDFAnnot_GetFormFieldValue, form, widget)


def _is_ticked(form: Any, widget: Any, value: str) -> bool:
    """Its drawn state decides. Some programs set only the value, which must then be this box's own."""
    if wide_text(pdfium.FPDFAnnot_GetStringValue, widget, b"AS") not in ("", "Off"):
        return True
    if value in ("", "Off") or not pdfium.FPDFAnnot_HasKey(widget, b"AP"):
        return value not in ("", "Off")
    return bool(form) and value == wide_text(pdfium.FPDFAnnot_GetFormFieldExportValue, form, widget)


def _chosen_labels(form: Any, widget: Any) -> list[str]:
    options = range(min(pdfium.FPDFAnnot_GetOptionCount(form, widget), _MOST_OPTIONS))
    chosen = (index for index in options if pdfium.FPDFAnnot_IsOptionSelected(form, widget, index))
    return [wide_text(pdfium.FPDFAnnot_GetOptionLabel, form, widget, index) for index in chosen]


def add_entries(layer: Layer, annotations: Annotations) -> None:
    entries = [(Box(*layer.frame.on_rect(*rect)), text) for rect, text in annotations.entries]
    if entries := entries or _drawn_ticks(layer):
        _set_entries(layer, entries)


def _drawn_ticks(layer: Layer) -> list[tuple[Box, str]]:
    """A printed form has only strokes for its ticks. Where no box has one, the boxes may be anything."""
    marks = layer.drawings.marks
    squares = [box for box in dict.fromkeys(layer.drawings.squares if marks else ()) if _is_labelled(box, layer.words)]
    lefts, tops = Counter(round(box.left) for box in squares), Counter(round(box.top) for box in squares)
    squares = [box for box in squares if max(lefts[round(box.left)], tops[round(box.top)]) > 1]  # unlike a chart's
    ticked = [any(box.grown(4).holds(mark) and box.grown(-2).meets(mark) for mark in marks) for box in squares]
    return [(box, TICKED if tick else UNTICKED) for box, tick in zip(squares, ticked, strict=True) if any(ticked)]


def _is_labelled(box: Box, words: list[Word]) -> bool:
    level = [word for word in words if box.top < word.y < box.bottom + 4]
    is_empty = not any(word.left < box.right - 2 and word.right > box.left + 2 for word in level)
    return is_empty and any(box.left - 20 < word.right and word.left < box.right + 20 for word in level)


def _set_entries(layer: Layer, entries: list[tuple[Box, str]]) -> None:
    """Set each entry as words, next to its label in the order of drawing, in place of the blank that it fills."""
    order = sorted(range(len(layer.words)), key=lambda index: layer.words[index].y)
    heights = [layer.words[index].y for index in order]
    after: defaultdict[int, list[Word]] = defaultdict(list)
    for box, text in entries:
        if not text or not box.meets(layer.paper):
            continue
        start, stop = bisect_left(heights, box.top - 30), bisect_left(heights, box.bottom + 4)
        near = order[max(min(start, stop - 1), stop - _MOST_NEIGHBOURS, 0) : stop]
        label = min(near, key=lambda index: _distance(layer.words[index], box), default=-1)
        for word in (layer.words[index] for index in near):
            _clear_blank(word, box)
        model = layer.words[label] if near else None
        is_before = model is not None and _is_level(model, box) and model.left > box.left
        after[label - is_before] += _as_words(text, box, model)
    words = after[-1] + [each for index, word in enumerate(layer.words) for each in (word, *after.get(index, ()))]
    layer.words = [word for word in words if word.text]


def _is_level(word: Word, box: Box) -> bool:
    return box.top < word.y < min(box.bottom + 4, box.top + 2.5 * word.face.size)


def _distance(word: Word, box: Box) -> float:
    across = max(box.left - word.right, word.left - box.right, 0)
    if _is_level(word, box):
        return across / 10
    return 9 if _is_beside(word, box) else 10 + across + abs(word.y - box.top)


def _is_beside(word: Word, box: Box) -> bool:
    """The label of a tall field may stand at its foot or its middle."""
    return box.top < word.y < box.bottom + 4 and -2 < box.left - word.right < word.face.size


def _clear_blank(word: Word, box: Box) -> None:
    if _is_level(word, box) and word.left < box.right and word.right > box.left:
        word.text = "" if word.text in _PRINTED_BOXES else word.text.rstrip("_")
        if word.left < box.left:
            word.right = min(word.right, box.left - 1)


def _as_words(text: str, box: Box, label: Word | None) -> list[Word]:
    """The words keep within the box, however many they are."""
    size = min(label.face.size, 12) if label else 10
    lines = [line.split() for line in text.splitlines() if line.strip()]
    if label and _is_beside(label, box) and not _is_level(label, box):
        box = Box(box.left, label.y - size, box.right, box.bottom)
    y = label.y if label and _is_level(label, box) else box.top + min(size, 0.8 * box.height)
    words = []
    for line in lines if box.height > 1.1 * size * (len(lines) - 0.5) else [text.split()]:
        step = min(size / 2, max(box.width - 3, 1) / (sum(map(len, line)) + len(line) / 2))
        left = box.left + 2
        for word in line:
            words.append(
                Word(word, left, left + len(word) * step, y, Face(size, bold=False, italic=False, monospace=False))
            )
            left += (len(word) + 0.5) * step
        y += 1.1 * size
    return words
