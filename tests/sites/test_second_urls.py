"""What a second URL goes through, with a server on loopback that plays the sites."""

import threading

import pytest

from fetchwell import Client, Policy
from tests.origin import held, redirect, reply
from tests.sites.pages import ASKED, codes

BLOB = f'<body data-page="projects:blob:show"><p>{ASKED}'
RAW, CODE = "/ada/tides/-/raw/main/a.py", reply("one\n  two\nthree\n", "text/plain")


@pytest.fixture
def url(origin):
    return origin.page("/ada/tides/-/blob/main/a.py", BLOB)


def test_the_page_keeps_its_url_and_each_fragment_gets_its_lines(client, origin, url):
    origin.on(RAW, CODE)
    page = client.read(url)
    assert (page.url, page.markdown) == (url, "# a.py\n\n```py\none\n  two\nthree\n```")
    assert client.read(f"{url}#L2-3").markdown == "# a.py\n\nlines 2-3 of 3\n\n```py\n  two\nthree\n```"


def test_it_passes_the_guard(client, origin, internal, url):
    origin.on(RAW, redirect(internal.on("/secret", CODE)))
    assert codes(client.read(url)) == ["content_missing"]
    assert not internal.seen


def test_it_obeys_robots_txt(loopback, origin, url):
    origin.on(RAW, CODE)
    origin.on("/robots.txt", reply("User-agent: *\nDisallow: /*/raw/\n", "text/plain"))
    with Client(policy=loopback, respect_robots=True) as client:
        assert codes(client.read(url)) == ["content_missing"]
    assert origin.count(RAW) == 0


def test_one_that_stalls_leaves_time_for_the_first_page(client, origin, url):
    release = threading.Event()
    client.read(url)  # the worker has started
    origin.on(RAW, held(release, CODE))
    page = client.read(url, timeout_secs=4, fresh=True)
    release.set()
    assert (page.markdown, codes(page)) == (ASKED, ["content_missing"])


@pytest.fixture
def sites():
    """Every name leads to loopback."""
    names = ["github.com", "raw.githubusercontent.com", "docs.google.com", "doc.googleusercontent.com"]
    with Client(policy=Policy(only=[*names, "127.0.0.1"]), resolver=lambda host: ["127.0.0.1"]) as client:
        yield client


def test_a_file_on_github_comes_from_the_host_that_its_raw_address_leads_to(sites, origin):
    origin.page("/ada/tides/blob/main/a.py", "<a href=/ada>ada</a>")
    origin.on("/ada/tides/raw/main/a.py", redirect(f"http://raw.githubusercontent.com:{origin.port}/a.py"))
    origin.on("/a.py", CODE)
    url = f"http://github.com:{origin.port}/ada/tides/blob/main/a.py"
    page = sites.read(f"{url}#L1-L2")
    assert (page.markdown, page.notices) == ("# a.py\n\nlines 1-2 of 3\n\n```py\none\n  two\n```", ())
    assert page.url.startswith(url)
    assert sites.read(url, full_page=True, links=False).markdown == "ada"


def test_a_sheet_comes_from_its_export(sites, origin):
    origin.page("/spreadsheets/d/abcdefgh/edit", "<title>Tides - Google Sheets</title><script src=a.js></script>")
    export = redirect(f"http://doc.googleusercontent.com:{origin.port}/sheet", 307)
    origin.on("/spreadsheets/d/abcdefgh/export?format=csv&gid=7", export)
    origin.on("/sheet", reply("port,height\nHull,7.2\n", "text/csv"))
    page = sites.read(f"http://docs.google.com:{origin.port}/spreadsheets/d/abcdefgh/edit#gid=7")
    assert (page.title, page.notices) == ("Tides", ())
    assert "| Hull | 7.2 |" in page.markdown
