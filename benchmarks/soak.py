"""Mixed calls through every route of the service, while origins misbehave, workers are killed and clients hang up.

It fails unless every call gets a typed answer, memory and descriptors level off, and the bill is right.
"""

import argparse
import asyncio
import json
import random
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from statistics import median

import aiohttp
import psutil

from benchmarks.inputs import MB, pdf
from benchmarks.support import as_files, corpus_pages, print_table, serve
from benchmarks.traffic import FETCHWELL, MODEL, Service, faulty_origin, fetchwell_service

CLIENTS = 24
FAULTY, HANGING_UP, MALFORMED = 0.05, 0.02, 0.02
KILL_EVERY = 500
ROUTES = {"/v1/tools/fetch": 70, "/v1/fetch": 10, "/v2/scrape": 10, "/mcp": 7, "/v1/load": 3}
STATUSES = {
    "invalid_request": 400,
    "invalid_url": 400,
    "security_risk": 403,
    "markdown_not_found": 404,
    "rate_limited": 429,
    "internal_error": 500,
    "upstream_failed": 502,
    "timeout": 504,
    "SCRAPE_SITE_ERROR": 500,
    "SCRAPE_TIMEOUT": 408,
}


class Soak:
    def __init__(
        self, service: Service, urls: Sequence[str], draw_fault: Callable[[random.Random], tuple[str, str]]
    ) -> None:
        self._service, self._urls, self._draw_fault = service, urls, draw_fault
        self._process, self._rng = psutil.Process(service.pid), random.Random(8)
        self.outcomes: Counter[str] = Counter()
        self.delivered = self.abandoned = self.killed = 0
        self.samples: list[tuple[float, float, int]] = []

    async def run(self, calls: int) -> None:
        headers = {"Authorization": f"Bearer {self._service.key}", "Accept": "application/json, text/event-stream"}
        numbers = iter(range(1, calls + 1))

        async def in_turn(session: aiohttp.ClientSession) -> None:
            for number in numbers:
                if number % KILL_EVERY == 0:
                    self._kill_a_worker()
                if number % max(1, calls // 500) == 0:
                    self._sample()
                outcome = await self._call(session)
                self.outcomes[outcome] += 1

        async with aiohttp.ClientSession(self._service.url, headers=headers) as session:
            await asyncio.gather(*(in_turn(session) for _ in range(CLIENTS)))
            await asyncio.sleep(1)
            async with session.get("/metrics") as metrics:
                self.under_way = float(re.search(r"\nfetchwell_pages_under_way (\S+)", await metrics.text())[1])

    async def _call(self, session: aiohttp.ClientSession) -> str:
        rng = self._rng
        (route,) = rng.choices(list(ROUTES), list(ROUTES.values()))
        urls = [self._draw_url() for _ in range(4 if route == "/v1/load" else 1)]
        try:
            async with (
                asyncio.timeout(rng.uniform(0.001, 0.1) if rng.random() < HANGING_UP else None),
                session.post(route, json=_request(route, urls)) as response,
            ):
                body = await response.read()
        except TimeoutError:
            self.abandoned += len(urls)
            return "client hung up"
        except aiohttp.ClientError as error:
            return f"UNTYPED: {error!r}"
        try:
            assert response.headers["x-msh-chat-id"] == f"toolgw-{response.headers['x-msh-track-id']}"
            pages, outcome = _read_reply(route, response.status, body)
        except (AssertionError, LookupError, TypeError, ValueError):
            return f"UNTYPED: {route} {response.status} {body[:100]!r}"
        self.delivered += pages
        return outcome

    def _draw_url(self) -> str:
        chance = self._rng.random()
        if chance < MALFORMED:
            return self._rng.choice(("", "nonsense", "http://127.0.0.2/", self._urls[0] + "-missing"))
        if chance < MALFORMED + FAULTY:
            return self._draw_fault(self._rng)[1]
        return f"{self._rng.choice(self._urls)}?{self._rng.getrandbits(64)}"

    def _kill_a_worker(self) -> None:
        with suppress(psutil.NoSuchProcess, IndexError):
            self._rng.choice(self._process.children()).kill()
            self.killed += 1

    def _sample(self) -> None:
        with suppress(psutil.NoSuchProcess):
            workers = sum(child.memory_info().rss for child in self._process.children())
            self.samples.append((self._process.memory_info().rss / MB, workers / MB, self._process.num_fds()))


def _request(route: str, urls: Sequence[str]) -> dict[str, object]:
    call = {"name": "read_url", "arguments": {"url": urls[0], "timeout_secs": 5}}
    return {
        "/v1/tools/fetch": {"model": MODEL, "url": urls[0]},
        "/v1/fetch": {"url": urls[0]},
        "/v2/scrape": {"url": urls[0], "formats": ["markdown", "rawHtml"]},
        "/v1/load": {"urls": urls},
        "/mcp": {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call},
    }[route]


def _read_reply(route: str, status: int, body: bytes) -> tuple[int, str]:
    """The pages that a reply holds, and its outcome. It raises if the reply is not in its route's form."""
    if status != 200:
        kind = json.loads(body)["code"] if route == "/v2/scrape" else json.loads(body)["error"]["type"]
        assert STATUSES[kind] == status
        return 0, f"{status} {kind}"
    if route == "/v1/load":
        assert all(item["page_content"] or item["metadata"]["error"] for item in json.loads(body))
        return sum(bool(item["page_content"]) for item in json.loads(body)), "200"
    if route == "/mcp":
        result = json.loads(body)["result"]
        if result.get("isError"):
            return 0, "MCP " + re.match(r"(\w+) \(-\d+\): ", result["content"][0]["text"])[1]
        return 1, "200"
    if route == "/v2/scrape" and json.loads(body)["data"]["metadata"]["statusCode"] >= 400:
        return 0, "200 with the site's error"
    assert body.strip() if route == "/v1/fetch" else json.loads(body).get("data", json.loads(body))["markdown"]
    return 1, "200"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a folder in WCXB's layout")
    parser.add_argument("--calls", type=int, default=50_000)
    args = parser.parse_args()
    files = as_files(corpus_pages(args.corpus)) | {f"/{n}.pdf": ("application/pdf", pdf(n)) for n in range(1, 6)}
    with serve(files) as origin, faulty_origin() as draw_fault, fetchwell_service("--timeout", "5") as service:
        soak = Soak(service, [origin + path for path in files], draw_fault)
        asyncio.run(soak.run(args.calls))
        usage = subprocess.check_output([*FETCHWELL, "usage", "--json", "--database", service.folder / "database"])
        log = (service.folder / "log").read_text().splitlines()
    billed, lines = json.loads(usage)["load"], [json.loads(line) for line in log if line.startswith('{"time"')]

    print_table(("outcome", "calls"), soak.outcomes.most_common())
    size = len(soak.samples) // 5
    fifths = [list(map(median, zip(*soak.samples[n * size : (n + 1) * size], strict=True))) for n in range(5)]
    header = ("fifth of the run, medians", "service MB", "workers MB", "descriptors")
    print_table(header, [(number, *fifth) for number, fifth in enumerate(fifths, 1)])
    print(f"{soak.killed} workers killed. {soak.delivered} pages delivered and {billed} billed; ", end="")
    print(f"clients left {soak.abandoned} behind.\n")
    stray = [line for line in log if not line.startswith('{"time"')]
    print(*stray[:40], sep="\n", end="\n" if stray else "")
    checks = {
        "every call got a typed answer": not any(outcome.startswith("UNTYPED") for outcome in soak.outcomes),
        "no more internal errors than kills": sum("internal_error" in name for name in soak.outcomes.elements())
        <= soak.killed,
        "the last fifth is within 25% of the second": all(
            last <= 1.25 * second for second, last in zip(fifths[1], fifths[4], strict=True)
        ),
        "billed is delivered, plus at most what clients left": 0 <= billed - soak.delivered <= soak.abandoned,
        "billed is what the log says": billed == sum(line["billed"] for line in lines),
        "no place is still held": soak.under_way == 0,
        "the log holds only requests": not stray,
    }
    print_table(("check", "result"), [(name, "passed" if passed else "FAILED") for name, passed in checks.items()])
    return 0 if all(checks.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
