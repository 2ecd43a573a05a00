"""The pages of a code host: files, a diff and a repository."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from turbohtml import Element

from fetchwell.convert.html.tree import make
from fetchwell.sites.shapes.base import Shape, paragraphs
from fetchwell.sites.shapes.code import Change, File
from fetchwell.sites.shapes.thread import Post, write_posts
from fetchwell.sites.values import Label, line


@dataclass(kw_only=True)
class Files(Shape):
    """A lone file that has the page's title for its name gets no heading of its own."""

    is_prose = False

    files: Sequence[File]
    description: Label = None
    comments: Sequence[Post] = ()

    def blocks(self) -> Iterator[Element]:
        yield make("p", line(self.description))
        for file in self.files:
            is_named = [file.name] == [self.title] * len(self.files)
            if not is_named:
                yield make("h2", line(file.name))
            yield from file.blocks(under=1 if is_named else 2)
        yield from write_posts(self.comments)


@dataclass(kw_only=True)
class Diff(Shape):
    is_prose = False

    changes: Sequence[Change]
    message: str = ""
    comments: Sequence[Post] = ()

    def blocks(self) -> Iterator[Element]:
        yield from paragraphs(self.message)
        for change in self.changes:
            yield make("h2", line(change.path))
            yield change.block()
        yield from write_posts(self.comments)


@dataclass(kw_only=True)
class Repository(Shape):
    description: Label = None
    entries: Sequence[str] = ()
    """The names in this folder. Those of folders end with a slash."""
    readme: File | None = None

    def blocks(self) -> Iterator[Element]:
        yield make("p", line(self.description))
        if self.entries:
            yield make("p", "Files: ", ", ".join(map(line, self.entries)))
        if self.readme:
            yield from self.readme.blocks(under=1)
