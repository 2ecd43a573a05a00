import platform
import subprocess
import sys

import pytest

PROGRAM = """
import psutil
from fetchwell.system.memory import limit_fragmentation

limit_fragmentation()
len(b"x" * 8_000_000)  # once freed, this would teach glibc to keep smaller blocks in its heap
before = psutil.Process().memory_info().rss
pairs = [(b"x" * 4_000_000, b"y" * 100_000) for _ in range(30)]
small = [pair[1] for pair in pairs]
del pairs
print((psutil.Process().memory_info().rss - before) // 2**20)
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="needs glibc")
@pytest.mark.parametrize("is_limited", [True, False])
def test_large_blocks_between_small_ones_are_given_back(is_limited):
    program = PROGRAM if is_limited else PROGRAM.replace("limit_fragmentation()\n", "")
    assert (int(subprocess.check_output([sys.executable, "-c", program])) < 20) == is_limited
