"""The library's surface, and the blocking Client in awkward places."""

import asyncio
import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor

import pytest

import fetchwell
from tests.origin import SENTENCE, drip, reply
from tests.support import fails, wait_until


def python(code):
    run = subprocess.run([sys.executable, "-c", textwrap.dedent(code)], capture_output=True, text=True, timeout=120)
    assert run.returncode == 0, run.stderr
    return run


def test_the_public_names():
    names = {"AsyncClient", "Client", "FetchError", "Notice", "Page", "Policy", "ReadOptions", "Response", "Saved"}
    names |= {"Format", "Region", "Link", "Site", "SiteMap", "extract", "fetch", "read", "read_many", "save"}
    assert names | {"__version__"} == set(fetchwell.__all__)
    assert all(getattr(fetchwell, name).__name__ == name for name in names)


@pytest.mark.parametrize(
    ("code", "unloaded"),
    [
        ("import fetchwell", "aiohttp turbohtml numpy asyncio"),
        ("from fetchwell.cli import main; main(['--help'])", "aiohttp turbohtml numpy asyncio"),
        ("import fetchwell; fetchwell.extract('<p>Hello, harbour.</p>')", "aiohttp pypdfium2 anydoc"),
        ("import fetchwell; fetchwell.Client()", "turbohtml numpy playwright mcp sqlalchemy"),
    ],
)
def test_heavy_parts_load_on_use(code, unloaded):
    loaded = python(f"import sys; {code}; print(*sys.modules, file=sys.stderr)").stderr.split()
    assert set(unloaded.split()) & set(loaded) == set()


def test_the_module_functions_work_and_exit_quietly(origin):
    run = python(f"""
        import fetchwell
        print(fetchwell.read({origin.page()!r}, allow_private=True).markdown)
        print(fetchwell.fetch({origin.page()!r}, method="HEAD", allow_private=True).status)
    """)
    assert (run.stdout, run.stderr) == (f"# Tides\n\n{SENTENCE}\n200\n", "")


def test_many_threads_share_one_client(origin, client):
    urls = [origin.on(f"/{number}", reply(str(number))) for number in range(40)]
    with ThreadPoolExecutor(8) as threads:
        assert [response.body_text for response in threads.map(client.fetch, urls)] == list(map(str, range(40)))


@pytest.mark.anyio
async def test_it_works_inside_a_running_loop(origin, client):
    assert SENTENCE in client.read(origin.page()).markdown


def test_it_works_on_both_sides_of_a_fork(origin):
    url = origin.page()
    run = python(f"""
        import gc, os, sys, fetchwell
        client = fetchwell.Client(policy=fetchwell.Policy(only=["127.0.0.1"]))
        client.read({url!r})
        for use_it in (True, False):
            if os.fork() == 0:
                if use_it:
                    print(client.read({url!r}).status)
                del client
                gc.collect()
                sys.exit()
            os.wait()
        print(client.read({url!r}, timeout_secs=30).status)
    """)
    assert run.stdout == "200\n200\n"
    assert "Unclosed" not in run.stderr
    assert origin.connections == 2


def test_closing_ends_the_calls_under_way_and_refuses_more(origin, client):
    with ThreadPoolExecutor() as threads:
        call = threads.submit(client.fetch, origin.on("/", drip), timeout_secs=120)
        wait_until(lambda: origin.seen)
        client.close()
        with fails("invalid_request", "closed"):
            call.result()
    with fails("invalid_request", "closed"):
        client.fetch(origin.page())


@pytest.mark.anyio
async def test_cancelling_stops_the_download_and_does_not_count_against_the_origin(origin, loopback):
    async with fetchwell.AsyncClient(policy=loopback) as client:
        for count in range(1, 7):
            origin.hung_up.clear()
            call = asyncio.create_task(client.read(origin.on("/", drip), timeout_secs=120))
            await asyncio.to_thread(wait_until, lambda count=count: len(origin.seen) == count)
            call.cancel()
            assert await asyncio.to_thread(origin.hung_up.wait, 30)


def test_status(client):
    status = client.status()
    assert status["limits"]["default_timeout_secs"] == 15
    assert status["policy"]["only"] == ["127.0.0.1"]
    assert status["user_agent"] == f"fetchwell/{status['version']}"
    assert set(status["optional"]) == {"browser", "cluster", "ocr"}


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda client, url: client.read(url.encode()), "invalid_url", "string, not bytes"),
        (lambda client, url: client.read(url, images="big"), "invalid_request", "images must be"),
        (lambda client, url: client.read(url, selector=["p"]), "invalid_request", "selector must be"),
        (lambda client, url: fetchwell.extract("Tides", url.encode()), "invalid_request", "must be strings"),
        (lambda client, url: fetchwell.Policy(allow_private="false"), "invalid_request", "true or false"),
        (lambda client, url: fetchwell.Client(workers="2"), "invalid_request", "workers must be a number"),
        (lambda client, url: fetchwell.Client(browser=None), "invalid_request", "browser must be"),
    ],
)
def test_an_argument_of_the_wrong_kind_is_named_before_anything_is_sent(origin, client, call, kind, words):
    with fails(kind, words):
        call(client, origin.page())
    assert origin.seen == []
