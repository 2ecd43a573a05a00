"""Numbers as a spreadsheet's format codes show them."""

import re
from collections.abc import Sequence
from datetime import date, timedelta

import anydoc

from fetchwell.convert.office.package import Package
from fetchwell.convert.office.xml import NAMESPACES, Element, make, serialise

_LITERAL = re.compile(r'"[^"]*+"|\\.|[_*].|\[(?![hms]+\])[^]]*+\]')
_EXACT_TIME = re.compile(r"s\]?[.,]0|\[[ms]+\]")
_TIME_PART = re.compile(r"(\[?)([hms])\2*+\]?(?:[.,](0{1,6}))?")
_SECONDS = {"h": 3600, "m": 60, "s": 1}
_LAST_DAY = 2_950_000
_ROW = re.compile(r"^\| n(\d+) \| (.*) \|$", re.MULTILINE)


def is_exact_time(code: str) -> bool:
    """Whether it shows fractions of a second, or counts in minutes or seconds. anydoc writes whole clock times."""
    return bool(_EXACT_TIME.search(_fields(code)))


def exact_time(days: float, code: str, from_1904: bool) -> str | None:
    fields = _fields(code)
    has_date = bool(re.search("[dy]", fields))
    if not abs(days) < _LAST_DAY or (has_date and days < 0):
        return None
    parts = _TIME_PART.findall(fields)
    places = max((len(zeros) for _, _, zeros in parts), default=0)
    seconds, fraction = divmod(int(abs(days) * 86_400 * 10**places + 0.5001), 10**places)
    decimals = f".{fraction:0{places}}" if places else ""
    if has_date or "a/p" in fields or "am/pm" in fields:
        day = (date(1904, 1, 1) if from_1904 else date(1899, 12, 30)) + timedelta(seconds // 86_400)
        clock = f"{seconds // 3600 % 24:02}:{seconds // 60 % 60:02}:{seconds % 60:02}{decimals}"
        return f"{day} {clock}" if has_date else clock
    shown = []
    for part in _TIME_PART.finditer(fields):
        count = seconds // _SECONDS[part[2]]
        count = count if part[1] else count % (24 if part[2] == "h" else 60)
        shown.append(f"{count:0{min(part[0].count(part[2]), 2)}}")
    return "-" * (days < 0) + ":".join(shown) + decimals


def _fields(code: str) -> str:
    return _LITERAL.sub("", code[:255].lower()).partition(";")[0]


def formatted(values: Sequence[tuple[float, str]], from_1904: bool = False) -> list[str]:
    """Each number in its format code, as inline Markdown. anydoc reads them as a sheet, so they look like any cell."""
    if not values:
        return []
    codes = {code: index for index, code in enumerate(dict.fromkeys(code for _, code in values))}
    rows = "".join(
        f'<row><c t="str"><v>n{index}</v></c><c s="{codes[code]}"><v>{value!r}</v></c></row>'
        for index, (value, code) in enumerate(values)
    )
    names = f'xmlns="{NAMESPACES["s"]}" xmlns:r="{NAMESPACES["r"]}"'
    parts = {
        "xl/workbook.xml": f'<workbook {names}><workbookPr date1904="{from_1904:d}"/>'
        '<sheets><sheet name="A" r:id="a"/></sheets></workbook>',
        "xl/_rels/workbook.xml.rels": f'<Relationships xmlns="{NAMESPACES["rel"]}">'
        f'<Relationship Id="a" Type="{NAMESPACES["r"]}/worksheet" Target="a.xml"/></Relationships>',
        "xl/a.xml": f"<worksheet {names}><sheetData>{rows}</sheetData></worksheet>",
    }
    package = Package({name: part.encode() for name, part in parts.items()})
    package.parts["xl/styles.xml"] = serialise(_styles(list(codes)))
    shown = dict(_ROW.findall(anydoc.to_markdown_bytes(package.zipped(), "xlsx")))
    return [
        (is_exact_time(code) and exact_time(value, code, from_1904)) or shown.get(str(index), "").strip()
        for index, (value, code) in enumerate(values)
    ]


def _styles(codes: list[str]) -> Element:
    ids = {str(200 + index): code or "General" for index, code in enumerate(codes)}
    formats = (make("s:numFmt", attributes={"numFmtId": key, "formatCode": code}) for key, code in ids.items())
    styles = (make("s:xf", attributes={"numFmtId": key}) for key in ids)
    return make("s:styleSheet", make("s:numFmts", *formats), make("s:cellXfs", *styles))
