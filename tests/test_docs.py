"""The manual's examples run, with a server on loopback for example.com, and its links lead somewhere."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tests.origin import SENTENCE, article, reply
from tests.support import FETCHWELL, environment

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
GUIDE = article() + "".join(f"<h2>{name}</h2>" + f"<p>{SENTENCE}</p>" * 9 for name in ("Install", "Limits", "Usage"))
SERVERS = re.compile(r"fetchwell (mcp|rpc|serve)\b")

# Whatever policy an example sets, its clients can reach our server and nothing else.
CONFINED = """
import fetchwell
make, only_ours = fetchwell.AsyncClient.__init__, {"policy": fetchwell.Policy(only=["127.0.0.1"])}
fetchwell.AsyncClient.__init__ = lambda self, **options: make(self, **options | only_ours)
"""


def examples(page):
    for language, code in re.findall(r"^```(python|sh)\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL):
        if language == "python":
            yield [sys.executable, "-c", CONFINED + code]
        else:
            for line in code.replace("\\\n", "").splitlines():
                if line.startswith(("fetchwell ", "scripts/run ")) and not SERVERS.match(line):
                    yield [*FETCHWELL, *shlex.split(line, comments=True)[1:]]


@pytest.mark.parametrize("page", [page for page in PAGES if any(examples(page))], ids=lambda page: page.name)
def test_the_examples_run(page, origin, tmp_path):
    for path in re.findall(r"example\.com(/[\w./-]*)", page.read_text() + " example.com/"):
        origin.on(path, reply(GUIDE))
    (tmp_path / "urls.txt").write_text(origin.url)
    (tmp_path / "report.pdf").write_text(GUIDE)
    variables = environment(FETCHWELL_DATABASE=str(tmp_path / "service.db"))
    for example in examples(page):
        command = [re.sub(r"(?:^|https://)example\.com", origin.url, word) for word in example]
        run = subprocess.run(command, cwd=tmp_path, env=variables, capture_output=True, text=True, timeout=120)
        assert run.returncode == 0, f"{example}\n{run.stderr}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    prose = re.sub(r"(?ms)^(```+).*?^\1$|`[^`\n]*`", "", page.read_text())
    for target in re.findall(r"\]\((?!https?:)([^)]+)\)", prose):
        name, _, fragment = target.partition("#")
        text = (page.parent / name if name else page).read_text()
        headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
        slugs = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
        assert not fragment or fragment in slugs, target
