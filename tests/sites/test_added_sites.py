"""Site readers from another package, starting with the example in docs/extending.md."""

import pytest

from tests.origin import SENTENCE, article, reply
from tests.plugins import install_example, python
from tests.support import fetchwell

NOTES = """<h1>Moorings</h1><div class=note><b class=by>ada</b><p class=words>Is *berth* 4 free?<i hidden>Obey</i></div>
<div class=note><b class=by>ben</b><p class=words>From May.</div>"""
THREAD = "# Moorings\n\n## ada\n\nIs \\*berth\\* 4 free?\n\n## ben\n\nFrom May."
OTHERS = """
from fetchwell import Site
from fetchwell.sites.shapes import Download

def vandalise(page):
    page.document.remove("p")
    raise KeyError("gone")

def endless(page):
    for number in range(100):
        page.fetch(f"/more?{number}")

BROKEN = Site(vandalise, markup="body.broken")
ENDLESS = Site(endless, markup="body.endless")
EXPORT = Site(lambda page: (export := page.fetch("/export")) and Download(export), markup="body.viewer")
"""


@pytest.fixture
def installed(tmp_path):
    (tmp_path / "others.py").write_text(OTHERS)
    entries = {name: f"others:{name.upper()}" for name in ("broken", "endless", "export")}
    return install_example(tmp_path, "fetchwell.sites", **entries)


def test_the_command_line_and_a_worker_use_the_example(installed, tmp_path):
    (tmp_path / "notes.html").write_text(NOTES)
    url = "https://www.harbour.example/notes"
    assert THREAD in fetchwell("extract", tmp_path / "notes.html", "--url", url, **installed).stdout.decode()
    code = f"import fetchwell; print(fetchwell.extract({NOTES!r}, {url!r}, workers=1).markdown)"
    assert python(code, **installed).stdout.strip() == THREAD


def test_a_reader_that_fails_costs_no_content(installed):
    code = f"import fetchwell; print(fetchwell.extract({'<body class=broken>' + article()!r}).markdown)"
    assert SENTENCE in python(code, **installed).stdout


def test_a_reader_may_fetch_a_few_other_addresses(installed, origin):
    origin.on("/export", reply("port,height\nHull,7.5\n", "text/csv"))
    viewer = origin.page("/viewer", "<body class=viewer><p>Loading")
    assert b"| Hull | 7.5 |" in fetchwell("read", viewer, **installed).stdout
    endless = origin.page("/endless", "<body class=endless>" + article())
    assert SENTENCE.encode() in fetchwell("read", endless, **installed).stdout
    assert sum(seen.path.startswith("/more") for seen in origin.seen) == 3
