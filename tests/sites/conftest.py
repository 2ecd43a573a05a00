import logging

import pytest


@pytest.fixture(autouse=True)
def no_reader_fails(caplog):
    """A reader that raises is hidden by the general path, so that its test might pass."""
    with caplog.at_level(logging.DEBUG, "fetchwell.sites"):
        yield
    assert [record.exc_info for record in caplog.get_records("call") if record.name == "fetchwell.sites"] == []
