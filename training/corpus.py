"""Read a corpus in WCXB's layout: `html/ID.html.gz` beside `ground-truth/ID.json`."""

import gzip
import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import numpy as np
from turbohtml import Document, Element

from fetchwell.convert.html.content.arrays import Flags, Floats
from fetchwell.convert.html.content.hints import Hints, read_hints
from fetchwell.convert.html.content.layout import BlockLayout
from fetchwell.convert.html.content.pruning import prune
from fetchwell.convert.html.content.surroundings import Surroundings
from fetchwell.convert.html.content.walk import Walk, walk
from fetchwell.convert.html.metadata import Metadata
from fetchwell.convert.html.parsing import parse_page
from fetchwell.convert.html.pipeline import make_visible
from fetchwell.convert.html.tree import remove_all
from fetchwell.core.models import Source
from training.labels import holding, shares_in_truth, words
from training.variants import Story, age, other_stories, without_the_end

PHRASE_WEIGHT = 0.2
"""What a phrase's block weighs, where all of a page's true text weighs 1."""
SHORTEST_TRUTH = 150
CUT_SHORT_WEIGHT = 0.1
CROWDED_SHARE = 0.3
FEWEST_STORIES, MOST_STORIES = 10, 100
LONGEST_OPENING = 400


@dataclass(slots=True)
class Example:
    host: str
    page_type: str | None
    layout: BlockLayout
    label: Floats
    weight: Floats
    """How much a wrong choice of each block costs the page's score."""
    is_variant: bool = False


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


class View(NamedTuple):
    """A page as the model sees it."""

    walk: Walk
    hints: Hints
    layout: BlockLayout
    texts: list[str]
    """Of each block."""


def lay_out(page: bytes, url: str | None, change: Callable[[Document], None] | None = None) -> View | None:
    document = parse_page(Source(data=page, url=url)).document
    if change:
        change(document)
    hints = read_hints(Metadata(document, url), url)
    remove_all(make_visible(document, keep_boilerplate=False).boilerplate)
    body = document.select_one("body")
    return None if body is None else _view(body, hints)


def _view(body: Element, hints: Hints) -> View | None:
    if (found := walk(body, hints.host)) is None:
        return None
    layout = BlockLayout(found, hints)
    texts = [" ".join(found.texts[start:end]) for start, end in pairwise([*layout.first_text, None])]
    return View(found, hints, layout, texts)


def example(name: str, record: dict[str, Any], view: View) -> Example:
    truth, layout, blocks = record["ground_truth"], view.layout, [words(text) for text in view.texts]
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
    """Much running text that is set just as the content is, and yet is not in the true text, with all that is amid it.

    Such a true text has stopped part way or skipped passages. To learn from it would be to learn to lose text.
    """
    same_path, content = Surroundings(layout).same_path, label * layout.length
    first = layout.index[(label > 0.5) & (layout.length > 50)].min(initial=layout.size)
    main = same_path == np.bincount(same_path, content).argmax()
    skipped = main & (layout.index > first) & (label < 0.5) & (layout.prose > 0)
    if skipped.sum() < 3 or layout.prose[skipped].sum() < min(1500, 0.3 * content.sum()):
        return skipped & False
    start, end = skipped.nonzero()[0][[0, -1]]
    return (start <= layout.index) & (layout.index <= end) & (label < 0.5)


def variant(
    name: str, page: bytes, record: dict[str, Any], stories: list[Story], random: np.random.Generator
) -> Example | None:
    """An article or a thread in older markup, cut short, or both. Variants of other types only cost accuracy.

    A short article may also get lists of the other `stories` beside it.
    """
    if page_type(record) not in ("article", "forum") or not record["ground_truth"].get("main_content"):
        return None
    is_old, is_short = [(True, False), (False, True), (True, True)][random.choice(3, p=(0.2, 0.4, 0.4))]
    if not (view := lay_out(page, record.get("url"), partial(age, random=random) if is_old else None)):
        return None
    whole = example(name, record, view)
    if not is_short:
        return whole
    if _cut_short(view.layout, whole.label).any() or (whole.weight * whole.label).sum() < 0.8:
        return None
    stays = without_the_end(view.layout, whole.label, random)
    prune(view.walk, view.layout, stays)
    if not (short := _view(view.walk.elements[0], view.hints)) or short.layout.size != stays.sum():
        return None
    label = whole.label[stays]
    if whole.page_type == "article" and len(stories) >= FEWEST_STORIES and random.random() < CROWDED_SHARE:
        truth = "\n".join(text for text, share in zip(short.texts, label, strict=True) if share > 0.5)
        short = _among_other_stories(short, label > 0.5, stories, random)
        label = shares_in_truth([words(text) for text in short.texts], truth)
    sizes = np.array([len(words(text)) for text in short.texts])
    return Example(whole.host, whole.page_type, short.layout, label, sizes / max(sizes @ label, SHORTEST_TRUTH))


def _among_other_stories(view: View, is_content: Flags, stories: list[Story], random: np.random.Generator) -> View:
    """The lists go after, or now and then before, the element that holds the content or one of its ancestors."""
    layout, body = view.layout, view.walk.elements[0]
    holders = (layout.under(layout.length * is_content) > 0.8 * layout.length[is_content].sum()).nonzero()[0][1:]
    for _ in range(random.integers(1, 3) if len(holders) else 0):
        holder = view.walk.elements[random.choice(holders[-4:])]
        (holder.insert_before if random.random() < 0.2 else holder.insert_after)(other_stories(stories, random))
    return _view(body, view.hints) or view


def story_of(view: View, made: Example) -> Story | None:
    openings = ((made.label > 0.5) & (view.layout.prose > 0) & (view.layout.length < LONGEST_OPENING)).nonzero()[0]
    is_story = made.page_type == "article" and len(openings) and view.hints.title
    return Story(view.hints.title, view.texts[openings[0]]) if is_story else None


def read_examples(folders: list[Path], seed: int) -> list[Example]:
    random, examples, stories = np.random.default_rng(seed), [], []
    for folder in folders:
        for name, page, record in records(folder):
            if view := lay_out(page, record.get("url")):
                examples.append(whole := example(name, record, view))
                if made := variant(name, page, record, stories[-MOST_STORIES:], random):
                    examples.append(replace(made, is_variant=True))
                if story := story_of(view, whole):
                    stories.append(story)
    return examples
