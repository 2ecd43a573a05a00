"""Footnotes become `[^1]` in the text and `[^1]: …` after it, so that a mark is never read as a digit or a power."""

import re
from urllib.parse import unquote

from turbohtml import Document, Element, Text

from fetchwell.convert.html.draft import Draft
from fetchwell.convert.html.marks import VERBATIM
from fetchwell.convert.html.tree import BLOCKS, lineage, make, neighbour, parent_of, replace, text_nodes
from fetchwell.core.patterns import lazy_pattern

_REFERENCES = (
    'sup *,[href^="#"]:has(> sup),[role=doc-noteref],[data-footnote-ref],[rel=footnote],[href^="#fn"],[href^="#_ftn"],'
    '[href^="#_edn"],'
    ".footnote-ref,.footnote-reference,.footnote-anchor,.footnote,.fn-ref-mark"
)
MARK = lazy_pattern(r"[\[(]?\s*(?:(?:note|nb|fn) ?)?(\d{1,4}|[a-z]{1,2}|[ivx]{3,5}|[*†‡]{1,3})\s*[\])]?")
_BACKLINKS = (
    "[role=doc-backlink],.footnote-back,.footnote-backref,.reversefootnote,[data-footnote-backref],.mw-cite-backlink,"
    ".footnote-return,.backrefs,.fn-backref,.footnote-number,.footnote-definition-label,span.label,td.label"
)
_NOTE = "li,aside,p,div,dd,table"
_LONGEST_NOTE = 5000
_MOST_PARTS = 100

Footnotes = dict[Element, Element]


def find_footnotes(draft: Draft) -> None:
    draft.footnotes = _notes_by_mark(draft.document, draft.source.url)


def _notes_by_mark(document: Document, url: str | None) -> Footnotes:
    links = document.select('a[href*="#"]')
    marks = [link for link in links if link.matches(_REFERENCES) and MARK.fullmatch(link.text.strip())]
    if not marks:
        return {}
    targets = {element.attr("id") or element.attr("name"): element for element in document.select("[id],a[name]")}
    order = {element: number for number, element in enumerate(document.select("*"))}
    notes: dict[Element, Element | None] = {}
    found = {}
    for mark in marks:
        page, _, fragment = (mark.attr("href") or "").partition("#")
        target = targets.get(unquote(fragment)) if (url or "").partition("#")[0].endswith(page) else None
        if target is None or order[target] < order[mark]:
            continue  # a link back from the note
        if target not in notes:
            notes[target] = _note_at(target)
        if (note := notes[target]) is not None and order[note] > order[mark]:
            found[mark] = note
    return found


def _note_at(target: Element) -> Element | None:
    note = next((near for near in lineage(target, 3) if near.matches(_NOTE)), None)
    if note is None or len(note.find_all(limit=_MOST_PARTS)) == _MOST_PARTS:
        return None
    if note.select_one("h1,h2,h3,ol > li[id]") or not 0 < len(note.text.strip()) <= _LONGEST_NOTE:
        return None
    has_several = note != target and len(note.select("a[name],a[id],sup[id]")) > 2
    return None if has_several or MARK.fullmatch(note.text.strip()) else note


def write_footnotes(draft: Draft) -> None:
    root = draft.root
    if not draft.footnotes:
        return
    kept = set(root.select("*"))
    labels: dict[Element, str] = {}
    taken: set[str] = set()
    for mark, note in draft.footnotes.items():
        if mark not in kept or mark.closest("pre,code"):
            continue
        if note not in labels:
            shown = re.sub(r"\W", "", mark.text)
            labels[note] = shown if shown and shown not in taken else f"note-{len(labels) + 1}"
            taken.add(labels[note])
        _write_mark(mark, labels[note])
    places: dict[Element, Element] = {}
    for note, label in labels.items():
        holder = note.closest("ol,ul") if note.tag == "li" else note
        if note in kept and holder in kept and holder.parent and holder not in places:
            holder.insert_before(places.setdefault(holder, make("div")))
        (places.get(holder, root) if holder else root).append(_definition(note, label))


def _write_mark(mark: Element, label: str) -> None:
    raised = parent_of(mark)
    if raised is not None and (raised := raised.closest("sup")) is not None:
        raised.tag = "span"
    following = (raised or mark).next_sibling
    is_link_like = isinstance(following, Text) and following.data.startswith("(")
    replace(mark, make(VERBATIM, f"[^{label}]"), " " * is_link_like)


def _definition(note: Element, label: str) -> Element:
    note.remove(_BACKLINKS)
    first_text = next((node for node in text_nodes(note) if node.data.strip()), None)
    if first_text is not None:
        first_text.data = first_text.data.lstrip().removeprefix(f"{label}. ")
    for link in note.select('a[href*="#"],sup'):
        text = link.text.strip()
        if text.startswith(("↩", "↑", "^")) or (text.strip("[]().") == label and note.text.strip().startswith(text)):
            link.extract()
    if not note.select_one("pre,ul,ol"):
        for block in note.select(f"{BLOCKS},tbody,tr,td"):
            block.tag = "span"
            block.append(Text(" "))
    elif isinstance(first := neighbour(iter(note.children)), Element) and first.tag == "p":
        first.unwrap()
    note.tag = "span"
    return make("p", make(VERBATIM, f"[^{label}]:"), " ", note)
