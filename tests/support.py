"""Helpers that tests of every door share."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

from fetchwell import FetchError

FETCHWELL = [sys.executable, "-m", "fetchwell"]


def environment(**variables):
    """For a fetchwell process that can reach nothing but 127.0.0.1."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("FETCHWELL_")}
    return inherited | {"FETCHWELL_ONLY": "127.0.0.1"} | variables


def fetchwell(*arguments, stdin=b"", **variables):
    command = [*FETCHWELL, *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, env=environment(**variables), timeout=120)


@contextmanager
def fails(error_type, words=None):
    with pytest.raises(FetchError, match=words) as caught:
        yield caught
    assert caught.value.type == error_type, str(caught.value)


def wait_until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.02)
    return value


def npm_install(folder, *packages):
    command = ["npm", "install", "--prefix", ".", "--prefer-offline", "--ignore-scripts", "--no-audit", *packages]
    subprocess.run(command, cwd=folder, check=True, capture_output=True, timeout=600)
