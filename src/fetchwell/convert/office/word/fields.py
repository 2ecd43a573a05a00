"""What a Word form holds, and the readings printed above words. anydoc reads neither."""

import re
from copy import deepcopy
from itertools import islice

from fetchwell.convert.office.word.styles import is_on
from fetchwell.convert.office.xml import (
    Element,
    attribute,
    children,
    descendants,
    find,
    first,
    is_true,
    local_name,
    make,
    number,
    remove,
    text_of,
)
from fetchwell.convert.text.symbols import RUBY_FIELD, check_box

_MOST_RUNS = 20
_BUTTON = re.compile(r"\s*MACROBUTTON\s+\S+\s+(.+)", re.DOTALL)


def write_fields(root: Element) -> None:
    """Put what a field shows in a run before it, which has the field's own look and may be hidden with it."""
    open_fields: list[tuple[Element, list[str]] | None] = []
    for element in descendants(root, "w:fldChar w:instrText"):
        kind = attribute(element, "w:fldCharType")
        field = open_fields[-1] if open_fields else None
        if kind == "begin":
            open_fields.append((element, []))
        elif local_name(element) == "instrText" and field:
            field[1].append(text_of(element))
        elif kind == "end" and open_fields:
            open_fields.pop()
            if field:
                _write_field(field[0], "".join(field[1]), element)
    for control in descendants(root, "w:sdt"):
        _write_control(control)


def _write_field(start: Element, code: str, end: Element) -> None:
    run = start.getparent()
    if run is None or not (text := _shown(find(start, "w:ffData"), code)):
        return
    for later in [] if end.getparent() is run else _runs_up_to(run, end):  # some programs store the result as well
        for result in children(later, "w:t w:sym"):
            remove(result)
    run.addprevious(_run_like(run, text))


def _runs_up_to(run: Element, end: Element) -> list[Element]:
    runs: list[Element] = []
    for later in islice(run.itersiblings(), _MOST_RUNS):
        if later is end.getparent():
            return runs
        runs.append(later)
    return []


def _shown(form: Element | None, code: str) -> str:
    if (box := find(form, "w:checkBox")) is not None:
        state = find(box, "w:checked")
        return check_box(is_on(find(box, "w:default") if state is None else state))
    if (menu := find(form, "w:ddList")) is not None:
        choice = attribute(find(menu, "w:result"), "w:val") or attribute(find(menu, "w:default"), "w:val")
        return attribute(dict(enumerate(children(menu, "w:listEntry"))).get(int(number(choice))), "w:val")
    if ruby := RUBY_FIELD.search(code):
        return f"{ruby['base']}({ruby['reading']})"
    return button[1].strip() if (button := _BUTTON.match(code)) else ""


def _write_control(control: Element) -> None:
    content, parent = find(control, "w:sdtContent"), control.getparent()
    box = find(control, "w:sdtPr/w14:checkbox")
    if box is not None and (run := first(content, "w:r")) is not None:  # its sign may be a letter of any font
        state = find(box, "w14:checked")
        for sign in descendants(content, "w:t w:sym"):
            remove(sign)
        run.append(make("w:t", text=check_box(state is not None and is_true(attribute(state, "w14:val") or "1"))))
    if parent is not None and local_name(parent) == "tbl":  # a repeating section, whose rows anydoc passes over
        for row in children(content, "w:tr w:sdt"):
            control.addprevious(row)


def write_ruby(root: Element) -> None:
    """As on web pages, a reading follows its word in brackets."""
    for ruby in descendants(root, "w:ruby"):
        base, reading = ("".join(map(text_of, descendants(find(ruby, name), "w:t"))) for name in ("w:rubyBase", "w:rt"))
        ruby.addprevious(make("w:t", text=f"{base}({reading})" if reading.strip() else base))
        remove(ruby)


def _run_like(model: Element, text: str) -> Element:
    return make("w:r", *map(deepcopy, children(model, "w:rPr")), make("w:t", text=text))
