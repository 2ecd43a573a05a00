"""Feeds and other XML."""

from fetchwell.convert.formats.declaration import Format

FEED_ROOTS = {"rss", "feed", "rdf:rdf"}

FORMAT = Format(
    name="xml",
    convert="fetchwell.convert.data.xml:convert_xml",
    media_types=("application/xml",),
    suffixes=("xml",),
    recognises=lambda probe: probe.root in FEED_ROOTS,
    resembles=lambda probe: probe.text.lstrip().startswith("<?xml") or (probe.root and not probe.is_labelled_plain),
)
