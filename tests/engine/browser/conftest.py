import pytest

from fetchwell import Client, Policy
from fetchwell.engine.browser.finding import NoBrowser, find_chromium


@pytest.fixture(scope="session")
def chromium():
    try:
        return find_chromium(True)
    except NoBrowser as missing:
        pytest.skip(f"There is no browser. {missing}")


@pytest.fixture(scope="module")
def warm(chromium):
    """A client whose browser serves a whole module. Every name that ends in .test is 127.0.0.1."""
    with Client(policy=Policy(only=["127.0.0.1", "*.test"]), resolver=lambda name: ["127.0.0.1"]) as client:
        yield client


@pytest.fixture
def read(warm):
    """The deadline is generous, since a loaded machine can take long to start Chromium."""
    return lambda url, **options: warm.read(url, **{"timeout_secs": 90} | options)
