"""Whole programs that read documents: they have no `__main__` guard, and they fork, exit and get killed."""

import subprocess
import sys

import psutil
import pytest

from fetchwell import extract
from tests.convert.builders import pdf, text
from tests.engine.workers.support import endless_pdf
from tests.origin import reply
from tests.support import environment, fails, fetchwell, wait_until

GOOD = pdf(text(72, 700, "High tide"))
PRELUDE = f"""
import asyncio, os, sys, threading, time, warnings, psutil, fetchwell
warnings.filterwarnings("ignore", ".*use of fork")
GOOD, ENDLESS = {GOOD!r}, {endless_pdf()!r}
LOOPBACK = fetchwell.Policy(only=["127.0.0.1"])

def read_good():
    assert "High tide" in fetchwell.extract(GOOD, timeout_secs=120).markdown

def start_endless():
    def read():
        try:
            fetchwell.extract(ENDLESS, timeout_secs=120, workers=1)
        except fetchwell.FetchError:
            pass

    threading.Thread(target=read, daemon=True).start()
    while not (busy := [child for child in psutil.Process().children() if child.memory_info().rss > 80e6]):
        time.sleep(0.02)
    print(busy[0].pid, flush=True)
"""


@pytest.fixture
def program(tmp_path):
    def run(source, status=0):
        (script := tmp_path / "program.py").write_text(PRELUDE + source)
        command = [sys.executable, "-W", "error", script]
        done = subprocess.run(command, capture_output=True, text=True, env=environment(), timeout=120)
        assert (done.returncode, done.stderr) == (status, "")
        return done.stdout

    return run


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == "zombie"
    except psutil.NoSuchProcess:
        return True


def test_a_script_runs_once_even_inside_a_loop_and_never_loads_pdfium(program):
    source = "async def cell(): read_good()\nasyncio.run(cell())\nprint('pypdfium2' in sys.modules)"
    assert program(source) == "False\n"


def test_an_exit_during_a_document_is_quiet_and_leaves_no_process(program):
    assert not psutil.pid_exists(int(program("start_endless()")))


def test_a_worker_ends_when_its_program_is_killed(program):
    pid = int(program("start_endless()\nos.kill(os.getpid(), 9)", status=-9))
    wait_until(lambda: has_ended(pid))


def test_both_sides_of_a_fork_during_a_document_go_on_reading(program):
    source = """
read_good()
start_endless()
before = psutil.Process().children()
if not (child := os.fork()):
    read_good()
    sys.exit()
assert os.waitpid(child, 0)[1] == 0
read_good()
assert before[0] in psutil.Process().children()
"""
    program(source)


def test_a_daemon_with_no_stderr_reads_documents(program):
    program("os.close(2)\nread_good()")


def test_a_client_that_is_never_closed_leaves_no_process(program, origin):
    source = f"""
client = fetchwell.AsyncClient(policy=LOOPBACK)
async def read():
    await client.read({origin.on("/a.pdf", reply(GOOD))!r}, timeout_secs=120)
    await client._network.close()
asyncio.run(read())
print(*(child.pid for child in psutil.Process().children()))
"""
    assert not psutil.pid_exists(int(program(source)))


def test_a_page_starts_no_process_and_loads_nothing_for_one():
    source = "import sys, fetchwell; fetchwell.extract('<p>High tide'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", source], text=True).split()
    assert not {"asyncio", "subprocess", "psutil"} & set(loaded)


def test_extract_ends_an_endless_document_and_reads_the_next(tmp_path):
    with fails("timeout", "0.2 s"):
        extract(endless_pdf(), timeout_secs=0.2)
    assert extract(GOOD, timeout_secs=120) == extract(GOOD, workers=0)
    (path := tmp_path / "endless.pdf").write_bytes(endless_pdf())
    assert b"Timed out after 0.2 s" in fetchwell("extract", path, "--timeout", 0.2).stderr


@pytest.mark.parametrize("options", [{"workers": -1}, {"workers": 1.5}, {"workers": True}, {"timeout_secs": 0}])
def test_extract_refuses_bad_limits(options):
    with fails("invalid_request", *options):
        extract(GOOD, **options)
