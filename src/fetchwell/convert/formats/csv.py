"""Separated values."""

from fetchwell.convert.formats.declaration import Format

FORMAT = Format(
    name="csv",
    convert="fetchwell.convert.data.csv:convert_csv",
    media_types=("text/csv", "text/comma-separated-values", "text/tab-separated-values"),
    suffixes=("csv", "tsv"),
    recognises=lambda probe: probe.labelled == "csv",  # its first cell may look like JSON
)
