"""A zipped document: unpacked within limits, edited part by part, and packed again for anydoc."""

import io
import posixpath
import re
import zlib
from typing import NamedTuple
from urllib.parse import unquote
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from fetchwell.convert.office.insets import Insets
from fetchwell.convert.office.xml import Element, children, first, parse, serialise, text_of
from fetchwell.convert.text.titles import one_line
from fetchwell.core.errors import NoContent, TooLarge
from fetchwell.core.limits import MAX_UNPACKED_BYTES, MB
from fetchwell.core.notices import Notice

LOCKED = Notice("locked", "The document is locked: it is encrypted and needs a password. Look for an open copy.")
DAMAGED = Notice("damaged", "The document is damaged or incomplete, and cannot be opened. Look for another copy.")
MALFORMED = Notice("malformed", "Some of the document's XML is malformed, so text may be missing.")

_CUT_SHORT = Notice("cut_short", "The document is damaged: its end is missing, as after a broken download.")
_PACKED_OTHERWISE = Notice(
    "unsupported",
    "The content is a ZIP archive packed by a method other than Deflate, not a document that can be read.",
)
_UNPACKING_ERRORS = (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError)
_MEDIA = re.compile(
    r"\.(?:png|jpe?g|gif|bmp|tiff?|webp|[ew]mf|wdp|mp[34]|m4[av]|mov|wm[av]|avi|wav|[ot]tf|woff2?)$", re.I
)
_METADATA_PART = re.compile(r"docProps/core\.xml|meta\.xml|.*\.opf")
_MOST_PARTS = 20_000


class Relation(NamedTuple):
    kind: str
    """The last word of its type, such as `styles` or `hyperlink`."""
    target: str
    """As it is written, which for a link is its address."""
    part: str


class Package:
    def __init__(self, parts: dict[str, bytes]) -> None:
        self.parts = parts
        self.notices: list[Notice] = []
        self.truncated = False
        self.insets = Insets()
        self._trees: dict[str, Element | None] = {}
        self._relations: dict[str, dict[str, Relation]] = {}

    def parse(self, name: str) -> Element | None:
        """A tree of the caller's own, to edit and then `write`."""
        if not self.parts.get(name):
            return None
        root, is_sound = parse(self.parts[name])
        if not is_sound:  # parsers mend XML in different ways, and anydoc must not see text that we did not
            self.parts[name] = b"" if root is None else serialise(root)
            self.note(MALFORMED)
        return root

    def read(self, name: str) -> Element | None:
        """A shared tree, for a part that many others refer to."""
        if name not in self._trees:
            self._trees[name] = self.parse(name)
        return self._trees[name]

    def write(self, name: str, root: Element) -> None:
        self.parts.pop(name, None)  # a large part should not be held twice
        self.parts[name] = serialise(root)

    def note(self, notice: Notice) -> None:
        if notice not in self.notices:
            self.notices.append(notice)

    def relations(self, name: str) -> dict[str, Relation]:
        """What a part refers to, by id. The package itself has the empty name."""
        if name not in self._relations:
            folder, file = posixpath.split(name)
            listed = children(self.parse(posixpath.join(folder, "_rels", f"{file}.rels")), "*:Relationship")
            self._relations[name] = {
                item.get("Id", ""): Relation(
                    item.get("Type", "").rpartition("/")[2], target := item.get("Target", ""), resolve(name, target)
                )
                for item in listed
            }
        return self._relations[name]

    def related(self, name: str, kind: str, usual: str = "") -> str:
        """The part of this kind that `name` refers to, else the one at the usual place beside it."""
        found = [(key, relation.part) for key, relation in self.relations(name).items() if relation.kind == kind]
        return min(found)[1] if found else usual and resolve(name, usual)

    def target(self, name: str, key: str) -> str:
        """The part that `name` refers to by this id."""
        relation = self.relations(name).get(key)
        return relation.part if relation else ""

    def metadata(self) -> dict[str, str]:
        """Dublin Core fields: title, creator, language."""
        data = next((part for name, part in self.parts.items() if _METADATA_PART.fullmatch(name)), b"")
        root, _ = parse(data)
        return {name: one_line(text_of(first(root, f"dc:{name}"))) for name in ("title", "creator", "language")}

    def zipped(self) -> bytes:
        with ZipFile(buffer := io.BytesIO(), "w") as archive:
            for name, part in self.parts.items():
                archive.writestr(name, part)
        return buffer.getvalue()


def resolve(name: str, reference: str) -> str:
    """The name of the part that `reference`, written in the part `name`, leads to."""
    path = unquote(reference.partition("#")[0].partition("?")[0])
    return posixpath.normpath(posixpath.join("/", posixpath.dirname(name), path)).lstrip("/")


def unpack(data: bytes) -> Package:
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            entries = [entry for entry in archive.infolist() if entry.filename]
            size = sum(entry.file_size for entry in entries if not _MEDIA.search(entry.filename))
            if size > MAX_UNPACKED_BYTES or len(entries) > _MOST_PARTS:
                raise TooLarge(
                    f"The document unpacks to more than {MAX_UNPACKED_BYTES // MB} MB or {_MOST_PARTS} parts. "
                    "Look for a smaller version."
                )
            return Package({entry.filename: _read(archive, entry) for entry in entries})
    except _UNPACKING_ERRORS:
        raise NoContent(DAMAGED if b"PK\x05\x06" in data[-(2**16) - 22 : -18] else _CUT_SHORT) from None


def _read(archive: ZipFile, entry: ZipInfo) -> bytes:
    if _MEDIA.search(entry.filename):
        return b""
    if entry.flag_bits & 1:
        raise NoContent(LOCKED)
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # zipfile bounds the output of no other method
        raise NoContent(_PACKED_OTHERWISE)
    with archive.open(entry) as part:
        return part.read(entry.file_size)  # a part that understates its size stops here and fails its checksum
