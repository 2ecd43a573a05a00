"""The abstract of a paper, with what is needed to cite it and to read on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from turbohtml import Element

from fetchwell.convert.html.tree import make
from fetchwell.sites.shapes.base import Hyperlink, Shape, shown
from fetchwell.sites.values import Label, line


@dataclass(kw_only=True)
class Paper(Shape):
    authors: Sequence[Label]
    abstract: Element
    full_text: Sequence[Hyperlink] = ()
    record: Sequence[tuple[str, Element]] = ()
    """Named fields, such as its subjects and its journal."""

    def summary(self) -> Sequence[Label | Hyperlink]:
        return (*self.details, *self.full_text)

    def blocks(self) -> Iterator[Element]:
        yield make("p", ", ".join(filter(None, map(line, self.authors))))
        yield from shown(self.abstract)
        fields = ((name, value) for name, element in self.record for value in shown(element))
        yield make("ul", *(make("li", f"{line(name)}: ", *value.children) for name, value in fields))
