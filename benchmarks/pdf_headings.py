"""Headings found in PDFs, against their own bookmarks, which the converter is not shown."""

import argparse
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path
from statistics import fmean

from pypdfium2 import PdfDocument

import fetchwell
from benchmarks.support import print_table

_HEADING = re.compile(r"^#{1,6} (.*)", re.MULTILINE)
_CODE = re.compile(r"^```.*?^```", re.MULTILINE | re.DOTALL)
_MARKUP = re.compile(r"</?[a-z]+>|(?<=\])\(\S*?\)|[*_`\\]")
_NUMBER = re.compile(r"^(?:(?:chapter|appendix|part|section|(?:\d+|[a-z]|[ivx]+)(?:\.\d+)*[.:)]?) )*")


def keys(titles: Iterable[str]) -> Counter[str]:
    """Titles are compared by their letters, since a bookmark often lacks the number."""
    plain = (unicodedata.normalize("NFKD", _MARKUP.sub("", title)).lower().strip() for title in titles)
    return Counter(filter(None, (re.sub(r"[\W\d_]", "", _NUMBER.sub("", title)) for title in plain)))


def bookmarks(path: Path) -> Counter[str]:
    return keys(bookmark.get_title() for bookmark in PdfDocument(path).get_toc())


def pages_only(path: Path) -> bytes:
    """A copy without the bookmarks and the structure tags."""
    copy, saved = PdfDocument.new(), io.BytesIO()
    copy.import_pages(PdfDocument(path))
    copy.save(saved)
    return saved.getvalue()


def score(expected: Counter[str], markdown: str) -> tuple[float, float, float]:
    """F1, precision and recall."""
    found = keys(_HEADING.findall(_CODE.sub("", markdown)))
    right = (expected & found).total()
    return 2 * right / (expected.total() + found.total()), right / (found.total() or 1), right / expected.total()


def ours(data: bytes) -> str:
    try:
        return fetchwell.extract(data, workers=0).markdown
    except fetchwell.FetchError:
        return ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a folder of PDFs with bookmarks")
    parser.add_argument("--hide", type=Path, metavar="OUT", help="only write the copies for a peer to this folder")
    parser.add_argument(
        "--peer", type=Path, metavar="FOLDER", help="score too the NAME.md files that a peer made of those"
    )
    arguments = parser.parse_args()
    truths = {path: titles for path in sorted(arguments.folder.glob("*.pdf")) if (titles := bookmarks(path))}
    if arguments.hide:
        arguments.hide.mkdir(parents=True, exist_ok=True)
        for path in truths:
            (arguments.hide / path.name).write_bytes(pages_only(path))
        return
    converters: dict[str, Callable[[Path], str]] = {
        "fetchwell, bookmarks hidden": lambda path: ours(pages_only(path)),
        "fetchwell, as the file is": lambda path: ours(path.read_bytes()),
    }
    if arguments.peer:
        converters["peer, bookmarks hidden"] = lambda path: (arguments.peer / f"{path.stem}.md").read_text("utf-8")
    rows = [
        (name, *map(fmean, zip(*(score(titles, convert(path)) for path, titles in truths.items()), strict=True)))
        for name, convert in converters.items()
    ]
    print_table((f"{len(truths)} documents", "F1", "precision", "recall"), rows)


if __name__ == "__main__":
    main()
