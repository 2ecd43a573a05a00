"""How often `query` returns the sentence that a question was made from, within its default 4,000 characters.

A long page has at least 20,000 characters of Markdown. From each, up to ten sentences of 8 to 60 words are drawn at
random from its visible text. A question is a few of the sentence's words of four letters or more, drawn at random,
however common they are, and in random order. It counts if the whole sentence is in the visible text of the result.
"""

import random
import re
from collections import Counter
from collections.abc import Iterator

from markdown_it import MarkdownIt

import fetchwell
from benchmarks.support import corpus_argument, corpus_pages, print_table
from fetchwell.core.limits import QUERY_CHARS
from fetchwell.excerpt import Index, Part

LONG_CHARS = 20_000
SENTENCES_A_PAGE = 10
QUESTIONS = {
    "2 words": "{} {}",
    "3 words": "{} {} {}",
    "4 words": "{} {} {} {}",
    "5 words": "{} {} {} {} {}",
    "3 words in a question": "What does it say about {}, {} and {}?",
}
CONTROL = "no query: the page's first 4,000 characters"

_PARSER = MarkdownIt().enable("table")


def visible_blocks(markdown: str) -> Iterator[str]:
    for block in _PARSER.parse(markdown):
        if block.type == "inline":
            texts = (
                " " if "break" in token.type else token.content for token in block.children if token.type != "image"
            )
            yield " ".join("".join(texts).split())


def key_words(sentence: str) -> list[str]:
    return sorted(set(re.findall(r"\b[^\W\d_]{4,}\b", sentence.lower())))


def sentences(markdown: str) -> list[str]:
    found = (sentence for block in visible_blocks(markdown) for sentence in re.split(r"(?<=[.!?]) ", block))
    return sorted({text for text in found if 8 <= len(text.split()) <= 60 and len(key_words(text)) >= 5})


def holds(markdown: str, sentence: str) -> bool:
    # Without its indent, a passage from deep in a list is not taken for code.
    return sentence in " ".join(visible_blocks(re.sub(r"(?m)^ +", "", markdown)))


def main() -> None:
    found, chars, asked, pages = Counter(), Counter(), 0, 0
    for source in corpus_pages(corpus_argument(__doc__)):
        try:
            page = fetchwell.extract(source.data, source.url)
        except fetchwell.FetchError:
            continue
        if len(page.markdown) < LONG_CHARS or not (candidates := sentences(page.markdown)):
            continue
        pages += 1
        rng, index = random.Random(source.name), Index(page.markdown)
        for sentence in rng.sample(candidates, min(SENTENCES_A_PAGE, len(candidates))):
            asked += 1
            words = rng.sample(key_words(sentence), 5)
            parts = {name: Part(query=form.format(*words)) for name, form in QUESTIONS.items()}
            for name, part in (parts | {CONTROL: Part(max_chars=QUERY_CHARS)}).items():
                result = index.select(page, part).markdown
                found[name] += len(result) <= QUERY_CHARS and holds(result, sentence)
                chars[name] += len(result)
    print(f"{asked:,} sentences from {pages} long pages\n")
    rows = ((name, f"{found[name] / asked:.1%}", f"{chars[name] // asked:,}") for name in found)
    print_table(["Question", "Sentence returned", "Mean characters"], rows)


if __name__ == "__main__":
    main()
