"""Turn a page's true text, or phrases from it, into a label for each block."""

import re
from collections import Counter, defaultdict

import numpy as np

from fetchwell.convert.html.content.arrays import Floats

RUN = 3
MOST_REPEATS = 40
_HAN = r"\u3005-\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
_KANA = r"\u3041-\u3096\u309d-\u309f\u30a1-\u30fa\u30fc-\u30ff\u31f0-\u31ff\uff66-\uff9f"
_THAI = r"\u0e01-\u0e3a\u0e40-\u0e4e"
_WORD = re.compile(rf"[{_HAN}{_KANA}{_THAI}]|[^\W{_HAN}{_KANA}{_THAI}]+")


def words(text: str) -> list[str]:
    """In scripts that are written without spaces, each character is a word."""
    return _WORD.findall(text.lower())


def shares_in_truth(blocks: list[list[str]], truth: str) -> Floats:
    """The share of each block's words that the true text accounts for.

    Each true word is spent once, on the longest run that matches, so of two copies of a passage only one is content.
    """
    page = [word for block in blocks for word in block]
    lines = [words(line) for line in truth.splitlines()]
    wanted = [word for line in lines for word in line]
    match = np.full(len(page), -1)
    spent = np.zeros(len(wanted), np.bool_)
    for length, here, there in sorted(_shared_runs(page, wanted), key=lambda run: (-run[0], run[1])):
        free = (match[here : here + length] < 0) & ~spent[there : there + length]
        if free.sum() >= RUN:
            offsets = free.nonzero()[0]
            match[here + offsets] = there + offsets
            spent[there + offsets] = True

    ends = np.cumsum([len(block) for block in blocks])
    found = np.array([(match[end - len(block) : end] >= 0).sum() for block, end in zip(blocks, ends, strict=True)])
    sizes = np.array([len(block) for block in blocks])
    shares = found / np.maximum(sizes, 1)

    # What is left of the truth is short or reworded. It goes to the blocks closest to those already matched.
    left = Counter(word for word, used in zip(wanted, spent, strict=True) if not used)
    anchors = (shares > 0.5).nonzero()[0]
    if len(anchors):
        after = anchors.searchsorted(np.arange(len(blocks))).clip(max=len(anchors) - 1)
        gaps = np.abs(anchors[[after, np.maximum(after - 1, 0)],] - np.arange(len(blocks))).min(axis=0)
        for index in gaps.argsort(kind="stable"):
            if gaps[index] > 12:
                break
            unmatched = match[ends[index] - sizes[index] : ends[index]] < 0
            claimed = Counter(word for word, free in zip(blocks[index], unmatched, strict=True) if free) & left
            if claimed and found[index] + claimed.total() >= 0.7 * sizes[index]:
                left -= claimed
                shares[index] = (found[index] + claimed.total()) / sizes[index]
    return shares


def holding(blocks: list[list[str]], phrase: str) -> list[list[int]]:
    """For each place where the phrase stands, the blocks that it covers."""
    wanted = words(phrase)
    page = [word for block in blocks for word in block]
    owner = [index for index, block in enumerate(blocks) for _ in block]
    return [
        sorted(set(owner[start : start + len(wanted)]))
        for start, word in enumerate(page)
        if wanted and word == wanted[0] and page[start : start + len(wanted)] == wanted
    ]


def _shared_runs(page: list[str], wanted: list[str]) -> list[tuple[int, int, int]]:
    """Every longest run of `RUN` words or more that both have: its length and its start in each."""
    places = defaultdict(list)
    for there in range(len(wanted) - RUN + 1):
        places[tuple(wanted[there : there + RUN])].append(there)
    runs = []
    for here in range(len(page) - RUN + 1):
        for there in places.get(tuple(page[here : here + RUN]), [])[:MOST_REPEATS]:
            if here and there and page[here - 1] == wanted[there - 1]:
                continue
            length = RUN
            most = min(len(page) - here, len(wanted) - there)
            while length < most and page[here + length] == wanted[there + length]:
                length += 1
            runs.append((length, here, there))
    return runs
