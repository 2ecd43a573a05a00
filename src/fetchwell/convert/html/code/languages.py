"""The language that a highlighter declared for a code block. It is never guessed from the code."""

from functools import lru_cache
from itertools import chain

from turbohtml import Element

from fetchwell.convert.html.tree import lineage
from fetchwell.core.patterns import lazy_pattern

_ATTRIBUTES = (
    "data-language",
    "data-lang",
    "data-code-language",
    "data-enlighter-language",
    "data-tagsearch-lang",
    "data-highlight-language",
)
_NAME = lazy_pattern(r"[a-z][\w+#.-]{0,24}")
_PREFIXED = lazy_pattern(
    r"(?:(?<![^\s-])(?:language|lang|highlight-source|highlight-text|type)-"
    r"|(?<!\S)(?:src-|lang:|brush: ?|sp-))([\w+#.-]+)"
)
_SPHINX = lazy_pattern(r"(?<!\S)highlight-([\w+#-]+)")
_NONE = {"none", "default", "plain", "plaintext", "text", "txt", "nohighlight", "undefined", "auto", "fallback", "null"}
_KNOWN_NAMES = """
    ada apache asm awk bash bat c c# c++ clojure cmake cobol coffeescript console cpp cs csharp css csv cuda dart diff
    docker dockerfile elixir elm erlang fish fortran fsharp glsl go golang gradle graphql groovy haskell hcl html http
    ini java javascript jinja js json json5 jsonc jsx julia kotlin latex less lisp lua make makefile markdown matlab md
    mermaid mysql nginx nim nix objc objectivec ocaml pascal perl php powershell prolog protobuf ps1 py pycon python
    python3 r rb rs rst ruby rust sass scala scheme scss sh shell solidity sql svelte swift tcl terraform tex toml ts
    tsx typescript vb vbnet verilog vhdl vim vue wasm xml yaml yml zig zsh
"""
_KNOWN = frozenset(_KNOWN_NAMES.split())
_LONGEST_CLASSES = 1000
_WRAPPER = lazy_pattern(r"highlight|code|syntax|snippet")


def language_of(block: Element) -> str:
    code = block.select_one("code")
    for element in chain([code] if code else [], lineage(block, 4)):
        if element.tag in ("body", "main", "article"):
            break
        if element.attrs and (name := _declared(element, is_own=element in (code, block))):
            return "" if name in _NONE else name
    return ""


def _declared(element: Element, *, is_own: bool) -> str | None:
    classes = f"{element.attr('class') or ''} {element.attr('data-syntaxhighlighter-params') or ''}".lower()
    declared = [value.lower().strip() for value in map(element.attr, _ATTRIBUTES) if value]
    lang = (element.attr("lang") or element.attr("language") or "").lower()
    return _named(classes[:_LONGEST_CLASSES], lang, is_own, *declared)


@lru_cache(maxsize=64)  # a page's blocks are alike
def _named(classes: str, lang: str, is_own: bool, *declared: str) -> str | None:
    # Further out, `lang-en` or `data-lang` may be about the page's own language.
    is_about_code = is_own or _WRAPPER.search(classes) is not None
    names = list(declared)
    for found in _PREFIXED.finditer(classes):
        if found[1] in _KNOWN or not found[0].startswith(("type-", "sp-")):
            names.append(found[1].partition("-")[0] if found[0].startswith("highlight-") else found[1])
    names += [name for name in _SPHINX.findall(classes) if name in _KNOWN or "notranslate" in classes]
    for name in names:
        if name in _KNOWN or (is_about_code and _NAME.fullmatch(name)):
            return name
    bare = [*classes.split(), lang] if is_about_code else []
    return next((name for name in bare if name in _KNOWN), None)
