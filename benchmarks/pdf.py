"""Reading order, tables and CPU time on pdf-parse-bench's LaTeX pages, beside markitdown."""

import argparse
import json
import re
import time
import unicodedata
from collections import Counter
from itertools import pairwise
from pathlib import Path
from statistics import fmean

from markitdown import MarkItDown
from pylatexenc.latex2text import LatexNodes2Text
from rapidfuzz.distance import Indel

import fetchwell
from benchmarks.support import print_table

_GROUP = r"\s*\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
_OPTION = r"(?:\[[^]]*\])?"
_DECORATION = re.compile(
    "|".join(
        (
            r"(?<!\\)%.*",
            rf"\\begin\{{tabular\}}{_OPTION}{_GROUP}",
            r"\\end\{tabular\}",
            rf"\\multi(?:row|column){_OPTION}{_GROUP}(?:{_GROUP}|\s*\*)",
            rf"\\(?:\w*color|cmidrule|cline|hhline|[hv]space){_OPTION}(?:\(\w*\))?{_GROUP}",
            rf"\\(?:(?:top|mid|bottom)rule|hline|addlinespace){_OPTION}",
        )
    )
)
_NOT_WORDS = re.compile(r"</?[a-z]+>|(?<=\])\(\S*?\)")


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", _NOT_WORDS.sub(" ", text)).lower())


def cell_text(latex: str) -> str:
    try:
        return LatexNodes2Text().latex_to_text(latex)
    except (IndexError, TypeError, AttributeError):  # a macro that lacks its arguments
        return re.sub(r"\\[A-Za-z]+", " ", latex)


def neighbours(rows: list[list[str]]) -> Counter[tuple[str, str]]:
    return Counter(pair for row in rows for pair in pairwise(filter(None, ("".join(words(cell)) for cell in row))))


def truth(path: Path) -> tuple[list[str], Counter[tuple[str, str]]]:
    text, rows = [], []
    for block in json.loads(path.read_bytes()):
        if block["type"] == "table":
            lines = re.split(rf"\\\\{_OPTION}", _DECORATION.sub(" ", block["data"]))
            table = [[cell_text(cell) for cell in re.split(r"(?<!\\)&", line)] for line in lines]
            rows += table
            text += [cell for row in table for cell in row]
        else:
            text.append(block["data"])
    return words(" ".join(text)), neighbours(rows)


def table_f1(expected: Counter[tuple[str, str]], markdown: str) -> float:
    found = neighbours([re.split(r"(?<!\\)\|", line) for line in markdown.splitlines() if line.startswith("|")])
    return 2 * (expected & found).total() / (expected.total() + found.total())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a folder with pdfs/ and ground_truth/")
    corpus = parser.parse_args().corpus
    truths = {corpus / "pdfs" / f"{path.stem}.pdf": truth(path) for path in sorted(corpus.glob("ground_truth/*.json"))}
    peer = MarkItDown()
    converters = {
        "fetchwell": lambda path: fetchwell.extract(path.read_bytes(), workers=0).markdown,
        "markitdown": lambda path: peer.convert(path).markdown,
    }
    rows = []
    for name, converter in converters.items():
        converter(next(iter(truths)))
        start = time.process_time()
        results = {path: converter(path) for path in truths}
        milliseconds = 1000 * (time.process_time() - start) / len(truths)
        order = fmean(Indel.normalized_similarity(text, words(results[path])) for path, (text, _) in truths.items())
        tables = fmean(table_f1(pairs, results[path]) for path, (_, pairs) in truths.items() if pairs)
        rows.append((name, order, tables, milliseconds))
    print_table(("converter", "order", "tables", "CPU ms a page"), rows)


if __name__ == "__main__":
    main()
