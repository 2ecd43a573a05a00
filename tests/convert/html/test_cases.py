import pytest

from fetchwell import extract
from fetchwell.core.errors import MetaRefresh
from tests.cases.table import CASES, FOLDER, check

BASE = "https://example.com"


def read(name, content_type):
    try:
        return extract((FOLDER / name).read_bytes(), f"{BASE}/cases/{name}", content_type)
    except MetaRefresh as refresh:
        return read(refresh.target.removeprefix(f"{BASE}/cases/"), "text/html")


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case):
    page = read(case["file"], case["content_type"])
    check(case, page.title, page.markdown, BASE)
