"""Read a corpus in WCXB's layout: `html/ID.html.gz` beside `ground-truth/ID.json`."""

import gzip
import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import numpy as np

from fetchwell.convert.html.content.arrays import Flags, Floats
from fetchwell.convert.html.content.hints import read_hints
from fetchwell.convert.html.content.layout import BlockLayout
from fetchwell.convert.html.content.surroundings import Surroundings
from fetchwell.convert.html.content.walk import walk
from fetchwell.convert.html.metadata import Metadata
from fetchwell.convert.html.parsing import parse_source
from fetchwell.convert.html.pipeline import make_visible
from fetchwell.convert.html.tree import remove_all
from fetchwell.core.models import Source
from training.labels import holding, shares_in_truth, words

PHRASE_WEIGHT = 0.2
"""What a phrase's block weighs, where all of a page's true text weighs 1."""
SHORTEST_TRUTH = 150
CUT_SHORT_WEIGHT = 0.1


@dataclass(slots=True)
class Example:
    host: str
    page_type: str | None
    layout: BlockLayout
    label: Floats
    weight: Floats
    """How much a wrong choice of each block costs the page's score."""


def folds_by_host(hosts: list[str], count: int, random: np.random.Generator) -> list[Flags]:
    """Split pages, given as their hosts, so that all those of a host fall in one fold."""
    distinct, host = np.unique(hosts, return_inverse=True)
    fold = random.permutation(len(distinct))[host] % count
    return [fold == number for number in range(count)]


def records(folder: Path) -> Iterator[tuple[str, bytes, dict[str, Any]]]:
    paths = sorted((folder / "ground-truth").glob("*.json"))
    if not paths:
        raise SystemExit(f"{folder} has no ground-truth/*.json. Name the folder that holds html/ and ground-truth/.")
    for path in paths:
        page = gzip.decompress((folder / "html" / f"{path.stem}.html.gz").read_bytes())
        yield f"{folder.name}/{path.stem}", page, json.loads(path.read_bytes())


def host_of(name: str, record: dict[str, Any]) -> str:
    return (urlsplit(record.get("url") or "").hostname or name).removeprefix("www.")


def page_type(record: dict[str, Any]) -> str | None:
    kind = (record.get("_internal") or {}).get("page_type")
    kind = kind.get("primary") if isinstance(kind, dict) else kind
    return "collection" if kind == "category" else kind


def lay_out(page: bytes, url: str | None) -> tuple[BlockLayout, list[str]] | None:
    """The page as the model sees it, and the text of each block."""
    document = parse_source(Source(data=page, url=url))
    hints = read_hints(Metadata(document, url), url)
    remove_all(make_visible(document, keep_boilerplate=False).boilerplate)
    body = document.select_one("body")
    if body is None or (found := walk(body, hints.host)) is None:
        return None
    layout = BlockLayout(found, hints)
    return layout, [" ".join(found.texts[start:end]) for start, end in pairwise([*layout.first_text, None])]


def example(name: str, record: dict[str, Any], layout: BlockLayout, texts: list[str]) -> Example:
    truth, blocks = record["ground_truth"], [words(text) for text in texts]
    label, weight = np.zeros(layout.size), np.zeros(layout.size)
    if text := truth.get("main_content"):
        label = shares_in_truth(blocks, text)
        sizes = np.array([len(block) for block in blocks])
        found, wanted = (label * sizes).sum(), len(words(text))
        # A page whose true text is mostly not in its markup has little to teach.
        weight = sizes / max(wanted, SHORTEST_TRUTH) * min(1, found / max(wanted, 1) / 0.8) ** 2
        weight[_cut_short(layout, label)] *= CUT_SHORT_WEIGHT
    for side, value in (("without", 0), ("with", 1)):
        for phrase in truth.get(side) or []:
            places = holding(blocks, phrase)
            if len(places) == 1 and (not text or abs(label[places[0]] - value).max() < 0.5):
                if not text:
                    label[places[0]] = value
                weight[places[0]] += PHRASE_WEIGHT / len(places[0]) * (0.05 if text else 1)
    return Example(host_of(name, record), page_type(record), layout, label, weight)


def _cut_short(layout: BlockLayout, label: Floats) -> Flags:
    """The rest of a long text whose true text stops part way. To learn from it would be to learn to drop endings."""
    same_path, content = Surroundings(layout).same_path, label * layout.length
    last = layout.index[(label > 0.5) & (layout.length > 50)].max(initial=0)
    main = same_path == np.bincount(same_path, content).argmax()
    beyond = main & (layout.index > last)
    if content[main].sum() < 0.8 * layout.length[main & ~beyond].sum() or layout.length[beyond].sum() < 1500:
        return beyond & False
    return (layout.index > last) & (layout.index <= beyond.nonzero()[0][-1])


def read_examples(folders: list[Path]) -> list[Example]:
    return [
        example(name, record, *laid_out)
        for folder in folders
        for name, page, record in records(folder)
        if (laid_out := lay_out(page, record.get("url")))
    ]
