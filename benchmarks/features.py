"""Each feature through each door, at its usual size and at ten times that."""

import asyncio
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks import inputs, ocr
from benchmarks.clients import DOORS, open_doors, unseen
from benchmarks.inputs import KB
from benchmarks.support import corpus_argument, print_row, serve
from tests.proxies import running_proxy


class Feature(NamedTuple):
    name: str
    size: int
    make: Callable[[int], bytes]
    content_type: str
    method: str = "read"
    options: dict[str, Any] | None = None


def page(kilobytes: int) -> bytes:
    return inputs.html(kilobytes * KB)


def scans(pages: int) -> bytes:
    return inputs.repeated(ocr.scan(*ocr.CASES[0])[0], pages)


QUESTION = {"query": "bad mony pater"}
FEATURES = [
    Feature("A site reader, {:,} posts", 50, inputs.thread, "text/html"),
    Feature("`query`, {:,} KB", 100, page, "text/html", options=QUESTION),
    Feature("`read_many` with `query`, 5 pages of {:,} KB", 20, page, "text/html", "read_many", QUESTION),
    Feature("`map`, {:,} URLs", 5000, inputs.sitemap, "text/xml", "map"),
    Feature("`json_path`, {:,} KB", 500, lambda size: inputs.api_reply(size * KB), "application/json",
            options={"json_path": "$.items[*].id"}),
    Feature("`pages`, 2 of {:,}", 300, inputs.book, "application/pdf", options={"pages": "290-291"}),
    Feature("OCR, {:,} scanned", 1, scans, "application/pdf"),
]  # fmt: skip
PROXIED = Feature("Through tinyproxy, {:,} KB", 100, page, "text/html")


async def measure(features: list[Feature], proxy: str | None = None) -> None:
    cases = [(feature, feature.size * times) for feature in features for times in (1, 10)]
    files = {f"/{number}": (feature.content_type, feature.make(size)) for number, (feature, size) in enumerate(cases)}
    with serve(files) as base:
        async with open_doors(proxy) as doors:
            for (feature, size), path in zip(cases, files, strict=True):
                one = partial(unseen, base + path)
                target = partial(_five, one) if feature.method == "read_many" else one
                print_row(
                    feature.name.format(size), *await doors.times(feature.method, target, **feature.options or {})
                )


def _five(one: Callable[[], str]) -> list[str]:
    return [one() for _ in range(5)]


def main() -> None:
    corpus_argument(__doc__)
    print_row("Median ms a call", *DOORS)
    print("|---" * (len(DOORS) + 1) + "|")
    asyncio.run(measure(FEATURES))
    with tempfile.TemporaryDirectory() as folder, running_proxy(Path(folder), "http") as proxy:
        asyncio.run(measure([PROXIED], proxy.url))


if __name__ == "__main__":
    main()
