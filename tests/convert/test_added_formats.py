"""The example in docs/extending.md, installed as a package would be."""

import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from tests.support import environment, fetchwell

GUIDE = (Path(__file__).parents[2] / "docs" / "extending.md").read_text()
IN_A_WORKER = """
import os
from fetchwell import Format, Page

def convert(source, style):
    return Page(url=None, title="", markdown=str(os.getpid()))

PID = Format(name="pid", convert="pids:convert", recognises=lambda probe: probe.head[:3] == b"PID", needs_worker=True)
"""


@pytest.fixture
def installed(tmp_path):
    (tmp_path / "tide_formats.py").write_text(re.search(r"(?s)# tide_formats.py\n(.*?)```", GUIDE)[1])
    (tmp_path / "pids.py").write_text(IN_A_WORKER)
    project = tomllib.loads(re.search(r"(?s)```toml\n(.*?)```", GUIDE)[1])["project"]
    entries = project["entry-points"]["fetchwell.formats"] | {"pid": "pids:PID", "broken": "pids:os"}
    (about := tmp_path / "tides-1.dist-info").mkdir()
    (about / "METADATA").write_text("Name: tides\nVersion: 1\n")
    lines = ["[fetchwell.formats]", *(f"{name} = {value}" for name, value in entries.items())]
    (about / "entry_points.txt").write_text("\n".join(lines))
    return {"PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path])}


def python(code, **variables):
    done = subprocess.run([sys.executable, "-c", code], env=environment(**variables), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done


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
