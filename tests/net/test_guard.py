"""The guard end to end. 127.0.0.1 is allowed, 127.0.0.2 plays the internal host, and names resolve to one of them."""

import socket
import threading

import pytest

from fetchwell import Client, Policy
from tests.origin import redirect
from tests.support import fails

OPEN = Policy(allow=["127.0.0.1"])


def resolving_to(*addresses):
    return Client(policy=OPEN, resolver=lambda host: addresses)


def test_loopback_is_shut_by_default_and_the_caller_can_open_it(origin):
    url = origin.page()
    with Client() as client:
        with fails("blocked_host", "--allow 127.0.0.1"):
            client.fetch(url)
        assert origin.connections == 0
        assert client.fetch(url, allow_private=True).status == 200
        with fails("invalid_request", "allow_private"):
            client.fetch(url, allow_private="false")


def test_a_name_that_resolves_inward_is_refused(internal):
    with resolving_to("127.0.0.2") as client, fails("blocked_host", "resolves to 127.0.0.2"):
        client.fetch(f"http://site.test:{internal.port}/")
    assert internal.connections == 0


def test_of_a_names_addresses_only_the_permitted_are_dialled(internal):
    with resolving_to("127.0.0.2", "127.0.0.1") as client, fails("upstream_failed", "Could not connect"):
        client.fetch(f"http://site.test:{internal.port}/")
    assert internal.connections == 0


@pytest.mark.parametrize("host", ["127.0.0.2", "inward.test", "2130706434", "[::ffff:127.0.0.2]"])
def test_every_hop_is_judged(origin, internal, host):
    target = f"http://{host}:{internal.port}/"
    refresh = origin.page(html=f'<meta http-equiv="refresh" content="0; url={target}">')
    with resolving_to("127.0.0.2") as client:
        with fails("blocked_host"):
            client.fetch(origin.on("/hop", redirect(target)))
        with fails("blocked_host"):
            client.read(refresh)
    assert internal.connections == 0


def test_rebinding_between_attempts_is_refused(internal):
    answers = iter([socket.gaierror(socket.EAI_AGAIN, "try again"), ["127.0.0.2"]])

    def resolve(host):
        if isinstance(answer := next(answers), Exception):
            raise answer
        return answer

    with Client(policy=OPEN, resolver=resolve) as client, fails("blocked_host"):
        client.fetch(f"http://site.test:{internal.port}/")
    assert internal.connections == 0


def test_neither_connections_nor_cached_answers_cross_policies(internal):
    internal.page(headers={"Cache-Control": "max-age=600"})
    url = f"http://site.test:{internal.port}/page"
    with resolving_to("127.0.0.2") as client:
        client.read(url, allow_private=True)
        with fails("blocked_host"):
            client.read(url)
    assert len(internal.seen) == 1


def test_only_refuses_before_any_lookup(loopback):
    asked = []
    with Client(policy=loopback, resolver=asked.append) as client, fails("blocked_host", "--only"):
        client.fetch("http://site.test/")
    assert asked == []


def test_a_redirect_cannot_leave_http(origin, client):
    with fails("blocked_host", "Only http and https"):
        client.fetch(origin.on("/", redirect("file:///etc/hostname")))


def test_a_slow_lookup_meets_the_deadline_and_stalls_no_other(origin):
    release = threading.Event()

    def resolve(host):
        if host.startswith("slow"):
            release.wait(60)
        return ["127.0.0.1"]

    origin.page()
    with Client(policy=OPEN, resolver=resolve) as client:
        for number in range(10):
            with fails("timeout"):
                client.fetch(f"http://slow{number}.test:{origin.port}/", timeout_secs=0.02)
        assert client.fetch(f"http://bücher.test:{origin.port}/page").status == 200
    release.set()
    assert origin.seen[-1].headers["host"] == f"xn--bcher-kva.test:{origin.port}"


def test_the_library_ignores_proxy_variables(origin, other_origin, loopback, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", other_origin.url)
    monkeypatch.setenv("http_proxy", other_origin.url)
    with Client(policy=loopback) as client:
        client.fetch(origin.page())
    assert other_origin.connections == 0
