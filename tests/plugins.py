"""Installs the examples of docs/extending.md as a package would be, for a process of their own."""

import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

from tests.support import environment

GUIDE = (Path(__file__).parents[1] / "docs" / "extending.md").read_text()


def install_example(folder, group, **other_entries):
    """Returns the environment variables by which a process finds it."""
    for name, code in re.findall(r"(?s)```python\n# (\w+\.py)\n(.*?)```", GUIDE):
        (folder / name).write_text(code)
    projects = [tomllib.loads(text)["project"] for text in re.findall(r"(?s)```toml\n(.*?)```", GUIDE)]
    entries = next(project["entry-points"][group] for project in projects if group in project["entry-points"])
    (about := folder / "example-1.dist-info").mkdir()
    (about / "METADATA").write_text("Name: example\nVersion: 1\n")
    lines = [f"[{group}]", *(f"{name} = {value}" for name, value in (entries | other_entries).items())]
    (about / "entry_points.txt").write_text("\n".join(lines))
    return {"PYTHONPATH": os.pathsep.join([str(folder), *sys.path])}


def python(code, **variables):
    done = subprocess.run([sys.executable, "-c", code], env=environment(**variables), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done
