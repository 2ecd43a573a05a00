"""What a format says about itself, and what it is shown of some content in order to claim it."""

from collections.abc import Callable
from dataclasses import dataclass

from fetchwell.core.models import Page, Source
from fetchwell.core.options import Style

Converter = Callable[[Source, Style], Page]


@dataclass(frozen=True, slots=True, kw_only=True)
class Probe:
    """The start of some content, and its labels."""

    head: bytes
    """The first 4 KB. It is empty if the content was passed as a string."""
    text: str
    """The same as text, in which only the ASCII is sure to be right."""
    is_binary: bool
    root: str | None
    """The name, in lower case, in the doctype or the tag that the text opens with."""
    subtype: str
    """Of the content type: `json` for `application/json`."""
    suffix: str
    labelled: str | None
    """The name of the format that the content type, or else the suffix, belongs to."""

    @property
    def is_labelled_plain(self) -> bool:
        """Then what looks like markup in it is text."""
        return self.subtype == "plain" or "script" in self.subtype


def _never(probe: Probe) -> bool:
    return False


@dataclass(frozen=True, slots=True, kw_only=True)
class Format:
    """A kind of content, and its converter.

    Content goes to the first format that `recognises` it, else to the one that its labels name, else to the first
    that it `resembles`.
    """

    name: str
    convert: Converter | str
    """A function, or `module:function` to import it on first use."""
    media_types: tuple[str, ...] = ()
    suffixes: tuple[str, ...] = ()
    """Of the file name in the URL, in lower case and without the dot."""
    recognises: Callable[[Probe], object] = _never
    """True if the content is surely of this format, whatever its labels say."""
    resembles: Callable[[Probe], object] = _never
    needs_whole: bool = False
    """A part of it is useless, so it may be as large as a document, and beyond that is refused instead of cut."""
    needs_worker: bool = False
    """A small file can crash its converter or make it run away, so it runs in a worker process by default."""
    takes_selectors: bool = False
    """It is HTML or may hold some, so `selector` and `exclude` are passed to its converter instead of refused."""
