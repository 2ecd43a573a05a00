"""Content that the server sent but that is not yet in place: streamed blocks, shadow roots and `<noscript>`."""

import re
from collections import defaultdict
from contextlib import suppress
from itertools import islice

from turbohtml import Comment, Element, Namespace, Node, parse_fragment

from fetchwell.convert.html.draft import Draft
from fetchwell.convert.html.marks import NOSCRIPT_SOURCE, SHADOW_SCOPE
from fetchwell.convert.html.tree import child_elements, neighbour, replace, select_each
from fetchwell.core.patterns import lazy_pattern

_SCRIPT_NOTICE = lazy_pattern(r"java\s?script|\bJS\b|\bscripts?\b|ad\s?block|browser", re.IGNORECASE)
_SHORTEST_FALLBACK = 200
_MOST_FALLBACK_NODES = 256


def place_streamed_blocks(draft: Draft) -> None:
    """Do what React's inline scripts do: move each late block over the placeholder that waits for it."""
    document = draft.document
    if not select_each(document, "template[id]", 'div[hidden][id*="S:"]'):
        return
    blocks = document.select('[hidden][id*="S:"],[hidden] > [id*="S:"]')
    slots = {slot.attr("id"): slot for slot in document.select("template[id]")}
    for block in blocks:
        prefix, _, number = (block.attr("id") or "").rpartition("S:")
        if not re.fullmatch("[0-9a-f]+", number):
            continue
        slot = slots.pop(f"{prefix}B:{number}", None) or slots.pop(f"{prefix}P:{number}", None)
        block.attrs.pop("hidden", None)
        if slot and _can_replace(block, slot):
            if "B:" in (slot.attr("id") or ""):
                _remove_fallback(slot)
            slot.replace_with(block)
            block.unwrap()


def place_reordered_blocks(draft: Draft) -> None:
    """Marko streams too: its late block `afAPP7` takes the place of `afAPPph7`."""
    blocks = draft.document.select('div[id^=af][style*="display:none"]')
    slots = {slot.attr("id"): slot for slot in draft.document.select("[id^=af][id*=ph]")} if blocks else {}
    for block in blocks:
        slot = slots.pop(re.sub(r"(?<!\d)\d++$", r"ph\g<0>", block.attr("id") or ""), None)
        if slot and _can_replace(block, slot):
            slot.replace_with(block)
            block.unwrap()


def _can_replace(block: Element, slot: Element) -> bool:
    return slot.parent is not None and block not in (slot, *slot.ancestors)


def _remove_fallback(slot: Element) -> None:
    fallback: list[Node] = []
    depth = 1
    for node in islice(slot.next_siblings, _MOST_FALLBACK_NODES):
        if isinstance(node, Comment) and node.data.startswith(("$", "/$")):
            depth += -1 if node.data == "/$" else 1
        if not depth or (isinstance(node, Element) and node.tag == "template" and depth == 1):
            break
        fallback.append(node)
    for node in fallback if not depth else ():
        node.extract()


def open_shadow_roots(draft: Draft) -> None:
    scopes: dict[str, int] = {}
    templates = draft.document.select("template[shadowrootmode]")
    sheets_of = defaultdict(list)
    for style in draft.document.select("template[shadowrootmode] style") if templates else ():
        sheets_of[next(node for node in style.ancestors if getattr(node, "tag", "") == "template")].append(style)
    for template in reversed(templates):
        host = template.parent
        if not isinstance(host, Element) or template.namespace != Namespace.HTML:  # in SVG or MathML it is just a name
            continue
        light = [node for node in host.children if node != template]
        slots = {slot.attr("name") or "": slot for slot in reversed(template.select("slot"))}
        filled: set[Element] = set()
        for node in light:
            slot = slots.get((node.attr("slot") if isinstance(node, Element) else "") or "")
            if slot is None:
                node.extract()
                continue
            if slot not in filled:
                filled.add(slot)
                slot.clear()
            slot.append(node)
        for style in sheets_of[template]:  # its rules apply inside the shadow root only
            scope = f"{SHADOW_SCOPE}-{scopes.setdefault(style.text, len(scopes))}"
            host.attrs[scope] = ""
            style.set_text(f"[{scope}]{{{style.text}}}")
        replace(template, *template.children[0].children)


def open_noscripts(draft: Draft) -> None:
    """Keep the pictures and the text that a page has for visitors without scripts, but not its pleas to enable them."""
    for noscript in draft.document.select("body noscript"):
        source = noscript.text
        if len(source) < _SHORTEST_FALLBACK and not re.search("<(?:img|article|h1)", source):
            continue
        content = parse_fragment(source, positions=False).remove("style,script,iframe,link,meta")
        content.strip_tags("noscript")
        text = " ".join(content.text.split())
        if not text:
            _adopt_images(noscript, content)
        elif _is_content(content, text):
            replace(noscript, content)


def _is_content(fallback: Element, text: str) -> bool:
    if fallback.select_one("article,[itemprop],time") or _size_without_pleas(text) >= _SHORTEST_FALLBACK:
        return True
    return fallback.select_one("h1") is not None and len(fallback.select("p")) > 1 and not _SCRIPT_NOTICE.search(text)


def _size_without_pleas(text: str) -> int:
    sentences = re.split(r"(?<=[.!?。])", text)
    return sum(len(line) for line in sentences if len(line) > 2 * _SHORTEST_FALLBACK or not _SCRIPT_NOTICE.search(line))


def _adopt_images(noscript: Element, content: Element) -> None:
    images = content.select("img")
    if len(images) == 1:
        for sibling in (neighbour(noscript.previous_siblings), neighbour(noscript.next_siblings)):
            if isinstance(sibling, Element) and (lazy := _lazy_image(sibling)):
                lazy.attrs.pop("style", None)
                lazy.attrs[NOSCRIPT_SOURCE] = images[0].attr("src") or ""
                return
    if images:
        replace(noscript, *images)


def _lazy_image(element: Element) -> Element | None:
    while element.tag != "img":
        children = child_elements(element) if len(element) < 12 else []
        if not children or (len(children) > 1 and element.tag != "picture"):
            return None
        element = children[-1]
    is_lazy = not (source := element.attr("src")) or source.startswith("data:") or "lazy" in element.html.lower()
    return element if is_lazy or any(name.startswith("data-") for name in element.attrs) else None


def decode_addresses(draft: Draft) -> None:
    """Cloudflare scrambles whatever looks like an e-mail address, `package@1.2.3` included, for a script to restore."""
    for element in draft.classes.named("__cf_email__"):
        with suppress(ValueError):
            key, *scrambled = bytes.fromhex(element.attr("data-cfemail") or "")
            link = element.closest('a[href*="/cdn-cgi/l/email-protection"]')
            if link is not None:
                del link.attrs["href"]
            replace(element, bytes(byte ^ key for byte in scrambled).decode())
