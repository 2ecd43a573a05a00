"""What we tell a caller about a result or a failure. Programs decide by a notice's code, and never by its words."""

from collections.abc import Callable
from string import Formatter
from typing import Self

Spelling = Callable[[str, object], str | None]
"""How a door writes an option, and its value unless that is None. It gives None for an option that the door lacks."""


def as_argument(option: str, value: object) -> str:
    return option if value is None else f"{option}={value}"


class Notice(str):
    """A fact and, where there is something to do about it, advice. As a string, it is worded for the library.

    Each field in `advice` names an option, and `values` says what to pass:
    `Notice("more", "40 characters are left.", "Go on with {start_index}", start_index=120)`.
    """

    code: str
    fact: str
    advice: str
    values: dict[str, object]

    def __new__(cls, code: str, fact: str, advice: str = "", **values: object) -> Self:
        notice = super().__new__(cls, _worded(fact, advice, values, as_argument))
        notice.code, notice.fact, notice.advice, notice.values = code, fact, advice, values
        return notice

    def __getnewargs_ex__(self) -> tuple[tuple[str, str, str], dict[str, object]]:
        return (self.code, self.fact, self.advice), self.values

    def worded(self, spell: Spelling) -> str:
        """For one door. Advice that needs an option which the door lacks is left out."""
        return _worded(self.fact, self.advice, self.values, spell)


def _worded(fact: str, advice: str, values: dict[str, object], spell: Spelling) -> str:
    options = {name: spell(name, values.get(name)) for _, name, _, _ in Formatter().parse(advice) if name}
    return f"{fact} {advice.format_map(options)}" if advice and all(options.values()) else fact
