"""What selection dropped, written as Markdown too, so that a query or a section's name can still find it."""

import re
from copy import copy
from dataclasses import replace

from fetchwell.convert.html.draft import Draft
from fetchwell.convert.html.elements import footnotes, roles
from fetchwell.convert.html.marks import VERBATIM
from fetchwell.convert.html.pipeline import run_passes
from fetchwell.convert.html.selection import holder_of
from fetchwell.convert.html.tree import make
from fetchwell.convert.html.visibility.unread import index_classes
from fetchwell.core.patterns import lazy_pattern
from fetchwell.core.regions import Region

# The regions are written in one go, each after a line that no page can have.
_PARTING = lazy_pattern(rf"^{VERBATIM}-(\d+)$\n*", re.MULTILINE)


def write_rest(written: Draft) -> tuple[Region, ...]:
    """Takes over the document of a draft that is finished."""
    if not written.rest:
        return ()
    draft = copy(written)
    draft.notices = []
    if draft.style.images == "numbered":  # the numbers belong to the content
        draft.style = replace(draft.style, images="alt")
    draft.root.clear()
    for number, (_, copies) in enumerate(written.rest):
        draft.root.append(make("p", make(VERBATIM, f"{VERBATIM}-{number}")))
        draft.root.append(holder_of(copies))
    roles.index_roles(draft)
    index_classes(draft)
    run_passes(draft, after=footnotes.write_footnotes)

    partings, regions = list(_PARTING.finditer(draft.markdown)), []
    for parting, end in zip(partings, [*(each.start() for each in partings[1:]), len(draft.markdown)], strict=True):
        start = parting.end()
        if markdown := draft.markdown[start:end].rstrip():
            anchors = {name: offset - start for name, offset in draft.anchors.items() if start <= offset < end}
            regions.append(replace(written.rest[int(parting[1])].region, markdown=markdown, anchors=anchors))
    return tuple(regions)
