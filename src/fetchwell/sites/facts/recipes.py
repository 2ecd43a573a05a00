"""A recipe's ingredients and steps."""

from fetchwell.core.notices import Notice
from fetchwell.sites.comparison import sentences
from fetchwell.sites.embedded import Data
from fetchwell.sites.facts.completion import Completion
from fetchwell.sites.facts.fields import Facts, code, first_of, lines, name_of, short
from fetchwell.sites.facts.kitchen import Kitchen
from fetchwell.sites.values import line

_MOST_ITEMS = 100
_LONGEST_INGREDIENT = 300
_MOST_STEP_CHARS = 20_000
_DEEPEST = 3
_TIMES = {"prep_time": "prepTime", "cook_time": "cookTime", "total_time": "totalTime"}
_FROM_DATA = Notice("from_structured_data", "The page does not show all of the recipe. Its structured data was used.")
_WITHHELD = Notice(
    "content_missing",
    "The recipe may be incomplete: its data has text that the page does not show, which was left out.",
    "A browser may draw it.",
)


def read(recipe: Data, text: Completion) -> Facts:
    stated = (recipe["recipeIngredient"] or recipe["ingredients"]).each[:_MOST_ITEMS]
    rows = [row for item in stated for row in lines(item["name"] or item)][:_MOST_ITEMS]
    ingredients = _ingredients([line(row, _LONGEST_INGREDIENT) for row in rows], text)
    steps = _method(first_of(_steps(recipe["recipeInstructions"], _DEEPEST), _MOST_STEP_CHARS), ingredients, text)
    text.complete_items("Ingredients", ingredients)
    text.complete_steps("Steps", steps)
    return {
        "type": "Recipe",
        "name": text.if_shown(name_of(recipe)),
        "yield": text.if_shown(short(recipe["recipeYield"], 40)),
        **{name: code(recipe[key], r"P[\dYMDTHS.]{2,30}") for name, key in _TIMES.items()},
        "ingredients": ingredients,
        "steps": steps,
    }


def _ingredients(stated: list[str], text: Completion) -> list[str]:
    """If the page shows a list, what only the data has is not a part of it. If not, a script draws it from the data."""
    shown = list(filter(None, map(text.shown.wording_of, stated)))
    verbatim = [item for item in shown if item in text.shown.text]
    if text.is_behind_paywall:
        return verbatim
    if 2 * len(verbatim) >= len(stated):
        return shown
    kitchen = Kitchen()
    passed = [item for item in stated if item in shown or kitchen.can_name(item)]
    _note_unseen(text, is_used=not all(map(text.shown.has, passed)), is_withheld=passed != stated)
    return passed


def _method(stated: list[str], ingredients: list[str], text: Completion) -> list[str]:
    """The sentences that the page shows. If it shows none, those that can only be cooking."""
    shown = list(filter(None, map(text.shown.part_of, stated)))
    if shown or text.is_behind_paywall:
        return shown
    kitchen = Kitchen(filter(text.shown.has, ingredients))
    passed = [" ".join(filter(kitchen.can_say, sentences(step))) for step in stated]
    is_withheld = passed != [" ".join(sentences(step)) for step in stated]
    _note_unseen(text, is_used=any(passed), is_withheld=is_withheld)
    return list(filter(None, passed))


def _note_unseen(text: Completion, *, is_used: bool, is_withheld: bool) -> None:
    text.notices += [_FROM_DATA] * is_used + [_WITHHELD] * is_withheld


def _steps(instructions: Data, depth: int) -> list[str]:
    """They come as one text, as a list of texts or of steps, or as sections of those."""
    steps: list[str] = []
    for step in instructions.each[:_MOST_ITEMS] if depth else ():
        if step["itemListElement"] and not step["text"]:
            steps += _steps(step["itemListElement"], depth - 1)
        elif isinstance(step.value, list):
            steps += _steps(step, depth - 1)
        elif isinstance(step.value, dict):
            steps.append(" ".join(lines(step["text"] or step["description"] or step["name"])))
        else:
            steps += lines(step)
    return list(filter(None, steps))[:_MOST_ITEMS]
