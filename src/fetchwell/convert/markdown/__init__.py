"""Markdown that others wrote is kept as it is, apart from the rules that hold for all our output."""

import re
from urllib.parse import unquote

from fetchwell.convert.markdown.rules import apply_rules
from fetchwell.convert.sniffing import file_name
from fetchwell.convert.text.characters import single_line
from fetchwell.core.errors import NoContent
from fetchwell.core.models import Page, Source
from fetchwell.core.notices import Notice
from fetchwell.core.options import Style

__all__ = ["apply_rules", "convert_markdown"]

_FRONT_MATTER = re.compile(r"---[ \t]*\n((?:[\w-]+:.*\n)(?:.*\n){0,200}?)(?:---|\.\.\.)[ \t]*(?:\n|\Z)")
_FIELD = re.compile(r"^([\w-]+):[ \t]*+(?![|>])(.+)", re.MULTILINE)
_HEADING = re.compile(r"^(?:#{1,2} +(.+)|(\S.*+)\n=+ *$)", re.MULTILINE)
_MARKUP = re.compile(r"\\(\W|_)|!\[[^]]*\]\([^)]*\)|\]\([^)]*\)|[*`[]|</?\w[^<>]*>|\{#[\w-]+\}")


def convert_markdown(source: Source, style: Style) -> Page:
    """`source.data` is the decoded text."""
    text = source.data if isinstance(source.data, str) else source.data.decode(errors="replace")
    markdown = apply_rules(text, source.url, style).strip("\n").rstrip()
    if not markdown:
        raise NoContent(Notice("blank", "The Markdown is blank: it holds nothing that a reader would see."))
    front = _FRONT_MATTER.match(markdown)
    fields = {
        name.lower(): single_line(value).strip("\"'") for name, value in _FIELD.findall(front[1] if front else "")
    }
    heading = _HEADING.search(markdown, front.end() if front else 0)
    is_code = heading and markdown.count("```", 0, heading.start()) % 2
    title = fields.get("title") or (_plain(heading[1] or heading[2]) if heading and not is_code else "")
    return Page(
        url=source.url,
        title=title or single_line(unquote(file_name(source.url))),
        markdown=markdown,
        description=fields.get("description"),
        author=fields.get("author"),
        date=fields.get("date"),
        language=fields.get("lang") or fields.get("language"),
    )


def _plain(heading: str) -> str:
    return single_line(_MARKUP.sub(lambda found: found[1] or "", heading[:500].rstrip("# ")))
