"""A recipe's ingredients and steps."""

from fetchwell.sites.comparison import names, words
from fetchwell.sites.embedded import Data
from fetchwell.sites.facts.completion import Completion
from fetchwell.sites.facts.fields import Facts, code, first_of, lines, name_of, short
from fetchwell.sites.values import line

_MOST_ITEMS = 100
_LONGEST_INGREDIENT = 300
_MOST_STEP_CHARS = 30_000
_MOST_WORDS = 10
"""Of an ingredient that has no amount and is not shown."""
_DEEPEST = 3
_TIMES = {"prep_time": "prepTime", "cook_time": "cookTime", "total_time": "totalTime"}


def read(recipe: Data, text: Completion) -> Facts:
    stated = (recipe["recipeIngredient"] or recipe["ingredients"]).each[:_MOST_ITEMS]
    rows = [row for item in stated for row in lines(item["name"] or item)][:_MOST_ITEMS]
    ingredients = [line(row, _LONGEST_INGREDIENT) for row in rows]
    steps = first_of(_steps(recipe["recipeInstructions"], _DEEPEST), _MOST_STEP_CHARS)

    # If the page shows a list, what only the data has is not a part of it. If not, a script draws it from the data.
    shown = list(filter(None, map(text.shown.wording_of, ingredients)))
    if text.is_behind_paywall:
        ingredients = [item for item in shown if item in text.shown.text]
    elif 2 * sum(item in text.shown.text for item in shown) >= len(ingredients):
        ingredients = shown
    else:
        ingredients = [item for item in ingredients if words(item) != names(item) or len(names(item)) <= _MOST_WORDS]
    if shown := list(filter(None, map(text.shown.part_of, steps))):
        steps = shown
    elif text.is_behind_paywall or not _are_about(steps, ingredients):
        steps = []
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


def _are_about(steps: list[str], ingredients: list[str]) -> bool:
    named = {word for word in names(" ".join(ingredients)) if len(word) > 3 or not word.isascii()}
    return not named.isdisjoint(names(" ".join(steps)))
