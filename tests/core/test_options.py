"""One declaration of each option reaches every door, and the manual."""

import ast
import inspect
import re
from pathlib import Path
from string import Formatter

import pytest

import fetchwell
from fetchwell import ReadOptions
from fetchwell.cli.options import as_flag
from fetchwell.core.options import MapOptions
from fetchwell.tools.definitions import READ_URL
from tests import support

NAMES = [option.name for option in ReadOptions.declared()]


@pytest.mark.parametrize("read", [fetchwell.read, fetchwell.Client.read, fetchwell.AsyncClient.read])
def test_the_library_shows_each_option_with_its_type_and_help(read):
    parameters = inspect.signature(read).parameters
    assert [name for name in parameters if name != "self"] == ["url", *NAMES]
    assert (parameters["max_chars"].annotation, parameters["links"].default) == (int | None, True)
    assert [option for option in ReadOptions.declared() if option.help not in read.__doc__] == []


def test_a_misspelt_option_names_the_call():
    with pytest.raises(TypeError, match=r"extract\(\) .* 'fullpage'"):
        fetchwell.extract("<p>Tides", fullpage=True)


def test_the_flags_and_the_tool_have_them():
    flags = set(re.findall(r"--[\w-]+", support.fetchwell("read", "--help").stdout.decode()))
    assert flags > {as_flag(option.name, None) for option in ReadOptions.declared("cli")} > {"--no-links", "--render"}
    assert READ_URL.parameters["images"]["enum"] == ["numbered", "alt", "text", "none"]
    assert {"caller", "keep_html"}.isdisjoint(READ_URL.parameters)


def test_the_manual_has_them():
    manual = (Path(__file__).parents[2] / "docs" / "library.md").read_text(encoding="utf-8")
    assert [name for name in NAMES if f"`{name}" not in manual] == []


@pytest.mark.parametrize("value", ["false", 1.5, -1, [], float("nan")])
@pytest.mark.parametrize(
    "option", [each for each in ReadOptions.declared() if each.kind in (bool, int)], ids=lambda each: each.name
)
def test_a_value_of_the_wrong_kind_is_refused_by_name(option, value):
    with support.fails("invalid_request", option.name):
        ReadOptions(**{option.name: value})


def test_advice_names_only_options_that_exist():
    """Any other would silently cost a door its advice."""
    named = set()
    for file in Path(fetchwell.__file__).parent.rglob("*.py"):
        for call in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            match call:
                case ast.Call(ast.Name("Notice"), [_, _, ast.Constant(advice)]):
                    named |= {name for _, name, _, _ in Formatter().parse(advice) if name}
    assert set() < named <= {*NAMES, *(option.name for option in MapOptions.declared())}
