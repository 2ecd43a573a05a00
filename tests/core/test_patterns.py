import re
from importlib import import_module
from pathlib import Path

import pytest

import fetchwell
from fetchwell.core.patterns import lazy_pattern


def test_a_pattern_is_compiled_on_first_use():
    broken = lazy_pattern("(")
    with pytest.raises(re.error):
        broken.search("tide")
    word = lazy_pattern("t(i)de", re.IGNORECASE)
    assert (word.findall("TIDE"), word.sub("ebb", "a Tide"), word.match("ebb")) == (["I"], "a ebb", None)


def test_every_pattern_of_ours_compiles():
    root = Path(fetchwell.__file__).parent
    files = [file for file in root.rglob("*.py") if "= lazy_pattern(" in file.read_text(encoding="utf-8")]
    modules = [import_module(".".join(file.relative_to(root.parent).with_suffix("").parts)) for file in files]
    pending = [value for module in modules for value in vars(module).values() if type(value).__name__ == "_Pending"]
    assert modules
    assert all(value.pattern for value in pending)
