"""A fork copies one thread, so whatever another thread was in the middle of stays half done in the child."""

import os
import threading
from collections.abc import Callable

no_fork = threading.RLock()
"""A fork waits while another thread holds this. Hold it briefly: to start a process, or for a first import."""


def after_fork(repair: Callable[[], None]) -> Callable[[], None]:
    """Have the child of every fork call `repair`."""
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=repair)
    return repair


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=no_fork.acquire, after_in_parent=no_fork.release, after_in_child=no_fork.release)
