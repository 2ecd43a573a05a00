"""crawl4ai's side of benchmarks.render, run by its own Python. Prints each URL's seconds and Markdown as JSON."""

import asyncio
import json
import sys
import time

from playwright.async_api import BrowserType


def keep_to_loopback(event: str, arguments: tuple) -> None:
    address = arguments[1] if event == "socket.connect" else arguments if event == "socket.getaddrinfo" else None
    if isinstance(address, tuple) and address[0] != "127.0.0.1":
        raise PermissionError("The benchmark reaches only 127.0.0.1.")


def use_chromium(path: str) -> None:
    """crawl4ai has no setting for the browser's path."""
    launch = BrowserType.launch

    def launch_ours(self: BrowserType, **options):
        flags = [*options.get("args", ()), "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
        return launch(self, **options | {"executable_path": path, "channel": None, "args": flags})

    BrowserType.launch = launch_ours


async def time_reads(reads: list[tuple[str, float]]) -> list[tuple[float, str]]:
    from crawl4ai import AsyncWebCrawler

    runs = []
    async with AsyncWebCrawler() as crawler:
        for url, pause in reads:
            await asyncio.sleep(pause)
            start = time.perf_counter()
            result = await crawler.arun(url)
            runs.append((time.perf_counter() - start, str(result.markdown)))
    return runs


if __name__ == "__main__":
    sys.addaudithook(keep_to_loopback)
    use_chromium(sys.argv[1])
    print(json.dumps(asyncio.run(time_reads(json.loads(sys.argv[2])))))
