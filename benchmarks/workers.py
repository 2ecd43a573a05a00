"""What a worker adds to a document, how a batch of long PDFs ends, and how two keys share the service."""

import asyncio
import subprocess
import time
from collections import Counter
from statistics import median

import fetchwell
from benchmarks import inputs
from benchmarks.service import UNSEEN, Caller, shown
from benchmarks.support import print_table, serve
from benchmarks.traffic import FETCHWELL, fetchwell_service

BATCH = 32
LOAD_SECS = 10
FILES = {
    "/page": ("text/html", inputs.html(200_000)),
    "/paper": ("application/pdf", inputs.pdf(20)),
    "/book": ("application/pdf", inputs.pdf(100)),
}


def overhead(data: bytes, rounds: int) -> tuple[float, float]:
    """The median ms in this process, and the median that a warm worker adds. The two take turns."""

    def ms(workers: int | None) -> float:
        start = time.perf_counter()
        fetchwell.extract(data, workers=workers)
        return 1000 * (time.perf_counter() - start)

    pairs = [(ms(0), ms(None)) for _ in range(rounds + 1)][1:]
    return median(here for here, _ in pairs), median(there - here for here, there in pairs)


async def batch(origin: str) -> str:
    async with fetchwell.AsyncClient(policy=fetchwell.Policy(only=["127.0.0.1"])) as client:
        start = time.perf_counter()
        reads = [client.read(f"{origin}/book?{number}") for number in range(BATCH)]
        pages = sum(isinstance(each, fetchwell.Page) for each in await asyncio.gather(*reads, return_exceptions=True))
        return f"{pages} of {BATCH} PDFs of 100 pages read at once, in {time.perf_counter() - start:.1f} s\n"


async def load(service: str, key: str, url: str, clients: int) -> tuple[float, str]:
    """Calls answered a second, and their statuses."""
    caller, start = Caller(service, key), time.perf_counter()
    statuses: Counter[int] = Counter()

    async def in_turn() -> None:
        while time.perf_counter() - start < LOAD_SECS:
            status = await caller.fetch(f"{url}?{next(UNSEEN)}")
            statuses[status] += 1

    async with caller.session:
        await asyncio.gather(*(in_turn() for _ in range(clients)))
    return statuses[200] / (time.perf_counter() - start), shown(statuses)


async def shares(origin: str) -> None:
    with fetchwell_service() as service:
        create = [*FETCHWELL, "keys", "create", "other", "--rate", "100000", "--database", service.folder / "database"]
        other = (await asyncio.to_thread(subprocess.check_output, create, text=True)).strip()
        loads = {"HTML": (service.key, f"{origin}/page", 32), "PDFs": (other, f"{origin}/paper", 4)}
        alone = [await load(service.url, *each) for each in loads.values()]
        together = await asyncio.gather(*(load(service.url, *each) for each in loads.values()))
    print_table(
        ("a key that reads", "calls a second, alone", "beside the other key", "share", "statuses"),
        [(name, a, b, b / a, statuses) for name, (a, _), (b, statuses) in zip(loads, alone, together, strict=True)],
    )


def main() -> None:
    documents = {
        "PDF, 1 page": (inputs.pdf(1), 100),
        "PDF, 20 pages": (inputs.pdf(20), 20),
        "Workbook, 2,000 rows": (inputs.workbook(2000), 20),
    }
    print_table(("document", "ms", "a worker adds"), [(name, *overhead(*each)) for name, each in documents.items()])
    with serve(FILES) as origin:
        print(asyncio.run(batch(origin)))
        asyncio.run(shares(origin))


if __name__ == "__main__":
    main()
