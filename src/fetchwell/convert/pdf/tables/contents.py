"""What the words of a table say about its shape: figures, leaders, typed rules, and sentences that run on."""

import re
from dataclasses import replace
from itertools import pairwise

from fetchwell.convert.pdf.drawings import Rule
from fetchwell.convert.pdf.model import Phrase, Row, Word
from fetchwell.convert.pdf.words import LINE_END_HYPHEN

FIGURE = re.compile(r"\W*+\d[\W\d]*+(?:[eE][-−+]?\d++|\w{0,2})\W*+")
YEAR = re.compile(r"(?:FY)?(?:19|20)\d\d(?:[-–/]\d{2,4})?\W?")
_AMOUNT = re.compile(r"[-−–+$€£]?\d+(?:[.,]\d+)*%?")
_THOUSANDS = re.compile(r"\d{3}(?!\d)(?!,\d{3})")
_BLANKS = frozenset(("-", "–", "—", "--", "..", "...", ":", "n/a", "n.a.", "na", "*"))
_LEADER = re.compile(r"[.…·]{4,}+$")
_TYPED_RULE = re.compile(r"[-_=─═—+|\x02]{8,}")
_LINKING_WORDS = frozenset(
    ["a", "an", "and", "as", "at", "by", "for", "from", "in", "of", "on", "or", "per", "the", "to", "with", "&"]
)


def is_figure(phrase: Phrase) -> bool:
    words = phrase.words
    if len(words) > 3 or not FIGURE.fullmatch(words[0].text):
        return False
    return not any(len(word.text) > 3 and word.text.isalpha() for word in words[1:])


def is_value(phrase: Phrase) -> bool:
    """A figure that is measured or counted, unlike the year or the bracketed unit in a header."""
    first = phrase.words[0].text
    return is_figure(phrase) and not YEAR.fullmatch(first) and first[0] not in "(["


def holds_data(phrases: list[Phrase]) -> bool:
    """At least half of what follows the line's label is values."""
    cells = [phrase for phrase in phrases[1:] if phrase.words[0].text.lower() not in _BLANKS]
    return bool(cells) and 2 * sum(map(is_value, cells)) >= len(cells)


def runs_on(above: Phrase, below: Phrase) -> bool:
    """The wording shows that `below` goes on from `above`."""
    last, first = above.words[-1].text, below.words[0].text
    is_open = last in _LINKING_WORDS or (len(last) > 1 and last.endswith((",", "-", "/", LINE_END_HYPHEN)))
    return is_open or first[0].islower() or first[0] in "(&"


def has_leader(row: Row) -> bool:
    return any(_without_leader(phrase.words) != [phrase.words] for phrase in row.phrases)


def is_typed_rule(row: Row) -> bool:
    return len(row.words) < 50 and bool(_TYPED_RULE.fullmatch("".join([word.text for word in row.words])))


def typed_rules(rows: list[Row]) -> list[Rule]:
    return [(row.middle, row.left, row.right) for row in rows if is_typed_rule(row)]


def as_cell_lines(rows: list[Row]) -> list[Row]:
    """Without typed rules and leaders, and with figures apart that stand as close as words do."""
    cleaned = []
    for row in rows:
        if is_typed_rule(row):
            continue
        runs = [run for phrase in row.phrases for part in _without_leader(phrase.words) for run in _figures_apart(part)]
        if len(runs) == len(row.phrases) and all(run is old.words for run, old in zip(runs, row.phrases, strict=True)):
            cleaned.append(row)
        elif runs:
            cleaned.append(Row.of([Phrase.of(run) for run in runs]))
    return cleaned


def _without_leader(words: list[Word]) -> list[list[Word]]:
    if not any(word.text[-1] in ".…·" for word in words):
        return [words]
    parts: list[list[Word]] = [[]]
    dots: list[Word] = []
    for word in [*words, None]:
        if word and not word.text.strip(".…·"):
            dots.append(word)
            continue
        if sum(len(dot.text) + 2 * dot.text.count("…") for dot in dots) > 3:
            parts.append([])
        else:
            parts[-1] += dots
        dots = []
        if word and (leader := _LEADER.search(word.text[-300:])):
            text = word.text[: -len(leader[0])]
            parts[-1].append(
                replace(word, text=text or "…", right=min(word.right, word.left + len(text) * word.face.size / 2))
            )
            parts.append([])
        elif word:
            parts[-1].append(word)
    return [part for part in parts if part]


def _figures_apart(words: list[Word]) -> list[list[Word]]:
    if len(words) == 1:
        return [words]
    starts = [index for index, pair in enumerate(pairwise(words), 1) if _are_two_figures(*pair)]
    return [words[start:end] for start, end in pairwise([0, *starts, len(words)])] if starts else [words]


def _are_two_figures(one: Word, other: Word) -> bool:
    if not (_AMOUNT.fullmatch(one.text) and _AMOUNT.fullmatch(other.text)):
        return False
    is_grouped = len(one.text.lstrip("-−–+$€£")) < 4 and one.text[-3:].isdigit() | (len(one.text) < 3)
    return not (is_grouped and _THOUSANDS.match(other.text))  # as in 29 300
