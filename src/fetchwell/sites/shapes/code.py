"""A file and a change to one, as they stand in several shapes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from turbohtml import Element

from fetchwell.convert.html.tree import make
from fetchwell.sites.shapes.base import shown


@dataclass
class File:
    name: str
    lines: Sequence[str] = ()
    rendered: Element | None = None
    """For a file that the site shows as a document, such as a README, in place of `lines`."""

    def blocks(self, under: int) -> Iterator[Element]:
        if self.rendered is not None:
            yield from shown(self.rendered, under)
        else:
            suffix = PurePosixPath(self.name).suffix[1:].lower()
            yield _code(self.lines, suffix if suffix.isalnum() and suffix.isascii() else "")


@dataclass
class Change:
    path: str
    lines: Sequence[str]
    """As in a unified diff: each starts with `+`, `-`, a space or `@@`."""

    def block(self) -> Element:
        return _code(self.lines, "diff") if self.lines else make("p", "(not shown)")


def _code(lines: Sequence[str], language: str) -> Element:
    return make("pre", make("code", "\n".join(lines), **({"class": f"language-{language}"} if language else {})))
