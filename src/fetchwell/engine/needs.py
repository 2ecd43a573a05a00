"""How much of a page a call needs, so that no more is converted."""

from dataclasses import replace

from fetchwell.core.models import Need
from fetchwell.core.options import PartOptions, Style
from fetchwell.core.patterns import lazy_pattern

_PAGE = lazy_pattern(r"page=(\d{1,9})(?!\d)")


def need_of(options: PartOptions, fragment: str = "") -> Need:
    if options.query or options.outline or options.section or options.json_path:
        return Need()
    if fragment:
        return Need(page=int(found[1]) if (found := _PAGE.match(fragment)) else None)
    if options.max_chars is None:
        return Need()
    # Where a part ends depends on the text after it.
    return Need(chars=(options.start_index or 0) + 2 * options.max_chars + 1000)


def style_for(style: Style, options: PartOptions, fragment: str = "") -> Style:
    """A query or a section also looks at what is not the main content."""
    return replace(style, keep_rest=True) if options.query or options.section or fragment else style
