import os

import pytest

from fetchwell import Client, Policy
from tests.certificates import Certificate
from tests.origin import Origin
from tests.proxies import start_proxy  # noqa: F401 (a fixture)


def pytest_configure():
    for name in [name for name in os.environ if name.upper().endswith("_PROXY")]:
        del os.environ[name]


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
def office_ca(tmp_path):
    """A private CA, whose certificate is in the file `office_ca.file`."""
    authority = Certificate("Office CA", is_ca=True)
    authority.file = tmp_path / "office.pem"
    authority.file.write_bytes(authority.pem)
    return authority


@pytest.fixture
def tls_origin(office_ca, tmp_path):
    """It is 127.0.0.1, localhost and site.test, by the word of `office_ca`."""
    with Origin(tls=Certificate("site", office_ca).server(tmp_path)) as server:
        yield server


@pytest.fixture
def loopback():
    return Policy(only=["127.0.0.1"])


@pytest.fixture
def client(loopback):
    with Client(policy=loopback) as client:
        yield client
