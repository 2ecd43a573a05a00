"""Ranking the pages of a site by their titles and addresses."""

from collections.abc import Sequence
from urllib.parse import unquote_plus

from fetchwell.excerpt.words import words
from fetchwell.system.forks import no_fork


def rank_links(query: str, links: Sequence[tuple[str | None, str]]) -> list[int]:
    """The places of the links that bear on the query, best first. Each link is a title and a URL."""
    if not words(query):
        return []
    with no_fork:
        from fetchwell.excerpt.search import TextIndex, rank_texts

    # The host is left out: all the links share it, and it often has the very word that is asked for.
    texts = (f"{title or ''} {unquote_plus(url.partition('//')[2].partition('/')[2])}" for title, url in links)
    return rank_texts(TextIndex(texts), query).places
