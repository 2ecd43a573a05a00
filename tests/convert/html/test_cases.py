import pytest

from fetchwell import Client, FetchError, Policy
from tests.cases.table import CASES, check, serve
from tests.origin import Origin


@pytest.fixture(scope="module")
def site():
    with Origin() as origin, Client(policy=Policy(only=["127.0.0.1"]), browser=False, workers=0) as client:
        serve(origin)
        yield origin.url, client


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(site, case):
    base, client = site
    try:
        result = client.read(f"{base}/cases/{case['file']}").to_dict()
    except FetchError as error:
        result = {"error": error.to_dict()}
    check(case, result, base)
