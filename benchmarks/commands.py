"""Running fetchwell's command and its peers'."""

import os
import shutil
import subprocess
import sys
from importlib.metadata import distribution
from pathlib import Path

LOOPBACK_ONLY = os.environ | {"FETCHWELL_ONLY": "127.0.0.1"}


def program(name: str) -> str:
    """A command, from this Python's environment if it is there."""
    return shutil.which(name, path=f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}") or name


def run(name: str, *arguments: object, check: bool = True) -> None:
    command = [program(name), *map(str, arguments)]
    subprocess.run(command, env=LOOPBACK_ONLY, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=check)


def trafilatura_config(folder: Path) -> Path:
    """Its defaults, but with loopback open and no pause between requests."""
    text = Path(str(distribution("trafilatura").locate_file("trafilatura/settings.cfg"))).read_text()
    path = folder / "trafilatura.cfg"
    path.write_text(text.replace("SLEEP_TIME = 5.0", "SLEEP_TIME = 0").replace("PROTECTION = on", "PROTECTION = off"))
    return path
