"""Where Chromium is, found without starting anything."""

import os
import shutil
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from fetchwell.core.errors import NoContent, quoted

# A headless shell has no window to build, so it opens a page sooner.
_COMMANDS = (
    "chromium-headless-shell",
    "chrome-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome-stable",
    "google-chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
_IN_PLAYWRIGHTS_FOLDER = (
    "chromium_headless_shell-*/*/chrome-headless-shell",
    "chromium_headless_shell-*/*/chrome-headless-shell.exe",
    "chromium-*/*/chrome",
    "chromium-*/*/chrome.exe",
    "chromium-*/*/*.app/Contents/MacOS/*",
)


class NoBrowser(NoContent):
    """The message says, in one line, how to get one."""


def find_chromium(setting: str | bool) -> str:
    if setting is False:
        raise NoBrowser("The operator turned it off, and can turn it on with --browser on.")
    if not all(map(find_spec, ("playwright", "cryptography"))):
        raise NoBrowser("To get one, install the extra fetchwell[browser] and run `playwright install chromium`.")
    if setting is not True:
        if path := shutil.which(Path(setting).expanduser()):
            return os.fspath(path)
        raise NoBrowser(f"No program is at {quoted(str(setting))}: give --browser the path of a Chromium.")
    for candidate in _candidates():
        if found := shutil.which(candidate):
            return found
    raise NoBrowser("To get one, run `playwright install chromium`, or give --browser the path of a Chromium.")


def _candidates() -> Iterator[str]:
    yield from _COMMANDS
    from platformdirs import user_cache_path

    default = user_cache_path("ms-playwright", appauthor=False, opinion=False)
    folder = Path(os.environ.get("PLAYWRIGHT_BROWSERS_PATH") or default)
    for pattern in _IN_PLAYWRIGHTS_FOLDER:
        yield from sorted(map(str, folder.glob(pattern)), reverse=True)  # the newest build first
