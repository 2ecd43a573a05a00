"""Keeps a long-lived process from holding on to memory that it has freed."""

import ctypes
import platform

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8


def limit_fragmentation() -> None:
    """glibc gives threads heaps of their own, and learns to put large blocks there, which small ones then pin."""
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_MMAP_THRESHOLD, 512 * 1024)
        mallopt(_M_ARENA_MAX, 1)
        mallopt(_M_TRIM_THRESHOLD, 8 * 1024 * 1024)  # or the heap would shrink and grow again for every call
