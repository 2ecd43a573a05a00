"""A product's price and availability."""

import re
from decimal import Decimal

from fetchwell.sites.embedded import Data
from fetchwell.sites.facts.completion import Completion
from fetchwell.sites.facts.fields import Facts, amount, code, first_of, lines, name_of
from fetchwell.sites.facts.offers import is_for_sale, offer, prices_in
from fetchwell.sites.shapes.base import SEPARATOR

_MOST_DESCRIPTION_CHARS = 5000


def read(product: Data, text: Completion) -> Facts:
    shown = prices_in(text.shown.text.plain)
    terms = offer(product, shown)
    price = Decimal(terms["price"]) if "price" in terms else None
    is_shown = price in shown
    if not is_shown and not is_for_sale(terms["availability"]):
        terms = {"availability": terms["availability"]}  # its last price stays in the data, though nobody can pay it
    if not text.is_article:
        # A price that only the data has may be for another country, so it does not contradict one in the text.
        kept = prices_in(text.kept.plain)
        _complete_offer(terms, text, lacks_price=price not in kept if is_shown else not kept)
        text.complete_paragraphs(first_of(lines(product["description"]), _MOST_DESCRIPTION_CHARS))
    rating = product["aggregateRating"].first
    return {
        "type": "Product",
        "name": text.if_shown(name_of(product)),
        **terms,
        "brand": text.if_shown(name_of(product["brand"], 60)),
        "sku": code(product["sku"], r"[\w.-]{1,40}"),
        "rating": code(rating["ratingValue"], r"\d{1,3}(?:\.\d{1,20})?")[:4],
        "review_count": amount(rating["reviewCount"] or rating["ratingCount"]),
    }


def _complete_offer(terms: dict[str, str], text: Completion, *, lacks_price: bool) -> None:
    price = f"{terms['price']} {terms['currency']}".strip() if lacks_price and "price" in terms else ""
    state = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", terms["availability"]).capitalize()
    # That a thing whose price is in the text is in stock goes without saying.
    is_news = (price or terms["availability"] != "InStock") and state.casefold() not in text.kept.plain.casefold()
    if parts := list(filter(None, (price, state if is_news else ""))):
        text.add_under_heading(SEPARATOR.join(parts))
