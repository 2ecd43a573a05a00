"""`fetchwell serve` as an operator meets it."""

import json
import re
import shlex
import shutil
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import psutil
import pytest
from prometheus_client.parser import text_string_to_metric_families

from fetchwell.core.limits import MB
from tests.origin import SENTENCE, drip
from tests.service.harness import Caller, assert_tracked, error_of, in_process
from tests.support import fetchwell, wait_until


@pytest.mark.skipif(not shutil.which("curl"), reason="curl is not installed")
def test_the_first_start_makes_a_key_and_prints_a_line_that_works(tmp_path, origin):
    home = {"HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path / "data")}
    with in_process(tmp_path, None, **home) as service:
        assert service.url.startswith("http://127.0.0.1:")
        line = re.search(r"curl .*", service.greeting)[0].replace("https://example.com", origin.page())
        output = subprocess.run([*shlex.split(line), "--noproxy", "*"], capture_output=True, check=True).stdout
        assert SENTENCE in json.loads(output)["markdown"]
        key = re.search(r"fw_\w+", service.greeting)[0]
    assert key not in service.log()
    assert json.loads(fetchwell("usage", "--json", **home).stdout) == {"default": 1}
    with in_process(tmp_path, None, **home) as service:
        assert "fw_" not in service.greeting
        assert Caller(service, "default", key).fetch(origin.page()).status_code == 200


def test_sigterm_lets_the_calls_under_way_finish(tmp_path, stalled):
    with in_process(tmp_path, tmp_path / "db", "--lame-duck", 2) as service:
        stalled.add(caller := service.caller())
        workers = psutil.Process(service.process.pid).children()
        assert service.get("/readyz").json() == {"status": "ready"}
        service.process.terminate()
        wait_until(lambda: service.get("/readyz").json() == {"status": "draining"})
        with pytest.raises(httpx.TransportError):
            wait_until(lambda: not service.get("/healthz"))
        assert stalled.finish() == [200]
        assert service.process.wait(60) == 0
        assert caller.billed == 1
        assert workers and not any(worker.is_running() for worker in workers)
        assert all(json.loads(line)["track_id"] for line in service.log().splitlines())


def test_a_second_ctrl_c_ends_the_calls_under_way(tmp_path, origin):
    with in_process(tmp_path, tmp_path / "db", "--timeout", 120) as service:
        with service.caller().start("/v1/fetch", {"url": origin.on("/slow", drip)}):
            wait_until(lambda: origin.seen)
            service.process.send_signal(signal.SIGINT)
            with pytest.raises(httpx.TransportError):
                wait_until(lambda: not service.get("/healthz"))
            service.process.send_signal(signal.SIGINT)
            assert service.process.wait(60) == 0
        assert [json.loads(line)["status"] for line in service.log().splitlines()][-1] == 408


def test_kill_9_loses_no_count(tmp_path, origin):
    clients, delivered, url = 6, [], origin.page()
    with in_process(tmp_path, tmp_path / "db") as service, ThreadPoolExecutor(clients) as threads:
        caller = service.caller()

        def call_until_killed():
            with suppress(httpx.TransportError):
                while True:
                    delivered.append(caller.fetch(url).status_code)
                    if len(delivered) >= 100:
                        service.process.kill()

        for client in [threads.submit(call_until_killed) for _ in range(clients)]:
            client.result()
        assert set(delivered) == {200}
        assert len(delivered) <= caller.billed <= len(delivered) + clients


def test_memory_stays_bounded_when_large_documents_arrive_together(tmp_path, origin):
    count, document = 16, b"%PDF-1.7\n".ljust(49 * MB)
    together = threading.Barrier(count)

    def all_at_once(visit):
        together.wait(60)
        visit.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n" % (len(document) + 1))
        visit.wfile.write(document)
        together.wait(60)
        sizes.append(process.memory_info().rss)
        together.wait(60)
        visit.wfile.write(b"\n")

    url, sizes = origin.on("/large", all_at_once), []
    with in_process(tmp_path, tmp_path / "db", "--timeout", 120) as service, ThreadPoolExecutor(count) as threads:
        caller, process = service.caller(), psutil.Process(service.process.pid)
        before = process.memory_info().rss
        calls = [threads.submit(caller.fetch, f"{url}?{number}") for number in range(count)]
        wait_until(lambda: sizes.append(process.memory_info().rss) or all(call.done() for call in calls), 180)
        assert {error_of(call.result()) for call in calls} == {(404, "markdown_not_found")}
    assert max(sizes) - before < count * len(document) / 2


def test_the_log_and_the_metrics(start_service, origin, logged):
    caller = start_service().caller()
    response = caller.post("/v1/fetch?token=hush", {"url": origin.page("/hush") + "?token=hush"})
    line = logged(track_id=response.headers["x-msh-track-id"])
    assert line.keys() == {"time", "track_id", "method", "route", "status", "ms", "billed", "key", "host"}
    assert (line["route"], line["status"], line["billed"], line["key"]) == ("/v1/fetch", 200, 1, caller.name)
    caller.fetch("hush")
    caller.service.get(f"/{caller.key}")
    lines = str([line, logged(status=400, error="invalid_url"), logged(status=404)])

    assert_tracked(metrics := caller.service.get("/metrics"))
    assert not any(secret in lines + metrics.text for secret in ("hush", caller.key))
    samples = [sample for family in text_string_to_metric_families(metrics.text) for sample in family.samples]
    values = {(sample.name, *map(sample.labels.get, sorted(sample.labels))): sample.value for sample in samples}
    assert values["fetchwell_billed_pages_total",] == 1
    assert values["fetchwell_requests_total", "invalid_url", "/v1/tools/fetch", "400"] == 1
    assert values["fetchwell_request_seconds_count", "/v1/fetch"] == 1


def test_a_port_that_is_taken(origin, tmp_path):
    result = fetchwell("serve", "--port", origin.port, "--workers", 0, "--database", tmp_path / "db")
    assert (result.returncode, result.stdout) == (2, b"")
    assert b"--port" in result.stderr


def test_help_loads_nothing_heavy():
    program = (
        "import sys, fetchwell.cli.serve, fetchwell.cli.keys, fetchwell.cli.usage; "
        "print({'sqlalchemy', 'aiohttp', 'starlette', 'asyncio'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"


def test_it_starts_with_a_worker_for_pages_and_one_at_low_priority_for_documents(tmp_path):
    with in_process(tmp_path, tmp_path / "db") as service:
        main = psutil.Process(service.process.pid)
        wanted = [main.nice(), min(main.nice() + 10, 19)]
        wait_until(lambda: sorted(worker.nice() for worker in main.children()) == wanted)
