"""One table of cases, through every door."""

import json
import re

import pytest

import fetchwell
from tests import support
from tests.cases.table import CASES, check, serve
from tests.origin import Origin
from tests.service.harness import on_thread
from tests.tools.hosts import Host, call


@pytest.fixture(scope="module")
def site():
    with Origin() as origin:
        serve(origin)
        yield origin


def by_library(urls, folder):
    with fetchwell.Client(policy=fetchwell.Policy(only=["127.0.0.1"]), browser=False) as client:
        return [outcome(client, url) for url in urls]


def outcome(client, url):
    try:
        return client.read(url).to_dict()
    except fetchwell.FetchError as error:
        return {"error": error.to_dict()}


def by_command_line(urls, folder):
    return map(json.loads, support.fetchwell("--json", "--browser", "off", "--timeout", 120, *urls).stdout.splitlines())


def by_rpc(urls, folder):
    with Host("rpc", "--browser", "off") as host:
        return [answer.get("result") or {"error": answer["error"]["data"]} for answer in read_each(host, urls)]


def by_mcp(urls, folder):
    with Host("mcp", "--browser", "off") as host:
        results = [answer["result"] for answer in read_each(host, urls)]
    return [
        {"error": {"type": result["content"][0]["text"].split()[0]}}
        if result.get("isError")
        else result["structuredContent"]
        for result in results
    ]


def read_each(host, urls):
    return [host.ask(call("read_url", url=url, images="numbered", links=True)) for url in urls]


def by_service(urls, folder):
    with on_thread(folder / "service.db") as service:
        caller = service.caller()
        results = [caller.fetch(url).json() for url in urls]
    for result in results:
        if found := re.search(r"\n\[fetchwell: The next page is at <(.*)>", result.get("markdown", "")):
            result["next_url"] = found[1]
    for error in (result["error"] for result in results if "error" in result):
        error["type"] = {"markdown_not_found": "no_content"}.get(error["type"], error["type"])  # the contract's name
    return results


@pytest.mark.parametrize("door", [by_library, by_command_line, by_rpc, by_mcp, by_service])
def test_every_case_comes_through(site, door, tmp_path):
    urls = [f"{site.url}/cases/{case['file']}" for case in CASES]
    for case, page in zip(CASES, door(urls, tmp_path), strict=True):
        check(case, page, site.url)
