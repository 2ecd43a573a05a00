"""How `read` and `extract` show a Page."""

import argparse

from fetchwell.cli.console import as_json, as_line, report, write
from fetchwell.cli.options import as_flag
from fetchwell.core.models import Page


def add_json_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="give the whole Page as JSON, one line a page")


def formatted(page: Page, in_json: bool) -> bytes:
    return as_json(page.to_dict(as_flag)) if in_json else as_line(page.markdown)


def notes(page: Page, about: str = "") -> list[str]:
    said = page.remarks(as_flag)
    if page.next_url:
        said.append(f"It goes on at {page.next_url}")
    return [f"note: {about}{line}" for line in said]


def show(page: Page, in_json: bool) -> None:
    write(formatted(page, in_json))
    for note in () if in_json else notes(page):
        report(note)
