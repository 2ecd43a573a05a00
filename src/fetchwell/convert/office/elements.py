"""Changes to chosen elements of an XML part, which leave every other byte as it is."""

import re
from collections.abc import Callable

from fetchwell.convert.text.marks import Script, in_script

_TEXT = re.compile(rb"(?<![^>])[^<>]++(?![^<])")


def set_in_script(part: bytes, names: bytes, script_of: Callable[[bytes], Script]) -> bytes:
    """Apply what `script_of` says of each start tag that matches `names`. A hidden element goes altogether."""
    pieces, done = [], 0
    scripts: list[Script] = [""]
    for tag in re.finditer(rb"<(/?)(?:%s)(?:\s[^<>]*)?>" % names, part):
        outer, between = scripts[-1], part[done : tag.start()]
        if outer != "hidden":
            pieces.append(_TEXT.sub(in_script(rb"\g<0>", outer), between) if outer else between)
        script = outer if tag[1] or outer == "hidden" else script_of(tag[0]) or outer
        if script != "hidden":
            pieces.append(tag[0])
        if tag[1]:
            del scripts[max(len(scripts) - 1, 1) :]
        elif not tag[0].endswith(b"/>"):
            scripts.append(script)
        done = tag.end()
    return b"".join([*pieces, part[done:]])
