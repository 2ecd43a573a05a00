import pytest

from tests.engine.workers.support import workers
from tests.support import wait_until


@pytest.fixture
def no_other_workers():
    """`extract` keeps its workers from one test to the next, and replaces them when it must."""
    for worker in workers():
        worker.kill()
    wait_until(lambda: not workers())
