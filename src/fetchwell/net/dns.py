"""Name lookups, each on a thread of its own, so that slow names stall neither healthy ones nor the program's exit."""

import socket
import threading
from collections.abc import Callable, Sequence

from aiohttp.abc import AbstractResolver, ResolveResult

from fetchwell.system.threads import on_own_thread

Lookup = Callable[[str], Sequence[str]]
"""A blocking function from a host name to its addresses. It raises OSError when there are none."""

_MAX_LOOKUPS = 512


def system_lookup(host: str) -> list[str]:
    # As bytes, since the name is encoded already and Python's IDNA codec refuses some that resolve.
    found = socket.getaddrinfo(host.encode(), None, type=socket.SOCK_STREAM)
    return [str(address[0]) for *_, address in found]


class Resolver(AbstractResolver):
    def __init__(self, lookup: Lookup) -> None:
        self._lookup = lookup
        self._threads = threading.BoundedSemaphore(_MAX_LOOKUPS)

    async def addresses(self, host: str) -> Sequence[str]:
        if not self._threads.acquire(blocking=False):
            raise socket.gaierror(socket.EAI_AGAIN, "too many lookups are under way")
        if addresses := await on_own_thread(lambda: self._look_up(host)):
            return addresses
        raise socket.gaierror(socket.EAI_NONAME, "no address")

    def _look_up(self, host: str) -> Sequence[str]:
        try:
            return self._lookup(host)
        finally:
            self._threads.release()

    async def resolve(
        self, host: str, port: int = 0, family: socket.AddressFamily = socket.AF_UNSPEC
    ) -> list[ResolveResult]:
        return [
            ResolveResult(hostname=host, host=address, port=port, family=family, proto=0, flags=0)
            for address in await self.addresses(host)
        ]

    async def close(self) -> None:
        pass
