"""Score `fetchwell.extract` on pages that its model was not trained on: `python -m training.evaluate CORPUS...`.

The hosts are split into folds. For each fold a whole model is trained on the others, and only it reads that fold.
"""

import argparse
from collections import defaultdict
from collections.abc import Callable
from itertools import compress
from pathlib import Path
from unittest import mock

import numpy as np

import fetchwell
from fetchwell.convert.html import content
from training.corpus import folds_by_host, host_of, read_examples, records
from training.fit import fit
from training.labels import words
from training.metrics import Tally, rendered_words

Extractor = Callable[[bytes, str], list[str]]
NO_URL = "https://example.com/"


def by_fetchwell(page: bytes, url: str) -> tuple[list[str], list[str] | None]:
    """The words that are kept, and those that the selectors of the regions left out return."""
    try:
        found = fetchwell.extract(page, url=url)
    except fetchwell.FetchError:
        return [], None
    regions = (fetchwell.extract(page, url=url, selector=region.selector) for region in found.left_out)
    return rendered_words(found.markdown), [word for region in regions for word in rendered_words(region.markdown)]


def peers() -> dict[str, Extractor]:
    """rs-trafilatura as plain text, the form of its published record, resiliparse too, and trafilatura as Markdown."""
    from benchmarks.peers import by_resiliparse, by_rs_trafilatura, by_trafilatura

    return {
        "rs-trafilatura": lambda page, url: words(by_rs_trafilatura(page, url)),
        "trafilatura": lambda page, url: rendered_words(by_trafilatura(page, url) or ""),
        "resiliparse": lambda page, url: words(by_resiliparse(page)),
    }


def cross_validate(
    corpora: list[Path], folds: int, seed: int, others: dict[str, Extractor]
) -> dict[Path, dict[str, Tally]]:
    examples = read_examples(corpora, seed)
    pages = [(corpus, *found) for corpus in corpora for found in records(corpus)]
    hosts = [host_of(name, record) for _, name, _, record in pages]
    tallies: dict[Path, dict[str, Tally]] = {corpus: defaultdict(Tally) for corpus in corpora}
    for held_out in folds_by_host(hosts, folds, np.random.default_rng(seed)):
        unseen = set(compress(hosts, held_out))
        model = fit([example for example in examples if example.host not in unseen], seed)
        with mock.patch.object(content, "shipped_model", return_value=model):
            for corpus, _, page, record in compress(pages, held_out):
                url = record.get("url") or NO_URL
                found, named = by_fetchwell(page, url)
                tallies[corpus]["fetchwell"].add(found, record, named)
                for name, extract in others.items():
                    tallies[corpus][name].add(extract(page, url), record)
    return tallies


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m training.evaluate", description="Cross-validate by host.")
    parser.add_argument("corpora", nargs="+", type=Path, help="folders with html/ and ground-truth/, as WCXB has")
    parser.add_argument("--folds", type=int, default=4)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--peers", action="store_true", help="also score the other extractors")
    options = parser.parse_args(arguments)
    others = peers() if options.peers else {}
    for corpus, tallies in cross_validate(options.corpora, options.folds, options.seed, others).items():
        columns = [tally.figures() for tally in tallies.values()]
        print(f"\n| {corpus.name} | {' | '.join(tallies)} |\n|---|{'---|' * len(tallies)}")
        for measure in columns[0]:
            cells = (f"{column[measure]:.3f}" if measure in column else "" for column in columns)
            print(f"| {measure} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
