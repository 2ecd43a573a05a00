"""How `read` and `extract` ask for a Page, and how they show it."""

import argparse
import re
from typing import Any, get_args

from fetchwell.cli.console import as_json, as_line, report, write
from fetchwell.core.limits import QUERY_CHARS
from fetchwell.core.models import Page
from fetchwell.core.options import Images

_OPTION = re.compile(r"\b(?:start_index|full_page)\b=?")


def add_page_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="give the whole Page as JSON, one line a page")
    parser.add_argument("--selector", metavar="CSS", help="convert only the elements that match")
    parser.add_argument("--full-page", action="store_true", help="convert the whole page, not just its main content")
    parser.add_argument("--no-links", dest="links", action="store_false", help="keep links' text, not their addresses")
    parser.add_argument("--images", choices=get_args(Images), default="numbered", help="how images are labelled")
    part = parser.add_argument_group("a part of the page")
    part.add_argument("--query", metavar="WORDS", help=f"the best passages, {QUERY_CHARS} characters by default")
    part.add_argument("--outline", action="store_true", help="the headings, with their sizes")
    part.add_argument("--section", metavar="HEADING", help="the section under this heading, or 'Parent > Heading'")
    part.add_argument("--max-chars", type=int, metavar="N", help="stop at a block boundary before this length")
    part.add_argument("--start-index", type=int, metavar="N", help="start here, as an earlier result said")


def page_options(args: argparse.Namespace) -> dict[str, Any]:
    return {name: getattr(args, name) for name in ("selector", "full_page", "links", "images")}


def part_options(args: argparse.Namespace) -> dict[str, Any]:
    return {name: getattr(args, name) for name in ("query", "outline", "section", "max_chars", "start_index")}


def formatted(page: Page, in_json: bool) -> bytes:
    return as_json(page.to_dict()) if in_json else as_line(page.markdown)


def show(page: Page, args: argparse.Namespace) -> None:
    write(formatted(page, args.json))
    for note in () if args.json else notes(page):
        report(note)


def notes(page: Page, about: str = "") -> list[str]:
    """Options are named as they are typed here."""
    return [f"note: {about}{_OPTION.sub(_as_flag, notice)}" for notice in page.notices]


def _as_flag(option: re.Match[str]) -> str:
    return "--" + option[0].replace("_", "-").replace("=", " ")
