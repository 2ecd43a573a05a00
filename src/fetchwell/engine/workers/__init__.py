"""Work that may hang, crash or eat memory, in processes that can be killed.

converter (for clients) or blocking (for `extract`) -> pool and shares -> worker (one process) -> protocol -> child

This file imports nothing, so that a worker starts quickly.
"""
