"""URL fragments that choose what a reader gives, and so must reach it."""

import re

# GitHub writes #L10-L20 or #L10C3-L20C7, and GitLab #L10-20.
_LINES = re.compile(r"L(\d{1,9})(?:C\d+)?(?:-L?(\d{1,9})(?:C\d+)?)?")
_SHEET = re.compile(r"gid=\d+(?:&.*)?")


def line_range(fragment: str) -> range | None:
    """The numbers of the lines that the fragment names, counted from 1."""
    if (found := _LINES.fullmatch(fragment)) is None:
        return None
    first, last = sorted((int(found[1]), int(found[2] or found[1])))
    return range(max(first, 1), last + 1) or None


def chosen_by(fragment: str) -> str:
    """The fragment if it is one of these. Any other names a section, which is cut from the one copy of the page."""
    return fragment if line_range(fragment) or _SHEET.fullmatch(fragment) else ""
