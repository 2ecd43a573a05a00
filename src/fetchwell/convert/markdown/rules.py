"""One scan over Markdown that leaves every character alone except those that the rules name."""

import re
from html import unescape
from typing import TYPE_CHECKING

from fetchwell.convert.markdown.blocks import SourceBlock, find_blocks
from fetchwell.convert.text.addresses import absolute
from fetchwell.convert.text.alt_text import is_informative
from fetchwell.convert.text.characters import single_line, visible_text
from fetchwell.convert.text.escaping import escape_text
from fetchwell.core.errors import NoContent, TooLarge
from fetchwell.core.limits import MAX_TEXT_BYTES, MB
from fetchwell.core.notices import Notice
from fetchwell.core.options import Style

if TYPE_CHECKING:
    from fetchwell.convert.markdown.raw_html import RawHtml

_MOST_ROUNDS = 4
_LONGEST_REPEATED = 2000
"""An image's address is written out at each use, and its text at each level of nesting, only up to this length."""
_TOKEN = re.compile(
    r"\\[^\w\s]|`+|!?\[|\]|\n[ \t]*\n|<!--|<\?|<!\[CDATA\[|\{/\*"
    r"|&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z]{3,24});"
    r"|<(?P<autolink>[a-zA-Z][a-zA-Z0-9+.-]{1,31}:[^\s<>]*+)>"
    r"""|<(?P<name>[a-zA-Z][\w-]*+)(?P<attributes>(?:[\s/](?:[^<>"']|"[^"<]*+"|'[^'<]*+')*+)?)>|</[aA]>"""
)
_PLAIN = r"(?:[^\s()\\]|\\.)"
_DESTINATION = re.compile(
    rf"\(\s*+(?:<((?:[^<>\n\\]|\\.)*+)>|((?:{_PLAIN}|\((?:{_PLAIN}|\((?:{_PLAIN}|\({_PLAIN}*+\))*+\))*+\))*+))"
    r"""(?:\s++(?:"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'|\((?:[^()\\]|\\.)*+\)))?\s*+\)"""
)
_LABEL = re.compile(r"\[([^\][]{0,999})\]")
_ESCAPED = re.compile(r"\\([^\w\s]|_)|&#?\w+;")
_BACKTICKS_OR_GAP = re.compile(r"`+|\n[ \t]*\n")
_CLOSERS = {"<!--": "-->", "<?": "?>", "<![CDATA[": "]]>", "{/*": "*/}"}


def apply_rules(markdown: str, url: str | None, style: Style) -> str:
    """Drop invisible characters and, outside code, comments, scripts and hidden HTML. Resolve links, number images."""
    markdown = visible_text(markdown)
    if not any(mark in markdown for mark in ("<", "](", "]:", "&", "{/*")):
        return markdown
    # What is left on both sides of a removal can join into new markup, as in <scr<!-- -->ipt>.
    for _ in range(_MOST_ROUNDS):
        scan = _Scan(markdown, url, style)
        markdown = scan.run()
        if not scan.has_removed:
            return markdown
    raise NoContent(
        Notice("malformed", "The Markdown nests comments or scripts inside each other so that they cannot be removed.")
    )


class _Scan:
    def __init__(self, text: str, url: str | None, style: Style) -> None:
        self.has_removed = False
        self._text, self._url, self._style = text, url, style
        self._blocks = find_blocks(text)
        self._definitions = {block.label: block for block in reversed(self._blocks) if block.kind == "definition"}
        self._address_chars = 0
        self._addresses = {label: self._resolved(block.address) for label, block in self._definitions.items()}
        self._used_labels: set[str] = set()
        self._output: list[str] = []
        self._brackets: list[tuple[int, int]] = []
        """For each open bracket, its index in the output and the offset of the text after it."""
        self._images = 0
        self._never_closed: set[str] = set()
        self._last_backticks: dict[str, int] = {}
        self._searched_to = -1
        """The paragraph that ends here was searched once, and has its last run of each length in `_last_backticks`."""
        self._html: RawHtml | None = None

    def run(self) -> str:
        position = 0
        definitions = []
        for block in self._blocks:
            if position >= block.end:
                continue
            if block.kind == "definition" and position <= block.start:
                definitions.append((len(self._output), block))
                self._output.append("")
            elif block.kind == "code" and position <= block.start:
                self._output.append(self._text[block.start : block.end])
            else:
                position = self._scan(max(position, block.start), block)
        for index, block in definitions:
            self._output[index] = self._definition(block)
        return "".join(self._output)

    def _scan(self, position: int, block: SourceBlock) -> int:
        self._brackets.clear()
        while token := _TOKEN.search(self._text, position, block.end):
            self._output.append(self._text[position : token.start()])
            written, position = self._rewrite(token, block)
            self._output.append(written)
        self._output.append(self._text[position : block.end])
        return position

    def _rewrite(self, token: re.Match[str], block: SourceBlock) -> tuple[str, int]:
        """What to write for `token`, and where to go on."""
        text, end = token[0], token.end()
        if text[0] == "`" and block.kind != "html":
            end = self._code_span_end(token, block)
            return self._text[token.start() : end], end
        if text in ("[", "!["):
            self._brackets.append((len(self._output), end))
        elif text == "]" and self._brackets:
            return self._close_bracket(token, block)
        elif text[0] == "\n":
            self._brackets.clear()
        elif text[0] == "&" and not visible_text(unescape(text)) and text not in ("&zwj;", "&zwnj;"):
            return self._remove(end)
        elif text in _CLOSERS:
            return self._comment(token)
        elif token["autolink"] and not absolute(token["autolink"], None):
            return f"\\{text}", end
        elif token["name"]:
            return self._tag(token)
        return text, end

    def _remove(self, end: int) -> tuple[str, int]:
        self.has_removed = True
        return "", end

    def _code_span_end(self, opening: re.Match[str], block: SourceBlock) -> int:
        if opening.end() <= self._searched_to and self._last_backticks.get(opening[0], 0) < opening.end():
            return opening.end()
        seen, end = {}, block.end
        for found in _BACKTICKS_OR_GAP.finditer(self._text, opening.end(), block.end):
            if found[0] == opening[0]:
                return found.end()
            if found[0][0] == "\n":
                end = found.start()
                break
            seen[found[0]] = found.start()
        self._last_backticks, self._searched_to = seen, end
        return opening.end()

    def _resolved(self, target: str) -> str | None:
        address = absolute(target, self._url)
        self._address_chars += len(address or "")
        if self._address_chars > 2 * MAX_TEXT_BYTES:  # each repeats the page's own address, however long that is
            raise TooLarge(f"The links in this Markdown resolve to over {2 * MAX_TEXT_BYTES // MB} MB of addresses.")
        return address

    def _comment(self, token: re.Match[str]) -> tuple[str, int]:
        closer = _CLOSERS[token[0]]
        found = -1 if closer in self._never_closed else self._text.find(closer, token.start() + 2)
        if found >= 0:
            return self._remove(found + len(closer))
        self._never_closed.add(closer)
        if token[0] == "<!--" and self._starts_line(token):
            return self._remove(len(self._text))
        return token[0], token.end()

    def _starts_line(self, token: re.Match[str]) -> bool:
        return f"\n{self._text[max(token.start() - 4, 0) : token.start()]}".rstrip(" ").endswith("\n")

    def _tag(self, token: re.Match[str]) -> tuple[str, int]:
        name, attributes = token["name"].lower(), token["attributes"]
        if name in ("br", "sup", "sub") and not attributes.strip(" /"):
            return token[0], token.end()
        from fetchwell.convert.markdown.raw_html import RawHtml, element_of

        if self._html is None:
            prose = "".join(self._text[block.start : block.end] for block in self._blocks if block.kind != "code")
            self._html = RawHtml(self._text, prose)
        if self._html.is_unseen(name, attributes):
            end = self._html.end_of(name, token)
            if end is None and not attributes and not self._starts_line(token):
                return f"\\{token[0]}", token.end()  # prose that names a tag
            return self._remove(end or len(self._text))
        if name == "img":
            image = element_of(attributes)
            address = self._resolved(source) if (source := image.attr("src")) else None
            alt = escape_text(single_line(image.attr("alt") or ""))
            return self._image(alt, address and f"({address})"), token.end()
        if name == "a" and (target := element_of(attributes).attr("href")) is not None:
            address = self._resolved(target) if self._style.links else None
            return (f'<a href="{address}">' if address else "<a>"), token.end()
        if re.search(r"\son[a-z]+\s*=|javascript:", attributes):
            return f"<{token['name']}>", token.end()
        return token[0], token.end()

    def _close_bracket(self, token: re.Match[str], block: SourceBlock) -> tuple[str, int]:
        index, start = self._brackets.pop()
        label = None
        if inline := _DESTINATION.match(self._text, token.end(), block.end):
            target = _ESCAPED.sub(lambda found: found[1] or unescape(found[0]), inline[1] or inline[2] or "")
            address, end = self._resolved(target), inline.end()
            has_target = bool(target)
        else:
            reference = _LABEL.match(self._text, token.end(), block.end)
            written = (reference and reference[1]) or self._text[start : min(token.start(), start + 1000)]
            label = " ".join(written.split()).lower().upper() if self._definitions else ""
            if label not in self._definitions:
                return "]", token.end()
            address, end = self._addresses[label], (reference or token).end()
            has_target = bool(self._definitions[label].address)
        if self._output[index] == "![":
            alt = "".join(self._output[index + 1 :])[:_LONGEST_REPEATED]
            del self._output[index:]
            if label is None or len(address or "") <= _LONGEST_REPEATED:
                return self._image(alt, f"({address})" if address and has_target else None), end
            self._used_labels.add(label)
            return self._image(alt, f"[{written}]"), end
        address = address if self._style.links else None
        if not address or not any(self._output[index + 1 : index + 9]):
            self._output[index] = ""
            return "", end
        if label is None:
            return f"]({address})", end
        self._used_labels.add(label)
        return self._text[token.start() : end], end

    def _image(self, alt: str, destination: str | None) -> str:
        if not destination or self._style.images == "none":
            return ""
        if self._style.images == "text":
            return f"![{alt}]()" if is_informative(alt) else ""
        self._images += 1
        return f"![{alt if self._style.images == 'alt' else f'image{self._images}'}]{destination}"

    def _definition(self, block: SourceBlock) -> str:
        """One that no link uses shows nothing, and is Markdown's usual way to write a comment."""
        if block.label not in self._used_labels or self._definitions[block.label] is not block:
            return ""
        opening = self._text[block.start : block.end].partition("]:")[0]
        return f"{opening}]: {self._addresses[block.label]}\n"
