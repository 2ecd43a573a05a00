"""What the stock style sheets and scripts of common platforms do to a page, since we neither fetch nor run them."""

from turbohtml import Element

from fetchwell.convert.html.draft import Draft
from fetchwell.convert.html.tree import text_nodes
from fetchwell.core.patterns import lazy_pattern

# A class that the platform uses, and a selector for what its sheet hides.
_HIDDEN = {
    # Shopify's themes write a price in every state, and show one.
    "price__sale": ".price--on-sale .price__regular,.price:not(.price--on-sale) .price__sale",
    "price__badge-sale": ".price:not(.price--on-sale) .price__badge-sale,.price--sold-out .price__badge-sale",
    "price__badge-sold-out": ".price:not(.price--sold-out) .price__badge-sold-out",
    "elementor-hidden-desktop": ".elementor-hidden-desktop.elementor-hidden-tablet"
    ":is(.elementor-hidden-mobile,.elementor-hidden-phone)",
    "lightbox-wrapper": ".lightbox-wrapper .lightbox > .meta",  # Discourse
    "sortkey": "td span.sortkey",  # MediaWiki
    **{name: f".{name}" for name in ("w-condition-invisible", "w-form-done", "w-form-fail")},  # Webflow
}
_COUNTERS = (
    *("elementor-counter-number", "counter", "count", "counter-value", "counter-number", "count-number"),
    *("purecounter", "odometer", "stat-number", "display-counter"),
)
_FINAL_VALUES = (
    *("data-to-value", "data-purecounter-end", "data-target", "data-count", "data-to", "data-end", "data-number"),
    "data-value",
)
_NUMBER = lazy_pattern(r"\d[\d.,]{0,14}")
_AT_REST = lazy_pattern(r"\D{0,2}0\D{0,2}")


def apply_stock_sheets(draft: Draft) -> None:
    if names := draft.classes.among(_HIDDEN):
        draft.document.remove(",".join(_HIDDEN[name] for name in names))


def finish_counters(draft: Draft) -> None:
    if counters := draft.classes.selector(_COUNTERS):
        for counter in draft.root.select(counters):
            _finish_counting(counter)


def _finish_counting(counter: Element) -> None:
    """A figure that counts up as it scrolls into view is 0 in the source."""
    final = next(filter(_NUMBER.fullmatch, (counter.attr(name) or "" for name in _FINAL_VALUES)), None)
    if final and _AT_REST.fullmatch(counter.text.strip()):
        for node in text_nodes(counter):
            node.data = node.data.replace("0", final)
