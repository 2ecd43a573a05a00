"""What can be read of a video."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from turbohtml import Element

from fetchwell.convert.html.tree import make
from fetchwell.sites.shapes.base import Hyperlink, Shape, paragraphs
from fetchwell.sites.values import Label, line

_PARAGRAPH_SECS = 60


class Cue(NamedTuple):
    seconds: int
    text: str


@dataclass(kw_only=True)
class Video(Shape):
    is_prose = False

    seconds: int = 0
    description: str = ""
    chapters: Sequence[Cue] = ()
    captions: Sequence[Cue] = ()

    def summary(self) -> Sequence[Label | Hyperlink]:
        return (*super().summary(), f"length {_clock(self.seconds)}" if self.seconds else None)

    def blocks(self) -> Iterator[Element]:
        yield from paragraphs(self.description)
        if not all(chapter.text in self.description for chapter in self.chapters):
            yield make("h2", "Chapters")
            yield make("ul", *(make("li", f"{_clock(start)} {line(name)}") for start, name in self.chapters))
        if self.captions:
            yield make("h2", "Transcript")
            yield from _transcript(self.captions)


def _transcript(captions: Sequence[Cue]) -> Iterator[Element]:
    """A time on every caption would cost more than its words."""
    passages: list[tuple[int, list[str]]] = []
    for seconds, text in captions:
        if not passages or seconds >= passages[-1][0] + _PARAGRAPH_SECS:
            passages.append((seconds, []))
        passages[-1][1].append(text)
    return (make("p", f"({_clock(seconds)}) {' '.join(texts)}") for seconds, texts in passages)


def _clock(seconds: int) -> str:
    hours, minutes = divmod(seconds // 60, 60)
    return f"{hours}:{minutes:02}:{seconds % 60:02}" if hours else f"{minutes}:{seconds % 60:02}"
