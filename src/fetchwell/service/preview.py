"""A process that turns the Markdown on its standard input into HTML that loads nothing and runs nothing."""

import os
import sys
from collections.abc import Sequence
from html import escape

from markdown_it import MarkdownIt
from markdown_it.token import Token


def render(markdown: str) -> str:
    parser = MarkdownIt("js-default")  # tables and strikethrough; HTML stays text
    parser.add_render_rule("image", _name_image)
    return str(parser.render(markdown))


def _name_image(renderer: object, tokens: Sequence[Token], index: int, *_: object) -> str:
    image = tokens[index]
    return f'<span class="image" title="{escape(str(image.attrs["src"]))}">{escape(image.content or "image")}</span>'


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(10)
    sys.stdout.buffer.write(render(sys.stdin.buffer.read().decode()).encode())
