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
    "microsoft-edge-stable",
    "microsoft-edge",
)
_MAC_APPS = ("Chromium", "Google Chrome", "Microsoft Edge")
_WINDOWS_FOLDERS = ("LOCALAPPDATA", "PROGRAMFILES", "PROGRAMFILES(X86)")
_WINDOWS_PROGRAMS = (
    "Chromium/Application/chrome.exe",
    "Google/Chrome/Application/chrome.exe",
    "Microsoft/Edge/Application/msedge.exe",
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
    # Running strangers' scripts is opted into: by naming a browser, or by the extra, which brings an installer of one.
    if not find_spec("cryptography") or (setting is True and not find_spec("playwright")):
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
    # A person's own browser comes last, since their office may have set policies on it.
    for app in _MAC_APPS:
        for home in ("/", "~"):
            yield os.path.expanduser(Path(home, "Applications", f"{app}.app", "Contents", "MacOS", app))  # noqa: PTH111
    for program in _WINDOWS_PROGRAMS:
        yield from (str(Path(os.environ[name], program)) for name in _WINDOWS_FOLDERS if name in os.environ)
