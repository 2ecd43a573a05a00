"""Small pages on which converters go wrong, and what their Markdown must and must not hold."""

import json
import re
from pathlib import Path

from tests.origin import reply

FOLDER = Path(__file__).parent
CASES = [case for table in sorted(FOLDER.glob("*.json")) for case in json.loads(table.read_text(encoding="utf-8"))]
_BY_SUFFIX = {".pdf": "application/pdf", ".md": "text/markdown"}


def serve(origin):
    """Every file, under /cases/. One that no case lists is known by its suffix."""
    types = {case["file"]: case["content_type"] for case in CASES}
    for file in filter(Path.is_file, FOLDER.iterdir()):
        content_type = types.get(file.name) or _BY_SUFFIX.get(file.suffix, "text/html")
        origin.on(f"/cases/{file.name}", reply(file.read_bytes(), content_type))


def check(case, result, base):
    """`result` is a page or an error as JSON. `base` is the origin at which the files are served, under /cases/."""
    assert result.get("error", {}).get("type") == case.get("error"), (case["name"], result)
    if "error" in case:
        return
    markdown = result["markdown"]
    for field in {"title", "next_url"} & case.keys():
        assert result[field] == (case[field] and case[field].replace("{BASE}", base))
    assert [text for text in case["must"] if text not in markdown] == [], markdown
    assert [text for text in case["must_not"] if text in markdown] == [], markdown
    patterns = (pattern.replace("{BASE}", re.escape(base)) for pattern in case["must_match"])
    assert [pattern for pattern in patterns if not re.search(pattern, markdown)] == [], markdown
