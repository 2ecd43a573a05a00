"""Why a document gives no text. "Damaged" and "blank" are said only when nothing else explains it."""

import re
from collections.abc import Iterable

from fetchwell.convert.office.package import DAMAGED, LOCKED, Package
from fetchwell.core.notices import Notice

_BY_PART = {
    r"Index/Document\.iwa|Index\.zip": "an Apple Pages, Numbers or Keynote file",
    r".*\.fdseq": "an XPS document",
    r"visio/document\.xml": "a Visio drawing",
    r"content\.xml": "an OpenDocument drawing, formula or database",
}
_BY_STREAM = {
    "__properties_version1.0": "an Outlook message",
    "VisioDocument": "a Visio drawing",
    "Quill": "a Publisher file",
    "HwpSummaryInformation": "a Hangul document",
}
_OLD_WORD = re.compile(rb"\xdc\xa5[\x65-\x69]\0")  # the start of the text stream of Word 6 and 95
_PICTURES = re.compile(rb"<(?:\w+:)?(?:blip|imagedata|image|img|oleObject|OLEObject)[\s/>]|\\pict\b")
_BODY_PART = re.compile(r"(?!.*(?:[Ll]ayout|[Mm]aster|theme|styles)).*\.(?:xml|x?html?)")
_HIDDEN = re.compile(rb'state="(?:veryH|h)idden"|hidden="(?:1|true)"|table:(?:display="false|visibility="collapse)"')


def unknown_kind(data: bytes, package: Package) -> Notice:
    """For a ZIP archive or a compound file that is none of the documents we read."""
    if package.parts:
        kinds = (kind for part, kind in _BY_PART.items() if any(re.fullmatch(part, name) for name in package.parts))
        return _unsupported(next(kinds, "a ZIP archive"))
    if _has_stream(data, "EncryptedPackage"):
        return LOCKED
    kinds = (kind for stream, kind in _BY_STREAM.items() if _has_stream(data, stream))
    return _unsupported(next(kinds, "a damaged or unknown Microsoft compound file"))


def unreadable(data: bytes) -> Notice:
    """For a document of a known kind that anydoc refuses."""
    if not data.startswith(b"PK") and (_OLD_WORD.search(data) or _has_stream(data, "PP40")):
        return _unsupported("in a format of Office 95 or earlier")
    return DAMAGED


def without_text(originals: Iterable[tuple[str, bytes]], had_text: bool) -> Notice:
    """`originals` are the document's parts before we edited them, and `had_text` is whether those gave any."""
    parts = [part for name, part in originals if _BODY_PART.fullmatch(name)]
    if any(map(_PICTURES.search, parts)):
        return Notice(
            "no_text", "The document holds only pictures or embedded objects. Save it and open it in a viewer."
        )
    if had_text or any(map(_HIDDEN.search, parts)):
        return Notice("hidden_text", "All the text of the document is hidden, or too small or faint to be seen.")
    return Notice("blank", "The document is blank: it holds no text.")


def _unsupported(kind: str) -> Notice:
    return Notice("unsupported", f"The content is {kind}, not a document that can be read. Fetch it raw or save it.")


def _has_stream(data: bytes, name: str) -> bool:
    return name.encode("utf-16-le") in data
