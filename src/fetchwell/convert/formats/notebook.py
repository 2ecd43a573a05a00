"""Jupyter notebooks."""

import re

from fetchwell.convert.formats.declaration import Format, Probe
from fetchwell.core.patterns import lazy_pattern

_START = lazy_pattern(r'\s*\{\s*(?:"cells"\s*:\s*\[\s*\{.*?"cell_type"|"nbformat(?:_minor)?")\s*:', re.DOTALL)


def _is_named(probe: Probe) -> bool:
    return (probe.labelled == "notebook" or probe.suffix == "ipynb") and probe.text.lstrip().startswith("{")


FORMAT = Format(
    name="notebook",
    convert="fetchwell.convert.data.notebook:convert_notebook",
    media_types=("application/x-ipynb+json",),
    suffixes=("ipynb",),
    recognises=lambda probe: _START.match(probe.text) or _is_named(probe),
    needs_whole=True,
    needs_worker=True,  # parsed JSON can take thirty times its size
)
