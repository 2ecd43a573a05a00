"""What a page states as schema.org data: on `Page.facts`, and in its Markdown where that lacks it.

The general path reads these pages. Data is not shown to visitors, so its prose is checked against what is.
"""

from dataclasses import replace

from fetchwell.convert.html import ParsedPage, convert_parsed
from fetchwell.core.models import Page
from fetchwell.core.options import Style
from fetchwell.sites.facts import events, jobs, products, recipes
from fetchwell.sites.facts.completion import Completion
from fetchwell.sites.facts.shown import Shown
from fetchwell.sites.facts.subject import Things

_KINDS = {
    "Recipe": recipes.read,
    "ProductGroup": products.read,
    "Product": products.read,
    "JobPosting": jobs.read,
    "Event": events.read,
}


def convert_with_facts(parsed: ParsedPage, style: Style, kinds: set[str]) -> Page:
    things = Things(parsed)
    shown = Shown(with_items="Recipe" in kinds)
    page = convert_parsed(parsed, style, watch=shown.watch)
    for kind, read in _KINDS.items():
        if kind in kinds and (thing := things.subject(kind, page)):
            completion = Completion(page, shown, is_article="Article" in kinds)
            facts = {name: value for name, value in read(thing, completion).items() if value}
            if len(facts) > 2:  # more than a type and a name
                return replace(completion.page(), facts=facts)
    return page
