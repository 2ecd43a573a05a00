"""The example in docs/extending.md, installed as a package would be."""

import pytest

from tests.plugins import install_example, python
from tests.support import fetchwell

IN_A_WORKER = """
import os
from fetchwell import Format, Page

def convert(source, style):
    return Page(url=None, title="", markdown=str(os.getpid()))

PID = Format(name="pid", convert="pids:convert", recognises=lambda probe: probe.head[:3] == b"PID", needs_worker=True)
"""


@pytest.fixture
def installed(tmp_path):
    (tmp_path / "pids.py").write_text(IN_A_WORKER)
    return install_example(tmp_path, "fetchwell.formats", pid="pids:PID", broken="pids:os")


def test_the_command_line_reads_an_added_format(installed, tmp_path):
    (tmp_path / "today.tides").write_text("Dover 6.7\nHull 7.5\n")
    assert b"- Dover: 6.7 m\n- Hull: 7.5 m" in fetchwell("extract", tmp_path / "today.tides", **installed).stdout


def test_it_runs_in_a_worker_if_it_asks_to_and_a_broken_one_is_skipped(installed):
    done = python(
        """
import os, fetchwell
assert int(fetchwell.extract(b"PID").markdown) != os.getpid()
assert fetchwell.extract('["Hull", 7]', content_type="text/x-tides").title == "Tides"
assert fetchwell.extract(b"<html><p>Sign in", "https://example.com/a.tides").markdown == "Sign in"
""",
        **installed,
    )
    assert "skipped pids:os in fetchwell.formats: it is not a Format" in done.stderr


def test_a_web_page_pays_for_no_other_format():
    code = "import sys, fetchwell; fetchwell.extract('<p>Tides'); print(*sys.modules)"
    unwanted = {"importlib.metadata", "lxml", "anydoc", "pypdfium2", "fetchwell.convert.data"}
    assert not unwanted & set(python(code).stdout.split())
