"""The same small app in React, in Vue and as a web component. Each fetches a report and shows it."""

import json
import shutil
import subprocess
from pathlib import Path

NAMES = ("react", "vue", "component")
PACKAGES = ("esbuild@0.28.2", "react@19.3.1", "react-dom@19.3.1", "vue@3.5.49")
REPORT = {
    "heading": "Tides this week",
    "summary": "The gauge at the harbour is read twice a day, at high and at low water.",
    "tides": [{"day": "Monday", "height": "4.1 m"}, {"day": "Tuesday", "height": "4.4 m"}],
}


def build(folder):
    """Install and bundle in `folder`. Returns each path's content type and bytes."""
    shutil.copytree(Path(__file__).parent, folder, ignore=shutil.ignore_patterns("__*"), dirs_exist_ok=True)
    quiet = ["--no-package-lock", "--no-audit", "--no-fund", "--ignore-scripts", "--prefer-offline", "--loglevel=error"]
    subprocess.run(["npm", "install", "--prefix", folder, *quiet, *PACKAGES], check=True, stdout=subprocess.DEVNULL)
    bundling = ["--bundle", "--minify", "--splitting", "--format=esm", "--jsx=automatic", "--log-level=error"]
    esbuild = folder / "node_modules" / ".bin" / "esbuild"
    subprocess.run([esbuild, "react.jsx", "vue.js", "component.js", *bundling, "--outdir=dist"], cwd=folder, check=True)

    files = {f"/{path.name}": ("text/javascript", path.read_bytes()) for path in (folder / "dist").iterdir()}
    for name in NAMES:
        shell = (
            f'<!doctype html><title>Harbour</title><div id="app"></div><script type="module" src="/{name}.js"></script>'
        )
        files[f"/{name}"] = ("text/html; charset=utf-8", shell.encode())
    return files | {"/tides.json": ("application/json", json.dumps(REPORT).encode())}
