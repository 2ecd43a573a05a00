"""Edits to a PPTX file."""

from fetchwell.convert.office.appearance import Box
from fetchwell.convert.office.package import Package
from fetchwell.convert.office.slides.slide import Slide
from fetchwell.convert.office.xml import Element, attribute, children, find, make, number
from fetchwell.convert.text.marks import HIDDEN_SLIDE, SLIDE


def edit_slides(package: Package) -> None:
    name = package.related("", "officeDocument", "ppt/presentation.xml")
    presentation = package.read(name)
    size = find(presentation, "p:sldSz")
    area = None if size is None else Box(0, 0, number(size.get("cx")), number(size.get("cy")))
    defaults = find(presentation, "p:defaultTextStyle")
    listed = children(find(presentation, "p:sldIdLst"), "p:sldId")
    parts = dict.fromkeys(package.target(name, attribute(entry, "r:id")) for entry in listed)
    for part in parts:
        if (slide := Slide.open(package, part, defaults)) is not None:
            slide.remove_unseen(area)
            is_hidden = slide.root.get("show") in ("0", "false")
            slide.tree.insert(0, _text_box(SLIDE + (HIDDEN_SLIDE if is_hidden else "")))
            package.write(part, slide.root)
    for part in {package.related(part, "notesSlide") for part in parts}:
        if (notes := Slide.open(package, part, defaults)) is not None:
            notes.remove_unseen(None)
            package.write(part, notes.root)


def _text_box(text: str) -> Element:
    return make("p:sp", make("p:txBody", make("a:p", make("a:r", make("a:t", text=text)))))
