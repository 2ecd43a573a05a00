"""Other converters, each as a function from bytes to its best Markdown or text."""

import io
from collections.abc import Callable
from functools import cache

import markitdown
import resiliparse.extract.html2text
import resiliparse.parse.encoding
import rs_trafilatura
import trafilatura

URL = "https://example.com/"


def by_trafilatura(data: bytes, url: str = URL) -> str | None:
    return trafilatura.extract(data, url=url, output_format="markdown", include_links=True, include_images=True)


def by_rs_trafilatura(data: bytes, url: str = URL) -> str:
    return rs_trafilatura.extract_bytes(data, url=url).main_content


def by_resiliparse(data: bytes) -> str:
    encoding = resiliparse.parse.encoding
    text = encoding.bytes_to_str(data, encoding.detect_encoding(data, from_html_meta=True))
    return resiliparse.extract.html2text.extract_plain_text(text, main_content=True)


_markitdown = cache(markitdown.MarkItDown)


def by_markitdown(data: bytes) -> str:
    return _markitdown().convert_stream(io.BytesIO(data)).markdown


def converters_for(content_type: str) -> dict[str, Callable[[bytes], object]]:
    if content_type != "text/html":
        return {"markitdown": by_markitdown}
    return {"rs-trafilatura": by_rs_trafilatura, "trafilatura": by_trafilatura, "resiliparse": by_resiliparse}
