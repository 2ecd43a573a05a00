"""The registry of formats. Each file here says what its format accepts, and imports nothing heavy to say it."""

from functools import cache

from fetchwell.convert.formats import (
    binary,
    csv,
    gzip,
    html,
    json,
    mail,
    markdown,
    notebook,
    office,
    pdf,
    picture,
    subtitles,
    text,
    xml,
)
from fetchwell.convert.formats.declaration import Format
from fetchwell.system.plugins import load_plugins

BUILT_IN = (
    pdf.FORMAT,
    office.FORMAT,
    picture.FORMAT,
    gzip.FORMAT,
    binary.FORMAT,
    markdown.FORMAT,
    mail.FORMAT,
    notebook.FORMAT,
    subtitles.FORMAT,
    html.FORMAT,
    xml.FORMAT,
    csv.FORMAT,
    json.FORMAT,
    text.FORMAT,
)
"""Where two formats claim the same content, the earlier one has it."""


@cache
def added() -> tuple[Format, ...]:
    """The formats that other installed packages declare."""
    return load_plugins("fetchwell.formats", Format)
