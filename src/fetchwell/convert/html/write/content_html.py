"""The selected content as plain, inert HTML with absolute addresses, and the links in it."""

from dataclasses import replace

from turbohtml import Element, parse_fragment
from turbohtml.clean import OnDisallowed, Policy, sanitize

from fetchwell.convert.html.elements.images import make_images_plain
from fetchwell.convert.text.addresses import absolute
from fetchwell.convert.text.characters import visible_text
from fetchwell.core.models import Content

_STRUCTURE = "address article aside details footer header kbd main nav samp section summary time var"
_RELAXED = Policy.relaxed()
_POLICY = replace(
    _RELAXED,
    tags=_RELAXED.tags | set(_STRUCTURE.split()),
    attributes={**_RELAXED.attributes, "*": _RELAXED.attributes["*"] | {"class", "id"}, "ol": frozenset({"start"})},
    url_schemes=_RELAXED.url_schemes | {"tel"},
    add_link_rel=frozenset(),
    on_disallowed_tag=OnDisallowed.STRIP,
    remove_with_content=frozenset({"script", "style", "svg", "template", "iframe", "select"}),
)


def write_content(root: Element, base: str | None) -> Content:
    copy = parse_fragment(visible_text(root.inner_html))  # the Markdown is still to be written from `root`
    make_images_plain(copy, base, "alt")
    links = []
    for link in copy.select("a[href]"):
        target = link.attr("href") or ""
        if address := absolute(target, base):
            link.attrs["href"] = address
            if not target.startswith("#"):
                links.append(address)
    return Content(html=sanitize(copy.inner_html, _POLICY), links=tuple(dict.fromkeys(links)))
