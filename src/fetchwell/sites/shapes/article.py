"""One text by one author."""

from collections.abc import Iterator
from dataclasses import dataclass

from turbohtml import Element

from fetchwell.convert.html.tree import make
from fetchwell.sites.shapes.base import Shape, shown
from fetchwell.sites.values import Label, line


@dataclass(kw_only=True)
class Article(Shape):
    body: Element | None
    subtitle: Label = None

    def blocks(self) -> Iterator[Element]:
        for body in shown(self.body):
            yield make("p", line(self.subtitle))
            yield body
