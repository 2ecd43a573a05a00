"""What a command and its worker load for one plain page. Each module is paid for on every run."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import aiohttp

from fetchwell.net.quick_import import UNUSED
from tests.support import environment


def under(loaded, names):
    return sorted(name for name in loaded if f"{name}.".startswith(tuple(f"{each}." for each in names.split())))


def test_a_plain_read_loads_only_what_it_uses(origin):
    program = "import sys; from fetchwell.cli import main; main(sys.argv[1:]); print(*sys.modules, file=sys.stderr)"
    command = [sys.executable, "-c", program, origin.page(), "--allow-private"]
    variables = {name: value for name, value in environment().items() if not name.upper().endswith("_PROXY")}
    loaded = subprocess.run(command, env=variables, capture_output=True, text=True, check=True).stderr.split()
    unused = """numpy turbohtml pydantic_core sqlite3 cryptography aiohttp.web fetchwell.convert.html fetchwell.tools
    fetchwell.convert.pdf fetchwell.engine.batch fetchwell.engine.save fetchwell.engine.map fetchwell.excerpt.search
    fetchwell.engine.browser.chromium fetchwell.net.credentials fetchwell.net.robots fetchwell.sites.readers"""
    assert "aiohttp" in loaded
    assert under(loaded, " ".join([unused, *UNUSED])) == []


def test_a_worker_for_pages_loads_only_what_they_use():
    program = """
import sys, fetchwell.engine.workers.child
from fetchwell.engine.workers.conversion import load_html_converter
load_html_converter()
print(*sys.modules)
import numpy.ma  # it copies the docstrings that were left out
"""
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    unused = """asyncio aiohttp subprocess lxml pypdfium2 markdown_it numpy.ma numpy._core._add_newdocs fetchwell.net
    fetchwell.excerpt fetchwell.sites.readers fetchwell.sites.facts fetchwell.convert.pdf fetchwell.convert.office"""
    assert "numpy" in loaded
    assert under(loaded, unused) == []


def test_aiohttp_neither_tests_nor_catches_by_a_name_that_we_defer():
    names = "|".join(name for listed in UNUSED.values() for name in listed.split())
    by_identity = re.compile(
        rf"(?:isinstance\(|issubclass\(|except | is (?:not )?|class \w+\()[\w, (]*\b(?:{names})\b[,:)]"
    )
    folder = Path(aiohttp.__file__).parent
    for module in ("__init__", "client", "client_reqrep", "connector", "helpers"):
        code = ast.unparse(ast.parse((folder / f"{module}.py").read_text()))  # without its comments
        assert by_identity.findall(code) == []


def test_what_was_deferred_of_aiohttp_still_works():
    program = """
from fetchwell.net.quick_import import import_aiohttp_quickly
import_aiohttp_quickly()
import aiohttp.web
print(aiohttp.helpers.parse_content_type("Text/HTML; charset=utf-8")[0], type(aiohttp.TraceConfig()).__name__)
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "text/html TraceConfig\n"
