"""Optional rendering. The browser reaches the network only through `net`."""

from fetchwell.errors import NoContent
from fetchwell.models import Source
from fetchwell.net.call import Call
from fetchwell.net.messages import Reply
from fetchwell.net.network import Network


class Browser:
    def __init__(self, network: Network, setting: str | bool) -> None:
        """`setting` is True to look for Chromium, False for no browser, or Chromium's path."""

    def find(self) -> str | None:
        """The Chromium that would be used, if there is one."""
        return None

    async def render(self, reply: Reply, call: Call) -> Source:
        raise NoContent("The page is empty until its scripts run, and there is no browser to run them.")

    async def close(self) -> None:
        pass
