"""CPU time of `extract`, bytes to Markdown, beside other converters."""

import asyncio
import time
from collections import Counter
from contextlib import suppress
from functools import partial
from pathlib import Path

import fetchwell
from benchmarks import inputs, peers
from benchmarks.support import corpus_argument, corpus_pages, print_table
from benchmarks.timing import median_ms


def by_fetchwell(data: bytes) -> str:
    return fetchwell.extract(data, peers.URL, workers=0).markdown  # CPU time is this process's alone


def on_corpus(corpus: Path, turn: int) -> dict[str, float]:
    """The mean over pages. Converters take turns of `turn` pages, so that a slow spell of the machine hits them all."""
    converters = {"fetchwell": by_fetchwell} | peers.converters_for("text/html")
    pages, seconds = corpus_pages(corpus), Counter()
    for convert in converters.values():
        convert(pages[0].data)  # loading is not a cost of each page
    for first in range(0, len(pages), turn):
        for name, convert in converters.items():
            start = time.process_time()
            for page in pages[first : first + turn]:
                with suppress(Exception):  # a refusal counts as an answer
                    convert(page.data)
            seconds[name] += time.process_time() - start
    return {name: 1000 * total / len(pages) for name, total in seconds.items()}


async def main(corpus: Path) -> None:
    times = {"Corpus pages, in a row": on_corpus(corpus, 100), "Corpus pages, one by one": on_corpus(corpus, 1)}
    for name, (content_type, data) in inputs.documents().items():
        converters = {"fetchwell": by_fetchwell} | peers.converters_for(content_type)
        times[name] = {who: await median_ms(partial(how, data), time.process_time) for who, how in converters.items()}
    columns = ["fetchwell", "rs-trafilatura", "trafilatura", "resiliparse", "markitdown"]
    print_table(
        ["`extract`, CPU ms", *columns], ([name, *(row.get(who, "") for who in columns)] for name, row in times.items())
    )


if __name__ == "__main__":
    asyncio.run(main(corpus_argument(__doc__)))
