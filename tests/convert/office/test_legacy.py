"""The files in legacy/ were saved by LibreOffice 7.4 in the formats of Office 97."""

import lzma
import random
from contextlib import suppress
from pathlib import Path

import pytest

from fetchwell import FetchError, extract

POWERS = "10<sup>42</sup> of H<sub>2</sub>O"


def saved(suffix):
    return lzma.decompress((Path(__file__).parent / "legacy" / f"powers.{suffix}.xz").read_bytes())


def test_doc_keeps_scripts_and_loses_deleted_and_hidden_text():
    page = extract(saved("doc"))
    assert page.markdown == f"{POWERS}, x<sup>-q</sup>\n\nPay in 60 days"
    assert page.title.startswith("10⁴² of H₂O")


def test_ppt_keeps_scripts():
    assert extract(saved("ppt")).markdown == f"{POWERS}, x<sup>-q</sup>"


def test_xls_keeps_scripts_in_narrow_and_wide_strings_that_span_several_records():
    rows = [f"| {('ab ' if n % 2 else 'αβ ') * 150}{n}: {POWERS} |" for n in range(1, 41)]
    assert extract(saved("xls")).markdown.splitlines()[2:] == rows


@pytest.mark.parametrize("suffix", ["doc", "xls", "ppt"])
def test_damage_gives_text_or_a_typed_error(suffix):
    rng, whole, read = random.Random(suffix), saved(suffix), 0
    for _ in range(60):
        data = bytearray(whole)
        for _ in range(4):
            data[rng.choice((1, -1)) * rng.randrange(8, 8000)] = rng.randrange(256)
        with suppress(FetchError):
            read += bool(extract(bytes(data)).markdown)
    assert read
