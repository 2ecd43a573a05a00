"""A note or a warning becomes a quotation that opens with its kind, so that it does not read as ordinary text."""

from turbohtml import Element, Text

from fetchwell.convert.html.draft import Draft
from fetchwell.convert.html.tree import BLOCKS, HEADINGS, make, names_of, parent_of, text_nodes
from fetchwell.core.patterns import lazy_pattern

_BOXES = (
    *("admonition", "admonitionblock", "theme-admonition", "markdown-alert", "callout", "notecard", "custom-block"),
    *("starlight-aside", "confluence-information-macro", "kg-callout-card"),
    *("NOTE", "TIP", "IMPORTANT", "CAUTION", "WARNING"),
    *(f"{prefix}{kind}" for prefix in ("notice--", "prompt-") for kind in ("info", "tip", "warning", "danger")),
)
_BOXES_IF_KIND = ("alert", "notice", "hint", "note", "warning", "tip", "caution", "important", "danger")
_TAGS = ("div", "aside", "section", "p", "blockquote", "figure")
_KIND = lazy_pattern(r"(?<![a-z])(warning|danger|caution|important|tip|note|info|error|attention)(?![a-z])")
_TITLE = (
    ".admonition-title,.markdown-alert-title,.callout-title,.callout-title-container,.custom-block-title,"
    ".starlight-aside__title,[class*=admonitionHeading],.admonition-heading,.alert-heading,.alert-title,.title"
)
_WITH_ICON = ".kg-callout-card,figure.callout"
_OPENS_WITH_LABEL = lazy_pattern(r"\W*(?:\w+ ?){1,3}[:!]")


def mark_callouts(draft: Draft) -> None:
    present = draft.classes.selector(_BOXES + _BOXES_IF_KIND)
    for box in draft.root.select(f"[data-callout],[data-callout-type],{present}".rstrip(",")):
        parent = parent_of(box)
        if box.tag not in _TAGS or (parent and parent.closest("blockquote")):
            continue
        kind = _KIND.search(f"{names_of(box)} {box.attr('data-callout')} {box.attr('data-callout-type')}".lower())
        text = box.text.strip()
        if not text or box.select_one("h1,h2"):
            continue
        if box.matches(_WITH_ICON):
            _join_icon(box)
        elif not (kind or box.select_one(_TITLE)):
            continue
        title = box.select_one(_TITLE)
        if title is not None and text.startswith(title.text.strip()):
            if not title.select_one(f"{BLOCKS},b,strong") and not title.matches(HEADINGS):
                title.wrap_children(make("strong"))
        elif kind and kind[1] not in text[:30].lower() and not _OPENS_WITH_LABEL.match(text[:60]):
            box.insert(0, make("p", make("strong", kind[1].capitalize())))
        box.tag = "blockquote"


def _join_icon(box: Element) -> None:
    """Ghost and Notion give the kind as an emoji, in a column beside the text."""
    texts = [node for node in text_nodes(box) if node.data.strip()]
    if len(texts) > 1 and (icon := parent_of(texts[0])) and icon.matches(".kg-callout-emoji,.icon"):
        texts[1].insert_before(Text(f"{texts[0].data.strip()} "))
        texts[0].extract()
