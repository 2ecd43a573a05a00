"""An OpenDocument file saved as one XML file, taken apart into the files of the zipped kind."""

import re
from copy import deepcopy

from fetchwell.convert.office.package import DAMAGED, MALFORMED, Package
from fetchwell.convert.office.xml import children, find, local_name, make, parse, serialise, tag
from fetchwell.core.errors import NoContent

_PICTURE_DATA = re.compile(rb"(?<=<office:binary-data>)[^<]++")  # one may be over the parser's limit


def unflatten(data: bytes) -> Package:
    root, is_sound = parse(_PICTURE_DATA.sub(b"", data))
    if root is None or (kind := find(root, "office:body/office:*")) is None:
        raise NoContent(DAMAGED)
    shared = children(root, "office:styles office:master-styles")
    parts = {
        "meta.xml": make("office:document-meta", *children(root, "office:meta")),
        "styles.xml": make(
            "office:document-styles", *shared, *map(deepcopy, children(root, "office:automatic-styles"))
        ),
        "content.xml": root,
    }
    root.tag = tag("office:document-content")
    mimetype = f"application/vnd.oasis.opendocument.{local_name(kind)}".encode()
    package = Package({"mimetype": mimetype} | {name: serialise(part) for name, part in parts.items()})
    if not is_sound:
        package.note(MALFORMED)
    return package
