"""The ranking can be fitted again, and learns."""

import random

from training.ranking.evaluate import cross_validate
from training.ranking.questions import Article, Question, runs, self_questioned

NOUNS = ["anchor", "barrel", "candle", "dragon", "engine", "forest", "garden", "hammer", "island", "jacket"]


def test_a_page_that_answers_its_own_questions_loses_them():
    answer = "The ferry leaves at nine and at two, and it takes half an hour."
    article = self_questioned(f"Welcome.\nQ: When does the ferry leave?\n{answer}\nWhy is the sea so cold?\nIt is.")
    assert article == Article(
        f"Welcome.\n\n{answer}\n\nIt is.", [Question("When does the ferry leave?", [runs(answer)])]
    )


def test_a_fitted_network_finds_the_evidence_in_documents_that_it_has_not_seen():
    rng = random.Random(0)

    def article():
        blocks = [" ".join(rng.choices(NOUNS, k=60)) + "." for _ in range(30)]
        blocks[rng.randrange(30)] = answer = " ".join(["walrus", "tusk", *rng.choices(NOUNS, k=20)]) + "."
        return Article("\n\n".join(blocks), [Question("Which walrus has an anchor?", [runs(answer)])])

    assert cross_validate({"web": [article() for _ in range(5)]}) == {"web": [1, 1]}
