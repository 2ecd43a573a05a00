"""The reply to a query: each page with its passages, and what the caller must know about them."""

from collections.abc import Sequence

from fetchwell.core.models import Page
from fetchwell.core.notices import Notice
from fetchwell.excerpt.part import part_of
from fetchwell.excerpt.search import NO_MATCH, Choice, Scope, Verdict, search

_OUTRANKED = Notice("outranked", "Other pages match better.", "To search this one, read it alone with the {query}.")
_REPEATS = Notice("repeats", "Passages that another of the pages also has are shown only there.")


def answer(pages: Sequence[tuple[Page, Scope]], query: str, max_chars: int) -> list[Page]:
    """Passages are ranked across all the pages, and share `max_chars`."""
    choices, verdict = search([scope for _, scope in pages], query, max_chars)
    return [_reply(page, choice, verdict) for (page, _), choice in zip(pages, choices, strict=True)]


def _reply(page: Page, choice: Choice, verdict: Verdict) -> Page:
    repeats = [_REPEATS] if choice.had_repeats else []
    if not choice.offsets:
        return part_of(page, "", repeats or [_OUTRANKED if choice.is_relevant and verdict.most != 0 else NO_MATCH])
    fact = f"These are the best passages of {choice.scope.stop - choice.scope.start} characters."
    about = Notice("passages", fact, "To read on from one, pass its 'at' number as {start_index}.")
    return part_of(page, choice.text, [about, *verdict.notices, *repeats], choice.offsets)
