"""The names of schema.org's types, which tell cheaply what kind of page this is."""

from fetchwell.convert.html import ParsedPage

_EVENTS = ("Festival", "Hackathon", "EventSeries")
_PRODUCTS = ("IndividualProduct", "ProductModel", "SomeProducts", "Vehicle", "Car")


def term(name: str) -> str:
    """`InStock` for `https://schema.org/InStock` or `schema:InStock`."""
    return name.strip().rstrip("/").rpartition("/")[2].rpartition(":")[2]


def kinds_of(declared: object) -> set[str]:
    """The types in an `@type`, and the general ones that they are kinds of."""
    kinds = set()
    for name in declared if isinstance(declared, list) else [declared]:
        if isinstance(name, str):
            kind = term(name)
            kinds.add(kind := kind[:1].upper() + kind[1:])
            if kind in _EVENTS or kind.endswith("Event"):
                kinds.add("Event")
            elif kind in _PRODUCTS:
                kinds.add("Product")
            elif kind.endswith(("Article", "BlogPosting")):
                kinds.add("Article")
    return kinds


def declared_kinds(parsed: ParsedPage) -> set[str]:
    marked = {element.attr("itemtype") for element in parsed.document.select("[itemtype]")}
    declared: list[object] = [*marked]
    for item in parsed.metadata.items:
        types = item.get("@type")
        declared += types if isinstance(types, list) else [types]
    return kinds_of(declared)
