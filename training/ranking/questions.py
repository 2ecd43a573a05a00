"""Documents with questions, and the evidence that people marked for each."""

import gzip
import json
import re
import unicodedata
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

Runs = set[tuple[str, ...]]

SHARES = {"qasper": 0.4, "covid-qa": 0.4, "web": 0.2}
"""Of each set in training. DRCD is left out: its licence asks that what is made from it be shared alike."""

_WORD = re.compile(r"[\u3400-\u9fff]|[^\W_\u3400-\u9fff]+")
_QUESTION = re.compile(r"[\W\dQ]*?((?:Wh|How|Can|Do|Is|Are|Should|Will)[^.?!]{12,150}\?)")
_ANSWER_CHARS, _MIN_ANSWER_WORDS, _MAX_QUESTIONS = 300, 12, 6
_MIN_PAGE_CHARS = 5000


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


def training_sets(questions: Path, wcxb: Path) -> dict[str, list[Article]]:
    pages = map(self_questioned, read_web_texts(wcxb))
    web = [page for page in pages if page.questions and len(page.markdown) > _MIN_PAGE_CHARS]
    return {name: web if name == "web" else read_articles(questions, name) for name in SHARES}


def read_articles(folder: Path, name: str) -> list[Article]:
    """Each line of NAME.jsonl.gz has `markdown` and `questions`, each with `text` and a list of `evidence`."""
    with gzip.open(folder / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
        return [Article(item["markdown"], list(map(_question, item["questions"]))) for item in map(json.loads, lines)]


def _question(item: dict) -> Question:
    return Question(item["text"], list(filter(None, map(runs, item["evidence"]))))


def read_web_texts(wcxb: Path) -> list[str]:
    """The main text of each page of a folder in WCXB's layout."""
    truths = (json.loads(path.read_bytes())["ground_truth"] for path in sorted(wcxb.glob("ground-truth/*.json")))
    return [truth.get("main_content") or "" for truth in truths]


def self_questioned(text: str) -> Article:
    """A page that asks and answers its own questions, as a FAQ does, with the questions taken out of it."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    questions = [
        Question(asked[1], [runs(answer[:_ANSWER_CHARS])])
        for line, answer in pairwise(lines)
        if (asked := _QUESTION.fullmatch(line)) and len(answer.split()) >= _MIN_ANSWER_WORDS and "?" not in answer
    ]
    return Article("\n\n".join(line for line in lines if not _QUESTION.fullmatch(line)), questions[:_MAX_QUESTIONS])
