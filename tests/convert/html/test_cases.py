import pytest

from fetchwell import FetchError, extract
from fetchwell.core.errors import MetaRefresh
from tests.cases.table import CASES, FOLDER, check

BASE = "https://example.com"


def read(name, content_type):
    try:
        return extract((FOLDER / name).read_bytes(), f"{BASE}/cases/{name}", content_type).to_dict()
    except MetaRefresh as refresh:
        return read(refresh.target.removeprefix(f"{BASE}/cases/"), "text/html")
    except FetchError as error:
        return {"error": error.to_dict()}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case):
    check(case, read(case["file"], case["content_type"]), BASE)
