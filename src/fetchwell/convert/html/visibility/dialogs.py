"""A page may open with its article in a dialog, over a list of others. Most dialogs only ask for something."""

from turbohtml import Element

from fetchwell.convert.html.draft import Draft
from fetchwell.convert.html.tree import HEADINGS, child_elements, has_more_text, in_page, parent_of, text_size
from fetchwell.convert.text.characters import single_line

_SHORTEST_ARTICLE = 200
_SHORTEST_UNTITLED = 500
_MOST_DIALOGS = 16
_BACKGROUND = ":is(main,[role=main],body > div):is([inert],[aria-hidden=true])"
_ASKS = ("cookie", "consent", "privacy", "newsletter", "subscri", "datenschutz")


def find_content_dialogs(draft: Draft) -> None:
    # `select` would index the whole document, which the next pass changes.
    tagged = [dialog for dialog in draft.document.iter_elements("dialog") if "open" in dialog.attrs]
    dialogs = (*draft.roles["dialog"], *tagged)
    draft.dialogs = [dialog for dialog in dict.fromkeys(dialogs[-_MOST_DIALOGS:]) if _is_content(dialog, draft)]
    draft.roles["dialog"] = [dialog for dialog in draft.roles["dialog"] if dialog not in draft.dialogs]


def open_content_dialog(draft: Draft) -> None:
    """What is behind it is emptied, and keeps its place for selectors that count siblings."""
    box = next(filter(in_page, draft.dialogs), None)
    if box is not None and box.tag == "dialog":
        box.tag = "article"
    while box is not None and box.tag != "body" and (parent := parent_of(box)):
        box.attrs.clear()  # selection would take it for an overlay
        for behind in child_elements(parent):
            if behind != box:
                behind.clear()
        box = parent


def _is_content(dialog: Element, draft: Draft) -> bool:
    if dialog.attr("aria-hidden") == "true" or not has_more_text(dialog, _SHORTEST_ARTICLE):
        return False
    is_titled = _is_title(dialog.select_one(HEADINGS), draft)
    if not is_titled and not dialog.matches("[open],[aria-modal=true],[data-state=open]"):
        return False
    behind = [
        box for box in draft.document.select(_BACKGROUND) if box not in dialog.ancestors and box.select_one("a,p")
    ]
    if any(
        dialog not in heading.ancestors and _is_title(heading, draft) for heading in draft.document.select("h1")[:8]
    ):
        return False  # the page behind is the one that the title names
    prose = text_size(dialog) - sum(map(text_size, dialog.select("a,button,label")))
    if is_titled:
        is_open = bool(behind) or dialog.matches("[open],[aria-modal=true],[data-state=open],.open,.show,.is-open")
        return is_open and prose > _SHORTEST_ARTICLE
    text = dialog.text.lower()
    is_request = any(word in text for word in _ASKS) or dialog.select_one("input,select") is not None
    has_article_behind = any(box.select_one("h1") and len(box.select("p")) > 4 for box in behind)
    return bool(behind) and prose > _SHORTEST_UNTITLED and not is_request and not has_article_behind


def _is_title(heading: Element | None, draft: Draft) -> bool:
    text, title = single_line(heading.text[:400]).lower() if heading else "", draft.metadata.title.lower()
    return (
        bool(text) and text in title and 3 * len(text) > len(title) and text != (draft.metadata.site_name or "").lower()
    )
