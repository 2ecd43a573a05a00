"""Plain text and source code. Whatever Markdown would alter goes into a code block, so no character changes."""

import re
from dataclasses import replace
from itertools import groupby

from fetchwell.convert.data.csv import looks_like_table, table_page
from fetchwell.convert.markdown import convert_markdown
from fetchwell.convert.sniffing import file_name, suffix
from fetchwell.convert.text.decoding import readable_text
from fetchwell.convert.text.markup import escape, fenced
from fetchwell.convert.text.titles import choose_title
from fetchwell.core.models import Page, Source, media_type
from fetchwell.core.options import Style

_SUFFIXES_BY_LANGUAGE = {
    "bash": "sh bash zsh",
    "c": "c h",
    "cpp": "cc cpp cxx hpp",
    "csharp": "cs",
    "diff": "diff patch",
    "ini": "ini cfg conf",
    "javascript": "js mjs cjs jsx",
    "kotlin": "kt kts",
    "python": "py pyi",
    "ruby": "rb",
    "rust": "rs",
    "typescript": "ts tsx",
    "yaml": "yaml yml",
    **{name: name for name in ("css", "go", "java", "lua", "r", "rst", "sql", "swift", "tex", "toml")},
}
_LANGUAGES = {
    name: language for language, names in _SUFFIXES_BY_LANGUAGE.items() for name in (language, *names.split())
}
_BLANK_LINES = re.compile(r"(\n(?:[ \t]*+\n)++)")
_LAID_OUT = re.compile(r"^[ \t]|\t|\S {3,}+\S", re.MULTILINE)
_MARKDOWN_HEADING = re.compile(r"^#{1,6} \S[^\n]*\n\n", re.MULTILINE)
_MARKDOWN_SIGN = re.compile(r"\]\((?:https?://|[/#.])|^```|^## \S[^\n]*\n\n|\*\*\w", re.MULTILINE)
_SAMPLE_CHARS = 2**14


def convert_text(source: Source, style: Style) -> Page:
    text = readable_text(source)
    subtype = media_type(source.content_type).partition("/")[2].removeprefix("x-")
    if language := _LANGUAGES.get(subtype) or _LANGUAGES.get(suffix(source.url)):
        return Page(url=source.url, title=choose_title(url=source.url, opening=text), markdown=fenced(text, language))
    if _looks_like_markdown(text[:_SAMPLE_CHARS], source.url):
        return _markdown_page(text, source, style)
    if looks_like_table(text):
        return table_page(text, source)
    first, _, rest = text.lstrip()[:_SAMPLE_CHARS].partition("\n")
    stands_alone = len(first) < 100 and first[0].isalnum() and not rest.partition("\n")[0].strip(" =-")
    title = choose_title(heading=first if stands_alone else "", url=source.url, opening=text)
    return Page(url=source.url, title=title, markdown=prose(text))


def convert_markdown_bytes(source: Source, style: Style) -> Page:
    return _markdown_page(readable_text(source), source, style)


def _markdown_page(text: str, source: Source, style: Style) -> Page:
    page = convert_markdown(replace(source, data=text), style)
    return page if page.title else replace(page, title=choose_title(url=source.url, opening=page.markdown))


def _looks_like_markdown(sample: str, url: str | None) -> bool:
    """Many hosts serve Markdown as text/plain. Headings alone prove nothing: they are comments in many formats."""
    if file_name(url) in ("llms.txt", "llms-full.txt"):
        return True
    return not sample.startswith("#!") and bool(_MARKDOWN_HEADING.search(sample) and _MARKDOWN_SIGN.search(sample))


def prose(text: str) -> str:
    pieces = _BLANK_LINES.split(text.rstrip().lstrip("\n"))
    paragraphs = list(zip(pieces[::2], [*pieces[1::2], ""], strict=True))
    verdicts = {part: bool(_LAID_OUT.search(part)) or escape(part) != part for part in set(pieces[::2])}
    runs = [(code, list(run)) for code, run in groupby(paragraphs, lambda pair: verdicts[pair[0]])]
    if len(runs) > 3 and 3 * sum(len(run) for code, run in runs if code) > len(paragraphs):
        return fenced(text)
    parts = (
        fenced("".join(part + gap for part, gap in run)) if code else "\n\n".join(part for part, _ in run)
        for code, run in runs
    )
    return "\n\n".join(filter(None, parts))
