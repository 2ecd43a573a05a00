"""A page's style sheets, as one text in which rules are looked up.

`turbohtml.cssom.StyleSheet` skips every at-rule and misreads nested rules, and a page may carry a megabyte of CSS of
which a dozen rules matter. So a rule is cut out at its braces, and parsed, only when a search lands in it.
"""

import re
from bisect import bisect
from collections.abc import Iterable, Iterator
from functools import cached_property
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple

import numpy as np
from turbohtml import Document, Element

from fetchwell.convert.html.css.media import Reach, media_reach, supports_reach
from fetchwell.convert.html.css.selectors import nest
from fetchwell.convert.html.css.syntax import without_noise

_IMPORT = re.compile(r"@import[^;]*+")
_SHOWS = re.compile(r"visibility\s*+:\s*+visible|opacity\s*+:\s*+1", re.IGNORECASE)
_AT_RULE = re.compile(r"@([\w-]*)(.*)", re.DOTALL)
_NAME_CHARACTERS = "abcdefghijklmnopqrstuvwxyz0123456789-_"
_BEFORE_TAG = " \t\r\n,;>+~"
_SHORT_SHEET = 32_000
_DEEPEST_NESTING = 32
_FOLDED = bytes.maketrans(f"{ascii_uppercase}{{}}".encode(), f"{ascii_lowercase};;".encode())
_SIGNS = ".#("
_TOP, _TOO_DEEP = -1, -2


class Context(NamedTuple):
    """What the blocks around some declarations say of them."""

    selectors: str = ""
    reach: Reach = Reach.ALWAYS
    is_layered: bool = False


class Rule(NamedTuple):
    position: int
    block: str
    context: Context


class Sources(NamedTuple):
    texts: list[str]
    links: list[str]
    """The addresses of the sheets that it links or imports, and that we lack."""
    is_complete: bool
    """Whether these are all of the page's styles: it links no sheet, and no script that might add one."""


def read_sources(document: Document) -> Sources:
    found = document.select("style:not(template *,noscript *),noscript")
    written = [(style.text, style.attr("media")) for style in found if style.tag == "style"]
    written += [(rule, None) for noscript in found if noscript.tag == "noscript" for rule in _showing_rules(noscript)]
    texts = [_closed(text, media) for text, media in reversed(dict.fromkeys(reversed(written)))]  # the last one decides
    linked = document.select("link[rel~=stylesheet i]") or document.select("link[as=style]")
    links = [link.attr("href") or "" for link in linked] + [link for text in texts for link in _IMPORT.findall(text)]
    return Sources(texts, links, not links and not document.select("script[src]"))


def _showing_rules(noscript: Element) -> list[str]:
    """What a page uncovers for visitors without scripts, its scripts fade in. `display` reveals only pleas."""
    _, _, sheet = noscript.text.partition("<style")
    rules = sheet.partition(">")[2].partition("</style")[0].split("}")[:-1]
    return [f"{rule}}}" for rule in rules if rule.count("{") == 1 and _SHOWS.search(rule)]


def _closed(text: str, media: str | None) -> str:
    """One element's sheet, such that it does not run on into the next."""
    text = without_noise(text.replace("<!--", "").replace("-->", "") if "<" in text else text)
    text += "}" * (text.count("{") - text.count("}")) + "}" * (text.rfind("{") > text.rfind("}"))
    return f"@media {without_noise(media)}{{{text}}}" if media and media_reach(media) is not Reach.ALWAYS else text


class Sheet:
    def __init__(self, texts: list[str]) -> None:
        self._text = ";".join(texts)
        self.is_empty = "{" not in self._text
        encoded = self._text.encode("ascii", "replace")
        self._searched = encoded.translate(_FOLDED).decode()
        """In lower case, with the same offsets. Braces are semicolons, so that one stands before every declaration."""
        self._braces: list[int] = []
        self._starts, self._holders = [0], [_TOP]
        """From each start on, the brace that opened the innermost block that has blocks in it."""
        self._contexts = {_TOP: Context(), _TOO_DEEP: Context(reach=Reach.NEVER)}
        if not self.is_empty:
            self._find_braces(encoded)

    def _find_braces(self, encoded: bytes) -> None:
        codes = np.frombuffer(encoded, np.uint8)
        braces = ((codes == ord("{")) | (codes == ord("}"))).nonzero()[0]
        self._braces = braces.tolist()
        opens = codes[braces] == ord("{")
        self._note_holders((opens[1:] == opens[:-1]).nonzero()[0].tolist())

    def _note_holders(self, pairs: list[int]) -> None:
        """Two opening braces in a row start a block that holds others, and two closing braces end one."""
        open_blocks = [_TOP]
        for first in pairs:
            if self._text[self._braces[first]] == "{":
                open_blocks.append(first)
                self._starts.append(first + 1)
            else:
                del open_blocks[max(len(open_blocks) - 1, 1) :]
                self._starts.append(first + 2)
            self._holders.append(open_blocks[-1] if len(open_blocks) <= _DEEPEST_NESTING else _TOO_DEEP)

    def rules_declaring(self, pattern: re.Pattern[str]) -> Iterator[Rule]:
        """The rules in whose declarations a pattern occurs. It may start with the semicolon before a declaration."""
        if self.is_empty:
            return iter(())
        return self._rules_at(self._braces_after(map(re.Match.start, pattern.finditer(self._searched))))

    def rules_using(self, variable: str) -> Iterator[Rule]:
        return self._rules_at(self._braces_after(self._offsets(f"({variable}")))

    def rules_defining(self, variable: str) -> Iterator[Rule]:
        offsets = (offset for offset in self._offsets(variable) if self._searched[offset - 1] != "(")
        return self._rules_at(self._braces_after(offsets))

    def blocks_naming(self, name: str) -> list[tuple[int, str]]:
        """The position and lower-case block of each rule that has a class, an id or a tag in its own selectors."""
        if name.startswith((".", "#")):
            offsets = self._offsets(name)
        elif len(self._text) <= _SHORT_SHEET:
            offsets = (at for at in self._offsets(name) if self._searched[at - 1 : at] in _BEFORE_TAG)
        else:
            return []
        braces, text = self._braces, self._searched
        openings = [brace for brace in self._braces_after(offsets) if self._text[braces[brace]] == "{"]
        return [(brace + 1, text[braces[brace] : braces[brace + 1]]) for brace in openings]

    def _offsets(self, name: str) -> Iterator[int]:
        """Where a name occurs, other than as the start of a longer one."""
        text, encoded = self._searched, name.encode("ascii", "replace").lower()
        name = encoded.decode()
        if name[0] in _SIGNS and len(text) > _SHORT_SHEET:
            starts: Iterable[int] = self._signs.before(encoded)
        else:
            starts = _occurrences(name, text)
        for start in starts:
            end = start + len(name)
            if text.startswith(name, start) and text[end : end + 1] not in _NAME_CHARACTERS:
                yield start

    @cached_property
    def _signs(self) -> "_Signs":
        return _Signs(self._searched)

    def _braces_after(self, offsets: Iterable[int]) -> list[int]:
        following = dict.fromkeys([bisect(self._braces, offset) for offset in offsets])
        return [brace for brace in following if brace < len(self._braces)]

    def _rules_at(self, braces: Iterable[int]) -> Iterator[Rule]:
        return filter(None, map(self.rule_at, braces))

    def rule_at(self, brace: int) -> Rule | None:
        """The declarations between this brace and the one before it, if they apply on some screen."""
        if not 0 < brace < len(self._braces):
            return None
        start, end = self._braces[brace - 1], self._braces[brace]
        block = self._text[start + 1 : end]
        if self._text[end] == "{":  # the selectors of a nested rule follow
            block = block.rpartition(";")[0]
        context = self._context(brace - 1 if self._text[start] == "{" else self._holder_of(brace))
        return Rule(brace, block, context) if block and context.selectors and context.reach else None

    def _holder_of(self, brace: int) -> int:
        return self._holders[bisect(self._starts, brace) - 1]

    def _context(self, opening: int) -> Context:
        if opening not in self._contexts:
            before = self._text[self._braces[opening - 1] + 1 if opening else 0 : self._braces[opening]]
            self._contexts[opening] = _enter(self._context(self._holder_of(opening)), before.rpartition(";")[2].strip())
        return self._contexts[opening]


class _Signs:
    """Where a name may start, so that a search need not read the whole text."""

    def __init__(self, text: str) -> None:
        padded = text.encode() + bytes(8)
        codes = np.frombuffer(padded, np.uint8)
        self._eight_bytes = np.ndarray(len(padded) - 7, "<u8", padded, strides=(1,))
        self._starts = np.flatnonzero((codes == ord(".")) | (codes == ord("#")) | (codes == ord("(")))
        self._openings = self._eight_bytes[self._starts]

    def before(self, name: bytes) -> list[int]:
        """Those at which the text opens and ends as `name` does. A framework's names all open alike."""
        openings = self._openings if len(name) >= 8 else self._openings & (256 ** len(name) - 1)
        starts = self._starts[openings == int.from_bytes(name[:8], "little")]
        if len(name) > 8:
            endings = self._eight_bytes[np.minimum(starts + (len(name) - 8), len(self._eight_bytes) - 1)]
            starts = starts[endings == int.from_bytes(name[-8:], "little")]
        found: list[int] = starts.tolist()
        return found


def _occurrences(name: str, text: str) -> Iterator[int]:
    start = -1
    while (start := text.find(name, start + 1)) >= 0:
        yield start


def _enter(context: Context, prelude: str) -> Context:
    selectors, reach, is_layered = context
    at_rule = _AT_RULE.match(prelude)
    if at_rule is None:
        selectors = nest(selectors, prelude)
        return Context(selectors, reach if selectors else Reach.NEVER, is_layered)
    condition = at_rule[2].strip()
    match at_rule[1].lower():
        case "media":
            reach = min(reach, media_reach(condition))
        case "supports":
            reach = min(reach, supports_reach(condition))
        case "container":
            reach = min(reach, Reach.SOMETIMES)
        case "layer":
            is_layered = True
        case "scope" if condition.startswith("(") and condition.count("(") == 1 and "@" not in condition:
            return _enter(context, condition.strip("()"))
        case _:
            reach = Reach.NEVER
    return Context(selectors, reach, is_layered)
