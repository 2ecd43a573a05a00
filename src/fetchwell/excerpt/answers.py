"""The reply to a query: each page with its passages, and what the caller must know about them."""

from collections.abc import Sequence
from itertools import islice

from fetchwell.core.models import Page
from fetchwell.core.notices import Notice
from fetchwell.excerpt.part import REPEATS, part_of
from fetchwell.excerpt.rest import without_left_out
from fetchwell.excerpt.search import NO_MATCH, ChosenPassages, Scope, Verdict, search

_OUTRANKED = Notice("outranked", "Other pages match better.", "To search this one, read it alone with the {query}.")
_ONLY_ELSEWHERE = Notice(NO_MATCH.code, NO_MATCH.fact)
_OUTSIDE = Notice(
    "left_out_passages", "Passages marked 'left out' are not main content.", "To read on, pass their {selector}."
)


def answer(pages: Sequence[tuple[Page, Sequence[Scope]]], query: str, max_chars: int) -> list[Page]:
    """Passages are ranked across all the pages, and share `max_chars`. A page's second scope is what was left out."""
    choices, verdict = search([scope for _, scopes in pages for scope in scopes], query, max_chars)
    each = iter(choices)
    return [_reply(page, list(islice(each, len(scopes))), verdict, len(pages) == 1) for page, scopes in pages]


def _reply(page: Page, choices: Sequence[ChosenPassages], verdict: Verdict, is_alone: bool) -> Page:
    main, *rest = choices
    page = without_left_out(page) if rest else page
    repeats = [REPEATS] if main.had_repeats and not is_alone else []
    if not (texts := [text for choice in choices if (text := choice.text)]):
        if is_alone or verdict.most == 0:
            return part_of(page, "", [NO_MATCH])
        is_relevant = any(choice.is_relevant for choice in choices)
        return part_of(page, "", repeats or [_OUTRANKED if is_relevant else _ONLY_ELSEWHERE])
    fact = f"These are the best passages of {main.scope.stop - main.scope.start} characters."
    about = [Notice("passages", fact, "To read on from one, pass its 'at' number as {start_index}.")]
    notices = about * bool(main.offsets) + [_OUTSIDE for choice in rest if choice.offsets]
    return part_of(page, "\n\n".join(texts), [*notices, *verdict.notices, *repeats], main.offsets)
