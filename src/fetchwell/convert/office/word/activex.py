"""The ActiveX controls of a Word form, which is also how LibreOffice saves its own. The format is in [MS-OFORMS]."""

import struct
from contextlib import suppress

from fetchwell.convert.office.compound import READING_ERRORS, open_compound
from fetchwell.convert.office.package import Package
from fetchwell.convert.office.xml import Element, ancestors, attribute, descendants, make, remove, text_of
from fetchwell.convert.text.characters import single_line, visible_text
from fetchwell.convert.text.symbols import check_box

# How the class ids start: of text, list and combo boxes, and of check boxes, option and toggle buttons.
_FIELDS = ("8BD21D10", "8BD21D20", "8BD21D30")
_BUTTONS = ("8BD21D40", "8BD21D50", "8BD21D60")
_WIDTHS = (4, 4, 4, 4, 1, 1, 1, 1, 0, 2, 4, 2, 2, 2, 2, 2, 1, 1, 1, 0, 1, 1, 4, 4, 4, 4, 4, 2, 2, 2, 0, 0, 4)
"""Of the properties, in the order of the bits that say which are stored."""
_SIZE, _PASSWORD, _VALUE, _CAPTION = 8, 9, 22, 23
_IS_NARROW = 1 << 31


def write_activex(package: Package, name: str, body: Element) -> None:
    for control in descendants(body, "w:control"):
        holder = next(ancestors(control, "w:object w:pict"), None)
        if holder is not None and (run := holder.getparent()) is not None:
            with suppress(*READING_ERRORS):
                if text := _shown(package, package.target(name, attribute(control, "r:id"))):
                    before = "".join(map(text_of, descendants(run.getprevious(), "w:t")))
                    holder.addprevious(make("w:t", text=f"{' ' * (not before.endswith(' '))}{text} "))
                    remove(holder)


def _shown(package: Package, part: str) -> str:
    description = package.read(part)
    values = description.attrib.values() if description is not None else ()
    kind = next((kind for value in values if (kind := str(value)[1:9].upper()) in (*_FIELDS, *_BUTTONS)), None)
    if kind is None:
        return ""
    with open_compound(package.parts.pop(package.related(part, "activeXControlBinary"))) as file:
        value, caption = _value_and_caption(file.openstream("contents").read())
    return f"{check_box(value == '1')} {caption}".strip() if kind in _BUTTONS else value


def _value_and_caption(data: bytes) -> tuple[str, str]:
    """Each property is aligned to its width. Those of the texts are their lengths, and the texts come last."""
    (stored,), at = struct.unpack_from("<Q", data, 4), 12
    properties = {}
    for bit, width in enumerate(_WIDTHS):
        if width and stored >> bit & 1:
            at += -at % width
            properties[bit] = int.from_bytes(data[at : at + width], "little")
            at += width
    at += -at % 4 + 8 * (stored >> _SIZE & 1)
    texts = []
    for bit in (_VALUE, _CAPTION):
        is_narrow, length = divmod(properties.get(bit, 0), _IS_NARROW)
        text = data[at : at + length].decode("latin-1" if is_narrow else "utf-16-le", "replace")
        texts.append(single_line(visible_text(text)))
        at += length + -length % 4
    return "" if properties.get(_PASSWORD) else texts[0], texts[1]
