import json

import pytest

from fetchwell import extract
from tests.support import fails


def read(*cells, **options):
    notebook = {"cells": cells, "metadata": {"kernelspec": {"language": "R"}}, "nbformat": 4}
    return extract(json.dumps(notebook).encode(), "https://example.com/a/b.ipynb", workers=0, **options)


def prose(text):
    return {"cell_type": "markdown", "source": text}


def code(text, *outputs):
    return {"cell_type": "code", "source": text, "outputs": outputs}


def test_text_and_code():
    page = read(prose(["# Tides\n", "See [data](c.csv) ![plot](attachment:a.png)"]), code(["a <- 1\n", "a"]), code(""))
    assert page.title == "Tides"
    assert page.markdown == "# Tides\nSee [data](https://example.com/a/c.csv) plot\n\n```r\na <- 1\na\n```"


@pytest.mark.parametrize(
    ("output", "shown"),
    [
        ({"text": ["10%\r\x1b[32m100%\x1b[0m\r\n", "done"]}, "```output\n100%\ndone\n```"),
        ({"ename": "KeyError", "evalue": "'a'", "traceback": ["long"]}, "```output\nKeyError: 'a'\n```"),
        ({"data": {"image/png": "iVBOR", "text/plain": ["<Figure size 640x480>"]}}, "(Picture)"),
        ({"data": {"text/markdown": "**7**", "text/plain": "<Markdown object>"}}, "**7**"),
        ({"data": {"text/html": "<script>draw()</script>", "text/plain": "<Plot>"}}, "```output\n<Plot>\n```"),
        (
            {"data": {"text/html": "<table><tr><th>a<th>b<tr><td>1<td>2</table>", "text/plain": "a b"}},
            "| a | b |\n| --- | --- |\n| 1 | 2 |",
        ),
    ],
)
def test_outputs(output, shown):
    assert read(code("", output)).markdown == shown


@pytest.mark.parametrize(("text", "shown"), [("Ebb\n\n<!-- never closed", "Ebb"), ("```\nEbb", "```\nEbb\n```")])
def test_what_a_cell_leaves_open_ends_with_it(text, shown):
    assert read(prose(text), code("<script>")).markdown == f"{shown}\n\n```r\n<script>\n```"


def test_version_3():
    cells = [{"cell_type": "heading", "source": ["Tides"]}, {"cell_type": "code", "input": ["1"]}]
    data = json.dumps({"nbformat": 3, "worksheets": [{"cells": cells}]})
    assert extract(data, workers=0).markdown == "## Tides\n\n```\n1\n```"


@pytest.mark.parametrize("data", ['{"cells": [{"cell_type": "co', '{"message": "Not found"}'])
def test_what_is_no_notebook_is_shown_as_json(data):
    assert extract(data, "https://example.com/b.ipynb", workers=0).markdown == f"```json\n{data}\n```"


def test_values_of_the_wrong_type_are_passed_over():
    with fails("no_content", "blank"):
        read(7, {"cell_type": [], "source": {}}, code([None], 3, {"data": 1}, {"data": {"text/plain": 2}}))
