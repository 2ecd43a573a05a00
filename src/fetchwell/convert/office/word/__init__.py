"""Edits to a DOCX file."""

from fetchwell.convert.office.drawingml import Theme
from fetchwell.convert.office.package import Package
from fetchwell.convert.office.word.activex import write_activex
from fetchwell.convert.office.word.fields import write_fields, write_ruby
from fetchwell.convert.office.word.grounds import Grounds, is_backdrop
from fetchwell.convert.office.word.margins import margin_paragraphs, margins_in_use
from fetchwell.convert.office.word.objects import ReadPart, repeat_merged_cells, write_charts, write_chunks
from fetchwell.convert.office.word.runs import edit_runs
from fetchwell.convert.office.word.styles import WordStyles
from fetchwell.convert.office.xml import Element, attribute, children, descendants, find, remove


def edit_word(package: Package, read_part: ReadPart) -> None:
    name = package.related("", "officeDocument", "word/document.xml")
    document = package.parse(name)
    body = find(document, "w:body")
    if document is None or body is None:
        return
    theme = Theme(package.read(package.related(name, "theme")))
    styles = WordStyles(package.read(package.related(name, "styles", "styles.xml")), theme)
    margins = margins_in_use(package, name, body)
    page = styles.colour(find(document, "w:background"), "w:color", "w:themeColor")
    if any(is_backdrop(margin) for _, margin in margins):
        page = "varied"

    def edit(root: Element) -> None:
        write_fields(root)
        edit_runs(root, styles, Grounds(root, styles, page))
        write_ruby(root)

    write_activex(package, name, body)
    edit(body)
    repeat_merged_cells(body)
    write_charts(package, name, body)
    write_chunks(package, name, body, read_part)
    for kind in ("footnote", "endnote"):
        part = package.related(name, f"{kind}s", f"{kind}s.xml")
        if (notes := package.parse(part)) is not None:
            _drop_uncited(notes, body, kind)
            edit(notes)
            package.write(part, notes)
    for _, margin in margins:
        edit(margin)
    body.extend(margin_paragraphs(margins))
    package.write(name, document)


def _drop_uncited(notes: Element, body: Element, kind: str) -> None:
    cited = {attribute(reference, "w:id") for reference in descendants(body, f"w:{kind}Reference")}
    for note in children(notes, f"w:{kind}"):
        if attribute(note, "w:id") not in cited:
            remove(note)
