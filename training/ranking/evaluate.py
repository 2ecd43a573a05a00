"""Cross-validation: each document is searched with a network that was fitted without it."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import mean

from fetchwell.excerpt.document import Document
from fetchwell.excerpt.search import Passages, Scope, search
from fetchwell.excerpt.search.network import PassageNetwork
from training.ranking.network import examples_of, fit
from training.ranking.questions import Article

SIZES = (4000, 2000)
_FOLDS = 5


def cross_validate(sets: Mapping[str, Sequence[Article]]) -> dict[str, list[float]]:
    """For each set, the share of questions whose evidence is in the reply, at each of the sizes."""
    examples = {name: [list(examples_of(article)) for article in each] for name, each in sets.items()}
    hits: dict[str, list[list[bool]]] = {name: [] for name in sets}
    for fold in range(_FOLDS):
        others = {
            name: [example for place, some in enumerate(each) if place % _FOLDS != fold for example in some]
            for name, each in examples.items()
        }
        network = fit(others)
        for name, articles in sets.items():
            hits[name] += [row for article in articles[fold::_FOLDS] for row in _hits(article, network)]
    return {name: [mean(column) for column in zip(*rows, strict=True)] for name, rows in hits.items()}


def _hits(article: Article, network: PassageNetwork) -> Iterator[list[bool]]:
    scopes = [Scope(Passages(Document(article.markdown)), 0, len(article.markdown))]
    for question in article.questions:
        replies = (search(scopes, question.text, size, network)[0][0].text for size in SIZES)
        yield list(map(question.is_answered_by, replies))
