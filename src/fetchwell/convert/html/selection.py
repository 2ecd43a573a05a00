"""Which part of the page is written: its main content, all of it, what a selector matches, or what a caller built."""

from turbohtml import Document, Element, SelectorSyntaxError

from fetchwell.convert.html.content import keep_main_content
from fetchwell.convert.html.content.hints import read_hints
from fetchwell.convert.html.draft import Draft
from fetchwell.convert.html.tree import body_of, make, remove_all
from fetchwell.core.errors import InvalidRequest, NoContent, quoted
from fetchwell.core.notices import Notice
from fetchwell.core.regions import LEFT_OUT

_CONTEXTS = {"li": "ul", "tr": "table", "thead": "table", "tbody": "table", "tfoot": "table"}


def remove_excluded(draft: Draft) -> None:
    if draft.style.exclude is not None:
        remove_all(_select(draft.document, draft.style.exclude))


def select_content(draft: Draft) -> None:
    if draft.content is not None:
        draft.root = draft.content()
    elif draft.style.selector is not None:
        draft.root = _matches(draft.document, draft.style.selector)
    elif (body := body_of(draft.document)) is None or draft.style.full_page:
        draft.root = holder_of([body] if body else [])
    else:
        draft.root = body
        _keep_main_content(draft, body)


def _keep_main_content(draft: Draft, body: Element) -> None:
    for element in draft.boilerplate:
        element.clear()  # it keeps its place while selectors are made, since they count siblings
    hints = read_hints(draft.metadata, draft.source.url)
    style = draft.style
    draft.left_out, draft.rest = keep_main_content(body, hints, names=style.name_left_out, keep_rest=style.keep_rest)
    remove_all(draft.boilerplate)
    if draft.left_out:
        draft.notices.append(LEFT_OUT)


def _select(document: Document, selector: str) -> list[Element]:
    try:
        return document.select(selector)
    except (SelectorSyntaxError, RecursionError) as error:
        message = f"The selector {quoted(selector)} is not valid CSS: {quoted(str(error))}."
        raise InvalidRequest(Notice("bad_selector", message)) from None


def _matches(document: Document, selector: str) -> Element:
    if not (found := _select(document, selector)):
        message = f"The selector {quoted(selector)} matches nothing visible. Try another, or leave it out."
        raise NoContent(Notice("no_match", message))
    inside: set[Element] = set()
    outermost = []
    for element in found:
        if element not in inside:
            outermost.append(element)
            inside.update(element.select("*"))
    return holder_of(outermost)


def holder_of(elements: list[Element]) -> Element:
    """One element around `elements`, each in the context that it needs: a row in a table, an item in a list."""
    if not elements:
        return make("div")
    holder = make("div")
    top = next(reversed(list(elements[0].ancestors)), None)
    if isinstance(top, Document) and top.root is not None and top.root not in elements:
        top.root.append(holder)  # nodes move without being copied only within one document
    box: Element | None = None
    for element in elements:
        tag = _CONTEXTS.get(element.tag, "div")
        if element.tag == "code" and element.closest("pre"):
            tag = "pre"
        if box is None or box.tag != tag or tag in ("div", "pre"):
            holder.append(box := make(tag))
        box.append(element)
    return holder
