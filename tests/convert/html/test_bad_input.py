"""Hostile pages give a result in proportion to their size. At these sizes a quadratic pass would run for minutes."""

import re

import pytest

from fetchwell import extract
from tests.convert.html.pages import URL, markdown

N = 10_000


def numbered(template, count=N):
    return "".join(template.replace("@", str(number)) for number in range(count))


PAGES = {
    "nested blocks": "<div>x" * N,
    "nested lists": "<ul><li>x" * N,
    "nested quotations": "<blockquote>x" * N,
    "nested emphasis": "<b>x<i>y" * N,
    "nested tables": "<table><tr><th>a<th>b<tr><td>x<td>" * N,
    "nested formulas": "<math>" + "<mrow><mi>x</mi>" * N + "</math><p>",
    "huge spans": "<table>" + "<tr><td rowspan=65534 colspan=1000>x<td>y" * N,
    "one long row": "<table><tr>" + "<td>x" * N + "<tr><td>y" * N,
    "a million attributes": f"<p {numbered('a@ ', 1_000_000)}>",
    "a rule for each element": f"<style>{numbered('.a@{display:none}')}</style>{numbered('<p class=a@>x</p>')}",
    "unclosed at-rules": "<style>" + "@media x{" * N + "/*" * N + "</style>",
    "nested rules": "<style>" + "&,&{display:none;" * N + "</style>",
    "one long spanning cell": f"<table><tr><th>a<th>b<tr><td rowspan=0>{'word ' * 20 * N}<td>x" + "<tr><td>y" * N,
    "tables in two parts": "<div>" + "<table><thead><tr><th>a<th>b</table><table><tr><td>1<td>2</table>" * N,
    "a parent with many classes": f"<div class='{numbered('c@ ')}'>" + "<p hidden>x</p>" * N,
    "hidden siblings": "<p hidden>x</p> " * N,
    "unclosed formulas": "<script src=mathjax.js></script>" + "$a \\( \\[ \\begin{align} " * N,
    "notes in one block": numbered("<sup><a href=#f@>1</a></sup>") + "<div>" + numbered("<a name=f@></a>n"),
}


@pytest.mark.parametrize("name", PAGES)
def test_the_end_of_a_hostile_page_is_still_read(name):
    text = markdown(f"{PAGES[name]} Finis")
    assert "Finis" in text
    assert not re.search("<(?:ul|blockquote|table|div)", text)
    assert len(text) < 6 * len(PAGES[name])


@pytest.mark.parametrize("piece", ["a <!-- ", "[a](", "![", "a <script>", "<a x='", '[a](b "'])
def test_unclosed_markdown_is_still_read(piece):
    assert extract(piece * N + "Finis", URL, "text/markdown").markdown.endswith("Finis")
