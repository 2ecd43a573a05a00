import pytest

from fetchwell import extract


@pytest.mark.parametrize(
    "data", ['{"n": 12345678901234567890.10, "n": "<b>"}', "[" * 200_000 + "]" * 200_000], ids=range(2)
)
def test_json_is_kept_exactly(data):
    assert extract(data.encode(), content_type="application/json").markdown == f"```json\n{data}\n```"
