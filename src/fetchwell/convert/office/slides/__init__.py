"""Edits to a PPTX file."""

from fetchwell.convert.office.appearance import Bounds
from fetchwell.convert.office.package import Package
from fetchwell.convert.office.slides.arrangement import arrange, repeat_merged_cells, text_box, write_charts
from fetchwell.convert.office.slides.slide import Slide
from fetchwell.convert.office.xml import attribute, children, find, number, remove
from fetchwell.convert.text.marks import slide_mark
from fetchwell.core.ranges import chosen_numbers


def edit_slides(package: Package, pages: str | None) -> None:
    name = package.related("", "officeDocument", "ppt/presentation.xml")
    if (presentation := package.parse(name)) is None:
        return
    size = find(presentation, "p:sldSz")
    area = None if size is None else Bounds(0, 0, number(size.get("cx")), number(size.get("cy")))
    defaults = find(presentation, "p:defaultTextStyle")
    listed = children(find(presentation, "p:sldIdLst"), "p:sldId")
    chosen = set(chosen_numbers(pages, len(listed), "slide"))
    parts: dict[str, int] = {}
    for position, entry in enumerate(listed, 1):
        part = package.target(name, attribute(entry, "r:id"))
        if position not in chosen or parts.setdefault(part, position) != position:
            remove(entry)
    package.write(name, presentation)
    for part, position in parts.items():
        if (slide := Slide.open(package, part, defaults)) is not None:
            slide.remove_unseen(area)
            arrange(slide, slide.tree)
            write_charts(package, part, slide.tree)
            repeat_merged_cells(slide.tree)
            slide.tree.insert(0, text_box(slide_mark(position, is_hidden=slide.root.get("show") in ("0", "false"))))
            package.write(part, slide.root)
    for part in {package.related(part, "notesSlide") for part in parts}:
        if (notes := Slide.open(package, part, defaults)) is not None:
            notes.remove_unseen(None)
            package.write(part, notes.root)
