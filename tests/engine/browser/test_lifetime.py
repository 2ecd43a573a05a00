"""One warm Chromium, and no process left behind."""

import asyncio
import os
import re
import signal
import subprocess
import threading
import uuid
from contextlib import suppress
from pathlib import Path

import pytest

from fetchwell import AsyncClient, Client
from fetchwell.core import limits
from tests.engine.browser.pages import shell
from tests.origin import held, reply
from tests.support import FETCHWELL, environment, fails, wait_until

pytestmark = pytest.mark.skipif(not Path("/proc/self").exists(), reason="Processes are found through /proc.")


class Processes:
    """Those started during one test, known by a variable that they inherit or by a parent that has it."""

    def __init__(self, mark):
        self._mark = mark.encode()
        self._known = set()

    def running(self, states="RSDTtI"):
        found = {}
        for folder in sorted(Path("/proc").glob("[0-9]*"), key=lambda folder: int(folder.name)):
            with suppress(OSError):
                state, parent = (folder / "stat").read_text().rpartition(")")[2].split()[:2]
                pid = int(folder.name)
                if state in states and (
                    {pid, int(parent)} & self._known or self._mark in (folder / "environ").read_bytes()
                ):
                    self._known.add(pid)
                    found[pid] = (folder / "cmdline").read_bytes()
        return found

    def browser(self):
        ours = {pid: line for pid, line in self.running().items() if b"--user-data-dir" in line}
        [pid] = [pid for pid, line in ours.items() if b"-type=" not in line and not line.startswith(b"/bin/sh")]
        return pid

    def profile(self):
        return Path(re.search(rb"--user-data-dir=([^\0 ]+)", self.running()[self.browser()])[1].decode())


@pytest.fixture
def processes(chromium, monkeypatch):
    monkeypatch.setenv("TEST_PROCESS_MARK", mark := uuid.uuid4().hex)
    processes = Processes(mark)
    yield processes
    wait_until(lambda: not processes.running())


def renders(client, origin):
    return client.read(origin.page("/fine", shell("show('Fine')")), timeout_secs=90).markdown.endswith("Fine")


def waiting_page(origin, release):
    origin.on("/wait", held(release, reply("Released")))
    return origin.page("/waiting", shell("show(await (await fetch('/wait')).text())"))


def test_one_browser_serves_many_reads_and_closes_when_idle(processes, origin, loopback, monkeypatch):
    with Client(policy=loopback) as client:
        assert not client.read(origin.page()).rendered and not processes.running()
        assert renders(client, origin)
        first = processes.browser()
        monkeypatch.setattr(limits, "BROWSER_IDLE_SECS", 1)
        assert renders(client, origin) and processes.browser() == first
        wait_until(lambda: not processes.running())
        assert renders(client, origin)


@pytest.mark.anyio
async def test_an_endless_script_or_a_full_heap_fails_only_its_own_read(processes, origin, loopback):
    release = threading.Event()
    greedy = "const all = []; for (;;) all.push(new Array(1e6).fill(0.5))"
    async with AsyncClient(policy=loopback) as client:
        bystander = asyncio.create_task(client.read(waiting_page(origin, release), timeout_secs=120))
        await asyncio.to_thread(wait_until, lambda: origin.count("/wait"), 90)
        with fails("timeout"):
            await client.read(origin.page("/endless", shell("for (;;);")), timeout_secs=1.5)
        with fails("internal_error", "crashed"):
            await client.read(origin.page("/greedy", shell(greedy)), timeout_secs=90)
        release.set()
        assert (await bystander).markdown.endswith("Released")
        await asyncio.to_thread(wait_until, lambda: not processes.running(states="R"))  # nothing spins on


def test_a_crash_fails_the_reads_under_way_and_no_others(processes, origin, loopback):
    origin.on("/crash", lambda visit: os.kill(processes.browser(), signal.SIGKILL))
    with Client(policy=loopback) as client:
        with fails("internal_error", "crashed"):
            client.read(origin.page(html=shell("await fetch('/crash')")), timeout_secs=90)
        assert renders(client, origin) and renders(client, origin)
        os.kill(processes.browser(), signal.SIGKILL)  # between reads, it fails none
        assert renders(client, origin)
        os.kill(processes.browser(), signal.SIGKILL)  # nor does it hold up closing


@pytest.mark.anyio
async def test_open_pages_are_bounded(processes, origin, loopback, monkeypatch):
    monkeypatch.setattr(limits, "MAX_OPEN_PAGES", 1)
    release = threading.Event()
    async with AsyncClient(policy=loopback) as client:
        first = asyncio.create_task(client.read(waiting_page(origin, release), timeout_secs=90))
        await asyncio.to_thread(wait_until, lambda: origin.count("/wait"), 90)
        with fails("timeout"):
            await client.read(origin.page(html=shell("show(''); fetch('/ran')")), timeout_secs=1)
        release.set()
        await first
    assert origin.count("/ran") == 0


def test_a_deadline_that_passes_during_the_launch_leaves_nothing(processes, origin, loopback):
    with Client(policy=loopback) as client, fails("timeout"):
        client.read(origin.page(html=shell("for (;;);")), timeout_secs=0.3)


def test_a_browser_that_hangs_is_killed_and_its_profile_removed(processes, origin, loopback, monkeypatch):
    with Client(policy=loopback) as client:
        assert renders(client, origin)
        assert (profile := processes.profile()).exists()
        monkeypatch.setattr("fetchwell.engine.browser.chromium._STUCK_SECS", 0.5)
        os.kill(processes.browser(), signal.SIGSTOP)
    assert not profile.exists()


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_chromium_and_its_profile_end_with_the_program(processes, origin, ending):
    url = waiting_page(origin, origin.stopping)
    with subprocess.Popen([*FETCHWELL, url, "--timeout", "90"], env=environment(), stderr=subprocess.PIPE) as program:
        wait_until(lambda: origin.count("/wait"), 90)
        assert (profile := processes.profile()).exists()
        program.send_signal(ending)
        assert b"Traceback" not in program.communicate(timeout=60)[1] or ending == signal.SIGKILL
    wait_until(lambda: not processes.running())
    assert not profile.exists()


@pytest.mark.parametrize(("user", "sandboxed"), [(0, False), (1000, True)])
def test_the_sandbox_is_off_only_for_root(processes, origin, loopback, tmp_path, monkeypatch, user, sandboxed):
    monkeypatch.setattr(os, "geteuid", lambda: user)
    impostor = tmp_path / "chromium"
    impostor.write_text(f'#!/bin/sh\necho "$@" > {tmp_path}/flags\necho "No display" >&2\nexit 1')
    impostor.chmod(0o755)
    with Client(policy=loopback, browser=str(impostor)) as client, fails("internal_error", "did not start.*No display"):
        renders(client, origin)
    assert ("--no-sandbox" not in (tmp_path / "flags").read_text()) == sandboxed
