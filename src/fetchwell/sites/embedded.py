"""JSON that a page carries. It may have any form, so a look-up gives the type asked for or its empty value."""

import json
import re
from collections import deque
from itertools import islice

from fetchwell.sites.page import SitePage

_JSON = json.JSONDecoder(strict=False)
_MOST_TRIES = 8


class Data:
    def __init__(self, value: object = None) -> None:
        self.value = value

    @classmethod
    def parse(cls, text: str, start: int = 0) -> "Data":
        """The value that begins at `start`, whatever follows it."""
        try:
            return cls(_JSON.decode(text) if not start else _JSON.raw_decode(text, start)[0])
        except (ValueError, RecursionError):
            return cls()

    def __bool__(self) -> bool:
        return bool(self.value)

    def __getitem__(self, key: str) -> "Data":
        return Data(self.value.get(key) if isinstance(self.value, dict) else None)

    @property
    def text(self) -> str:
        return str(self.value) if type(self.value) in (str, int, float) else ""

    @property
    def count(self) -> int:
        return self.value if type(self.value) is int else 0

    @property
    def each(self) -> list["Data"]:
        """The items of a list. JSON-LD writes a list of one as that one."""
        return [Data(item) for item in self.value] if isinstance(self.value, list) else [self] * bool(self)

    @property
    def first(self) -> "Data":
        return Data(self.value[0]) if isinstance(self.value, list) and self.value else self

    def find_all(self, key: str) -> list["Data"]:
        """Every value of this key, the shallowest first. Sites move their data about more often than they rename it."""
        found, pending = [], deque([self.value])
        while pending:
            value = pending.popleft()
            if isinstance(value, dict):
                if value.get(key) is not None:
                    found.append(Data(value[key]))
                pending.extend(value.values())
            elif isinstance(value, list):
                pending.extend(value)
        return found

    def find(self, key: str) -> "Data":
        return next(iter(self.find_all(key)), Data())


def in_scripts(page: SitePage, selector: str) -> Data:
    """A list of what the scripts that match hold."""
    return Data([Data.parse(script.text).value for script in page.all(selector)])


def assigned(page: SitePage, name: str) -> Data:
    """The object that a script gives this name, as in `var name = {…}` or `window["name"] = JSON.parse("…")`."""
    pattern = re.compile(rf"""{re.escape(name)}["'\]]{{0,2}}\s*=\s*(?:JSON\.parse\((?=")|(?:\(\s*)?(?=\{{))""")
    places = (found for script in page.all("script:not([src])") for found in pattern.finditer(script.text))
    values = (Data.parse(found.string, found.end()) for found in islice(places, _MOST_TRIES))
    return next(filter(None, (Data.parse(value.text) if value.text else value for value in values)), Data())
