"""Documents with questions, and the evidence that people marked for each."""

import gzip
import json
import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

Runs = set[tuple[str, ...]]

TRAINING_SETS = ("qasper", "covid-qa")
"""DRCD is left out: its licence asks that what is made from it be shared alike."""

_WORD = re.compile(r"[\u3400-\u9fff]|[^\W_\u3400-\u9fff]+")


class Question(NamedTuple):
    text: str
    evidence: list[Runs]

    def is_answered_by(self, reply: str) -> bool:
        """Whether the reply has half or more of one piece of evidence."""
        found = runs(reply)
        return any(2 * len(piece & found) >= len(piece) for piece in self.evidence)


class Article(NamedTuple):
    markdown: str
    questions: list[Question]


def runs(text: str) -> Runs:
    """Each run of four words."""
    words = _WORD.findall(unicodedata.normalize("NFKC", text).lower())
    return set(zip(words, words[1:], words[2:], words[3:], strict=False))


def read_articles(folder: Path, name: str) -> list[Article]:
    """Each line of NAME.jsonl.gz has `markdown` and `questions`, each with `text` and a list of `evidence`."""
    with gzip.open(folder / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
        return [Article(item["markdown"], list(map(_question, item["questions"]))) for item in map(json.loads, lines)]


def _question(item: dict) -> Question:
    return Question(item["text"], list(filter(None, map(runs, item["evidence"]))))
