"""GitLab runs on any host, so its files show what a second URL goes through."""

import threading

import pytest

from fetchwell import Client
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
