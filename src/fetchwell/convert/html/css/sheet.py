"""A page's style sheets, as one text in which rules are looked up.

`turbohtml.cssom.StyleSheet` skips every at-rule and misreads nested rules, and a page may carry a megabyte of CSS of
which a dozen rules matter. So a rule is cut out at its braces, and parsed, only when a search lands in it.
"""

import re
from bisect import bisect
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import accumulate
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple

import numpy as np
from turbohtml import Document, Element

from fetchwell.convert.html.css.media import Reach, media_reach, supports_reach
from fetchwell.convert.html.css.selectors import nest
from fetchwell.convert.html.css.syntax import without_noise
from fetchwell.convert.html.css.unused import used_spans
from fetchwell.convert.html.memo import Memo
from fetchwell.core.patterns import lazy_pattern

_IMPORT = lazy_pattern(r"@import[^;]*+")
_SHOWS = lazy_pattern(r"visibility\s*+:\s*+visible|opacity\s*+:\s*+1", re.IGNORECASE)
_AT_RULE = lazy_pattern(r"@([\w-]*)(.*)", re.DOTALL)
_NAME_CHARACTERS = "abcdefghijklmnopqrstuvwxyz0123456789-_"
_SPACE_BEFORE_TAG = bytes.maketrans(b"\t\r\n,;>+~", b" " * 8)
_READ_WHOLE, _SHORT_SHEET = 12_000, 32_000
_DEEPEST_NESTING = 32
_FOLDED = bytes.maketrans(f"{ascii_uppercase}{{}}".encode(), f"{ascii_lowercase};;".encode())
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
    written = [(style.text, style.attr("media")) for style in document.select("style:not(template *,noscript *)")]
    written += [(rule, None) for noscript in document.select("noscript") for rule in _showing_rules(noscript)]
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
    def __init__(self, texts: list[str], classes: frozenset[str]) -> None:
        self._text = ";".join(["", *texts])
        self.is_empty = "{" not in self._text
        encoded = self._text.encode("ascii", "replace")
        self._searched = encoded.translate(_FOLDED).decode()
        """In lower case, with the same offsets. Braces are semicolons, so that one stands before every declaration."""
        self._signs = Memo(partial(_Signs, self._searched))
        self._braces: Sequence[int] = []
        self._depths: Sequence[int] = []
        """How many blocks are open after each brace."""
        self._openings: Mapping[int, Sequence[int]] = {}
        """The braces that open blocks, by depth."""
        self._contexts = {_TOP: Context(), _TOO_DEEP: Context(reach=Reach.NEVER)}
        self._used, self._span_starts, self._starts_in_used = self._searched, [0], [0]
        """The same without the rules that are for other pages, and where each stretch of it starts in both."""
        if not self.is_empty:
            self._find_braces(encoded)
        if len(encoded) > _READ_WHOLE:
            self._span_starts, stops = used_spans(encoded, classes)
            spans = [self._searched[start:stop] for start, stop in zip(self._span_starts, stops, strict=True)]
            self._used, self._starts_in_used = "".join(spans), [0, *accumulate(map(len, spans))]

    def _find_braces(self, encoded: bytes) -> None:
        codes = np.frombuffer(encoded, np.uint8)
        braces = ((codes == ord("{")) | (codes == ord("}"))).nonzero()[0]
        self._braces = braces.data  # few of them are ever read
        opens = codes[braces] == ord("{")
        depths = (2 * opens - 1).cumsum()
        depths -= np.minimum(np.minimum.accumulate(depths), 0)  # a stray brace closes nothing
        self._depths = depths.data
        self._openings = Memo(lambda depth: (opens & (depths == depth)).nonzero()[0].data)

    def rules_declaring(self, pattern: re.Pattern[str]) -> Iterator[Rule]:
        """The rules in whose declarations a pattern occurs. It may start with the semicolon before a declaration."""
        return iter(()) if self.is_empty else self._used_rules_at(map(re.Match.start, pattern.finditer(self._used)))

    def rules_using(self, variable: str) -> Iterator[Rule]:
        return self._used_rules_at(_offsets(f"({variable}", self._used))

    def rules_defining(self, variable: str) -> Iterator[Rule]:
        return self._used_rules_at(at for at in _offsets(variable, self._used) if self._used[at - 1] != "(")

    def blocks_naming(self, name: str) -> list[tuple[int, str]]:
        """The position and lower-case block of each rule that has a class, an id or a tag in its own selectors.

        Unused rules are among them, since a script may add the class that they lack.
        """
        braces, text = self._braces, self._searched
        is_short = len(text) <= _SHORT_SHEET
        if name.startswith((".", "#")):
            offsets = _offsets(name, text, None if is_short else self._signs[name[0]])
        elif is_short:
            offsets = [at + 1 for at in _offsets(f" {name}", self._spaced)]
        else:
            return []
        openings = [brace for brace in self._braces_after(offsets) if self._text[braces[brace]] == "{"]
        return [(brace + 1, text[braces[brace] : braces[brace + 1]]) for brace in openings]

    @cached_property
    def _spaced(self) -> str:
        """With a space before each tag, so that a search for `a` does not stop at every such letter."""
        return self._searched.encode().translate(_SPACE_BEFORE_TAG).decode()

    def _used_rules_at(self, offsets: Iterable[int]) -> Iterator[Rule]:
        spans = ((offset, bisect(self._starts_in_used, offset) - 1) for offset in offsets)
        in_whole = [offset - self._starts_in_used[span] + self._span_starts[span] for offset, span in spans]
        return filter(None, map(self.rule_at, self._braces_after(in_whole)))

    def _braces_after(self, offsets: Iterable[int]) -> list[int]:
        following = dict.fromkeys([bisect(self._braces, offset) for offset in offsets])
        return [brace for brace in following if brace < len(self._braces)]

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
        """The brace that opened the innermost block which is open before this one."""
        depth = self._depths[brace - 1] if brace else 0
        if not 0 < depth < _DEEPEST_NESTING:
            return _TOO_DEEP if depth else _TOP
        openings = self._openings[depth]
        return openings[bisect(openings, brace - 1) - 1]

    def _context(self, opening: int) -> Context:
        if opening not in self._contexts:
            before = self._text[self._braces[opening - 1] + 1 if opening else 0 : self._braces[opening]]
            self._contexts[opening] = _enter(self._context(self._holder_of(opening)), before.rpartition(";")[2].strip())
        return self._contexts[opening]


class _Signs:
    """Where the names that open with one sign may start, so that a search need not read the whole text."""

    def __init__(self, text: str, sign: str) -> None:
        padded = text.encode() + bytes(8)
        codes = np.frombuffer(padded, np.uint8)
        self._eight_bytes = np.ndarray(len(padded) - 7, "<u8", padded, strides=(1,))
        self._starts = (codes == ord(sign)).nonzero()[0]
        self._openings = self._eight_bytes[self._starts]

    def before(self, name: bytes) -> list[int]:
        """Those at which the text opens and ends as `name` does. A framework's names all open alike."""
        openings = self._openings if len(name) >= 8 else self._openings & (256 ** len(name) - 1)
        starts = self._starts[openings == int.from_bytes(name[:8], "little")]
        if len(name) > 8 and len(starts) > 8:
            endings = self._eight_bytes[np.minimum(starts + (len(name) - 8), len(self._eight_bytes) - 1)]
            starts = starts[endings == int.from_bytes(name[-8:], "little")]
        found: list[int] = starts.tolist()
        return found


def _offsets(name: str, text: str, signs: _Signs | None = None) -> list[int]:
    """Where a name occurs, other than as the start of a longer one."""
    encoded = name.encode("ascii", "replace").lower()
    name, size = encoded.decode(), len(encoded)
    starts = signs.before(encoded) if signs else _occurrences(name, text)
    return [
        at for at in starts if text[at + size : at + size + 1] not in _NAME_CHARACTERS and text.startswith(name, at)
    ]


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
