"""How close an extractor's Markdown is to a page's true text."""

from collections import Counter, defaultdict
from statistics import mean
from typing import Any, NamedTuple

import cmarkgfm
import turbohtml

from training.corpus import page_type
from training.labels import words

SHINGLE = 4
RUINED = 0.5
LOSSY, WHOLE = 0.8, 0.95
"""Shares of the true words."""


def rendered_words(markdown: str) -> list[str]:
    """The words that GitHub would show, so that markup and link targets count for nothing."""
    options = cmarkgfm.Options.CMARK_OPT_UNSAFE
    html = cmarkgfm.markdown_to_html_with_extensions(markdown, options, ["table", "strikethrough"])
    return words(turbohtml.parse(html.replace("<br", " <br")).text)


def word_f1(found: list[str], wanted: list[str]) -> float:
    return _f1(*_precision_and_recall(found, wanted, 1))


class Loss(NamedTuple):
    recall: float
    recall_with_regions: float
    kept: int
    named: int
    """The words in the regions of `Page.left_out`."""


class Tally:
    """One extractor's results on one corpus."""

    def __init__(self) -> None:
        self.word_f1: dict[str, list[float]] = defaultdict(list)
        self.shingles: list[tuple[float, float]] = []
        self.phrases: Counter[str] = Counter()
        self.losses: list[Loss] = []

    def add(self, found: list[str], record: dict[str, Any], named: list[str] | None = None) -> None:
        """`named` is the words that the extractor says it left out, if it can say so and did not refuse the page."""
        truth = record["ground_truth"]
        if "main_content" in truth:
            wanted = words(truth["main_content"] or "")
            self.word_f1[page_type(record) or "article"].append(word_f1(found, wanted))
            self.shingles.append(_precision_and_recall(found, wanted, SHINGLE))
            if wanted and named is not None:
                recalls = (_precision_and_recall(side, wanted, 1)[1] for side in (found, found + named))
                self.losses.append(Loss(*recalls, len(found), len(named)))
        text = " ".join(found)
        for phrase in truth.get("with") or []:
            self.phrases["found" if " ".join(words(phrase)) in text else "wrong"] += 1
        self.phrases["wrong"] += sum(" ".join(words(phrase)) in text for phrase in truth.get("without") or [])

    def figures(self) -> dict[str, float]:
        figures = {}
        if scores := [score for group in self.word_f1.values() for score in group]:
            figures["word F1"] = mean(scores)
            figures["ruined"] = mean(score < RUINED for score in scores)
            figures["shingle F1"] = _f1(*(mean(side) for side in zip(*self.shingles, strict=True)))
            figures |= {kind: mean(group) for kind, group in sorted(self.word_f1.items())}
        if whole := [loss for loss in self.losses if loss.recall >= WHOLE]:
            figures["lossy"] = mean(loss.recall < LOSSY for loss in self.losses)
            figures["silent"] = mean(loss.recall_with_regions < LOSSY for loss in self.losses)
            figures["alarms"] = mean(loss.named > 0 for loss in whole)
            figures["wasted"] = sum(loss.named for loss in whole) / sum(loss.kept for loss in whole)
        if self.phrases.total():
            figures["snippet F1"] = 2 * self.phrases["found"] / (2 * self.phrases["found"] + self.phrases["wrong"])
        return figures


def _precision_and_recall(found: list[str], wanted: list[str], run: int) -> tuple[float, float]:
    ours, theirs = (Counter(zip(*(side[skip:] for skip in range(run)), strict=False)) for side in (found, wanted))
    if not ours or not theirs:
        return float(ours == theirs), float(ours == theirs)
    shared = (ours & theirs).total()
    return shared / ours.total(), shared / theirs.total()


def _f1(precision: float, recall: float) -> float:
    return 2 * precision * recall / (precision + recall or 1)
