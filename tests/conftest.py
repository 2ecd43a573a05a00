import pytest

from fetchwell import Client, Policy
from tests.origin import Origin


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that would be skipped")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome = "failed"
    return report


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def origin():
    with Origin() as server:
        yield server


@pytest.fixture
def other_origin():
    with Origin() as server:
        yield server


@pytest.fixture
def internal():
    """Plays a host on the internal network."""
    with Origin("127.0.0.2") as server:
        yield server


@pytest.fixture
def loopback():
    return Policy(only=["127.0.0.1"])


@pytest.fixture
def client(loopback):
    with Client(policy=loopback) as client:
        yield client
