"""The price of a product or a ticket."""

from decimal import Decimal

from fetchwell.core.patterns import lazy_pattern
from fetchwell.sites.embedded import Data
from fetchwell.sites.facts.fields import amount, code, currency

_MOST_OFFERS = 200
_NOT_FOR_SALE = ("Discontinued", "OutOfStock", "SoldOut")
_CURRENCY = r"(?:[$€£¥₹₩₽₺₪฿円元]|\b(?:USD|EUR|GBP|[A-Z]{2}[DKNRFY]|[Kk]r|zł|Kč|Ft|Rs|lei)\b\.?)"
_NUMBER = lazy_pattern(r"\d(?<!\d\d)\d{0,8}(?:[,. \xa0']\d{3}){0,3}(?:[.,]\d\d?)?(?!\d)")
_THOUSANDS = lazy_pattern(r"\D(?=\d{3})")
_SIGN_BEFORE = lazy_pattern(rf"{_CURRENCY}[\s*]{{0,4}}\Z")
_SIGN_AFTER = lazy_pattern(rf"(?:[.,]-)?[\s*]{{0,4}}{_CURRENCY}")
_LONGEST_SIGN = 8


def offer(thing: Data, shown: list[Decimal]) -> dict[str, str]:
    """If its variants differ in price, `price` is the first that the page shows, or else the lowest on sale."""
    holders = (thing, *thing["hasVariant"].each[:_MOST_OFFERS])
    outer = [found for holder in holders for found in holder["offers"].each[:_MOST_OFFERS]][:_MOST_OFFERS]
    inner = [found for group in outer for found in group["offers"].each[:_MOST_OFFERS]][:_MOST_OFFERS]
    if not (offers := [found for found in (*inner, *outer) if _price(found)]):
        return {"availability": code(outer[0]["availability"]) if outer else ""}
    order = {price: number for number, price in enumerate(shown)}

    def rank(found: Data) -> tuple[int, bool, Decimal]:
        price = Decimal(_price(found))
        return order.get(price, len(order)), not is_for_sale(code(found["availability"])), price

    best = min(offers, key=rank)
    alike = (found for found in offers if _currency(found) == _currency(best))
    prices = sorted(
        filter(None, (p for found in alike for p in (_price(found), amount(found["highPrice"])))), key=Decimal
    )
    is_range = Decimal(prices[0]) < Decimal(prices[-1])
    return {
        "price": _price(best),
        "currency": _currency(best) or _currency(outer[0]),
        "availability": code(best["availability"] or outer[0]["availability"]),
        **({"lowest_price": prices[0], "highest_price": prices[-1]} if is_range else {}),
    }


def prices_in(text: str) -> list[Decimal]:
    """The amounts that stand beside a currency, in order and without repeats."""
    written = dict.fromkeys(number[0] for number in _NUMBER.finditer(text) if _is_price(text, *number.span()))
    stated = (amount(Data(_THOUSANDS.sub("", number))) for number in written)
    return list(dict.fromkeys(map(Decimal, filter(None, stated))))


def _is_price(text: str, start: int, end: int) -> bool:
    if _SIGN_AFTER.match(text, end) and not text.endswith((".", ","), 0, start):
        return True
    return _SIGN_BEFORE.search(text, max(start - _LONGEST_SIGN, 0), start) is not None


def is_for_sale(availability: str) -> bool:
    return availability not in _NOT_FOR_SALE


def _price(offer: Data) -> str:
    return amount(offer["price"]) or amount(offer["lowPrice"]) or amount(_specification(offer)["price"])


def _currency(offer: Data) -> str:
    return currency(offer["priceCurrency"] or _specification(offer)["priceCurrency"])


def _specification(offer: Data) -> Data:
    """One with a `priceType` is the price before a discount."""
    return next((part for part in offer["priceSpecification"].each if not part["priceType"]), Data())
