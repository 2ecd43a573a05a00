"""Markdown."""

from fetchwell.convert.formats.declaration import Format

FORMAT = Format(
    name="markdown",
    convert="fetchwell.convert.data.text:convert_markdown_bytes",
    media_types=("text/markdown",),
    suffixes=("md", "mdx", "markdown"),
    recognises=lambda probe: probe.labelled == "markdown",  # it may open with anything, even <html>
)
