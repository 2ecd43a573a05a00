"""What an OpenDocument form holds, and the readings printed above words."""

from fetchwell.convert.office.xml import (
    Element,
    attribute,
    children,
    descendants,
    is_true,
    local_name,
    number,
    tag,
    text_of,
)
from fetchwell.convert.text.symbols import check_box

_XML_ID = "{http://www.w3.org/XML/1998/namespace}id"


def write_fields(body: Element) -> None:
    for reading in descendants(body, "text:ruby-text"):
        reading.text = f"({reading.text})" if reading.text else ""
    for mark in descendants(body, "field:fieldmark"):
        _replace(mark, _field_text(mark))
    controls = {each.get(_XML_ID) or attribute(each, "form:id"): each for each in descendants(body, "form:*")}
    for shape in descendants(body, "draw:control"):
        control = controls.pop(attribute(shape, "draw:control"), None)
        _replace(shape, "" if control is None else _control_text(control))


def _replace(element: Element, text: str) -> None:
    """It keeps its attributes, which may hide it."""
    parent = element.getparent()
    is_inline = parent is not None and local_name(parent) in ("p", "h", "span", "a")
    element[:] = []
    element.tag, element.text = tag("text:span" if is_inline else "text:p"), text


def _field_text(mark: Element) -> str:
    """A field of a Word form, as LibreOffice saves it."""
    settings = [(attribute(each, "field:name"), attribute(each, "field:value")) for each in mark]
    if attribute(mark, "field:type").endswith("FORMCHECKBOX"):
        return check_box(is_true(dict(settings).get("Checkbox_Checked")))
    entries = dict(enumerate(value for name, value in settings if name == "Dropdown_ListEntry"))
    return entries.get(int(number(dict(settings).get("Dropdown_Selected"))), "")


def _control_text(control: Element) -> str:
    def setting(name: str, holder: Element = control) -> str:
        return attribute(holder, f"form:current-{name}") or attribute(holder, f"form:{name}")

    match local_name(control):
        case "checkbox" | "radio":
            is_ticked = setting("state") == "checked" or is_true(setting("selected"))
            return f"{check_box(is_ticked)} {setting('label')} "
        case "listbox":
            chosen = (each for each in children(control, "form:option") if is_true(setting("selected", each)))
            return ", ".join(setting("label", each) or text_of(each) for each in chosen)
        case "fixed-text" | "frame":
            return setting("label")
        case "password" | "hidden" | "button":
            return ""
    return setting("value") or " ".join(map(text_of, children(control, "text:p")))
