"""Small pages on which converters go wrong, and what their Markdown must and must not hold."""

import json
import re
from pathlib import Path

FOLDER = Path(__file__).parent
CASES = json.loads((FOLDER / "cases.json").read_text(encoding="utf-8"))


def check(case, title, markdown, base):
    """`base` is the origin at which the files are served, under /cases/."""
    assert title == case["title"]
    assert [text for text in case["must"] if text not in markdown] == [], markdown
    assert [text for text in case["must_not"] if text in markdown] == [], markdown
    patterns = (pattern.replace("{BASE}", re.escape(base)) for pattern in case["must_match"])
    assert [pattern for pattern in patterns if not re.search(pattern, markdown)] == [], markdown
