"""Through tinyproxy and microsocks. Only our resolver knows site.test, and only theirs knows localhost."""

import socket

import pytest

from fetchwell import Client, FetchError, Policy
from fetchwell.net.proxies import Proxies
from fetchwell.net.urls import parse_url
from tests.origin import SENTENCE, raw, redirect, reply
from tests.support import fails, fetchwell

OURS = Policy(allow=["127.0.0.1", "localhost"])
NAMES = {"site.test": ["127.0.0.1"], "inward.test": ["127.0.0.2"], "mixed.test": ["127.0.0.2", "127.0.0.1"]}
each_kind = pytest.mark.parametrize("scheme", ["http", "socks5"])


def look_up(host):
    if host not in NAMES:
        raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
    return NAMES[host]


def through(proxy, **options):
    return Client(policy=OURS, proxy=proxy, resolver=look_up, **options)


def named(url, host):
    return url.replace("127.0.0.1", host)


@each_kind
def test_the_tunnel_goes_to_the_address_that_was_judged(start_proxy, scheme, origin, tls_origin, office_ca):
    proxy = start_proxy(scheme)
    with through(proxy.url, ca_file=office_ca.file) as client:
        for site in (origin, tls_origin):
            for _ in range(2):
                assert SENTENCE in client.read(named(site.page(), "site.test")).markdown
            assert site.seen[0].headers["host"] == f"site.test:{site.port}" and site.connections == 1
            assert proxy.carried(f"127.0.0.1:{site.port}")
    assert "site.test" not in proxy.log_file.read_text()


@each_kind
def test_the_guard_holds_behind_a_proxy(start_proxy, scheme, origin, internal):
    with through(start_proxy(scheme).url) as client:
        for url in (internal.url, f"http://inward.test:{internal.port}/", origin.on("/", redirect(internal.url))):
            with fails("blocked_host"):
                client.fetch(url)
        assert client.fetch(named(origin.page(), "mixed.test")).status == 200
    assert internal.connections == 0


def test_the_proxy_itself_may_be_private(internal, origin):
    internal.on(origin.url + "/", reply("through the proxy", "text/plain"))
    with through(internal.url) as client:
        assert client.fetch(origin.url).body_text == "through the proxy"


@each_kind
def test_without_dns_the_proxy_can_resolve(start_proxy, scheme, origin, tls_origin, office_ca, internal):
    proxy = start_proxy(scheme)
    with through(proxy.url) as client, fails("upstream_failed", "DNS.*--proxy-resolves"):
        client.fetch(named(origin.page(), "localhost"))
    with through(proxy.url, proxy_resolves=True, ca_file=office_ca.file) as client:
        for site in (origin, tls_origin):
            assert client.fetch(named(site.page(), "localhost")).status == 200
            assert proxy.carried(f"localhost:{site.port}")
        with fails("blocked_host"):
            client.fetch(origin.on("/", redirect(internal.url)))
    assert internal.connections == 0


def test_proxy_resolves_changes_nothing_where_no_proxy_is_used(internal):
    with through(None, proxy_resolves=True) as client, fails("blocked_host"):
        client.fetch(f"http://inward.test:{internal.port}/")


def test_a_proxy_that_refuses_addresses(start_proxy, origin, tmp_path):
    (tmp_path / "filter").write_text("^[0-9.]*$\n")
    proxy = start_proxy("http", config=f'Filter "{tmp_path / "filter"}"')
    with through(proxy.url) as client, fails("upstream_failed", "403.*--proxy-resolves"):
        client.fetch(named(origin.page(), "site.test"))
    with through(proxy.url, proxy_resolves=True) as client:
        assert client.fetch(named(origin.page(), "localhost")).status == 200


@each_kind
@pytest.mark.parametrize("host", ["site.test", "127.0.0.1"])
def test_a_login_goes_to_the_proxy_alone(start_proxy, scheme, host, origin):
    proxy, url = start_proxy(scheme, login=("tide", "low-water")), named(origin.page(), host)
    with through(proxy.url.replace("//", "//tide:low%2Dwater@")) as client:
        assert client.fetch(url).status == 200
    assert "proxy-authorization" not in origin.seen[0].headers
    with through(proxy.url) as client, fails("upstream_failed", "login is wanted"):
        client.fetch(url)
    with (
        through(proxy.url.replace("//", "//tide:high-water@")) as client,
        pytest.raises(FetchError, match=r"login|401"),
    ):
        client.fetch(url)


def test_a_proxy_that_speaks_tls(tls_origin, office_ca, origin):
    tls_origin.on(origin.url + "/", reply("through the proxy", "text/plain"))
    with through(tls_origin.url, ca_file=office_ca.file) as client:
        assert client.fetch(origin.url).body_text == "through the proxy"
    for host in ("127.0.0.1", "site.test"):
        with through(tls_origin.url) as client, fails("upstream_failed", "certificate of the proxy"):
            client.fetch(named(origin.url, host))


@each_kind
def test_tls_faults_are_named_through_a_tunnel(start_proxy, scheme, tls_origin):
    with (
        through(start_proxy(scheme).url) as client,
        fails("upstream_failed", "certificate of site.test is not trusted"),
    ):
        client.fetch(named(tls_origin.page(), "site.test"))


@each_kind
@pytest.mark.parametrize("host", ["site.test", "127.0.0.1"])
def test_a_dead_proxy_is_never_bypassed(scheme, host, origin):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        proxy = f"{scheme}://tide:low-water@127.0.0.1:{deaf.getsockname()[1]}"
        with through(proxy) as client, fails("upstream_failed", "connect to the proxy.*--proxy off") as caught:
            client.fetch(named(origin.page(), host))
    assert origin.connections == 0 and "low-water" not in str(caught.value)


def test_something_that_is_no_proxy(origin, other_origin):
    other_origin.on(f"127.0.0.1:{origin.port}", raw(b"220 mail\r\n"))
    with through(other_origin.url) as client, fails("upstream_failed", "No answer in HTTP"):
        client.fetch(named(origin.url, "site.test"))


@pytest.mark.parametrize(
    "proxy", ["ftp://tide:low-water@proxy", "socks4://proxy", "http://tide:low-water#1@proxy", 8080]
)
def test_a_bad_proxy_is_refused_unquoted(proxy):
    with fails("invalid_request", "proxy") as caught:
        Client(proxy=proxy)
    assert "low-water" not in str(caught.value)


@pytest.mark.parametrize("variable", ["HTTP_PROXY", "http_proxy", "ALL_PROXY", "all_proxy"])
def test_the_command_line_obeys_the_variables(origin, other_origin, variable):
    other_origin.on(origin.page(), reply("through the proxy", "text/plain"))
    assert b"through the proxy" in fetchwell("fetch", origin.page(), **{variable: other_origin.url}).stdout
    assert origin.connections == 0


def test_there_are_ways_to_say_no_proxy(origin, other_origin):
    for flags, variables in [(["--proxy", "off"], {}), ([], {"FETCHWELL_PROXY": "off"}), ([], {"no_proxy": "*"})]:
        assert fetchwell("fetch", origin.page(), *flags, HTTP_PROXY=other_origin.url, **variables).returncode == 0
    assert other_origin.connections == 0


def test_the_library_obeys_them_when_told_to(start_proxy, origin, loopback, monkeypatch):
    monkeypatch.setenv("ALL_PROXY", (proxy := start_proxy("socks5")).url)
    with Client(policy=loopback, trust_env=True) as client:
        client.fetch(origin.page())
    assert proxy.carried(f"127.0.0.1:{origin.port}")


def test_which_variable_wins(monkeypatch):
    for name, host in {"HTTPS_PROXY": "upper", "https_proxy": "lower:3128", "ALL_PROXY": "socks5h://rest"}.items():
        monkeypatch.setenv(name, host)
    chosen = [Proxies(trust_env=True).for_url(parse_url(f"{scheme}://site.test")) for scheme in ("https", "http")]
    assert [(it.scheme, it.host, it.port) for it in chosen] == [("http", "lower", 3128), ("socks5h", "rest", 1080)]


@pytest.mark.parametrize(
    ("rules", "exempt", "carried"),
    [
        ("", [], ["localhost", "127.0.0.1"]),
        ("corp.test", ["corp.test", "wiki.corp.test", "corp.test."], ["notcorp.test", "corp.test.example"]),
        (" .Corp.test , *.lab.test,", ["corp.test", "a.corp.test", "a.lab.test"], ["other.test"]),
        ("wiki.test:8080", ["wiki.test:8080"], ["wiki.test"]),
        ("10.0.0.0/8,127.0.0.1,::1,[fd00::1]:81", ["10.2.3.4", "127.0.0.1:9", "[::1]", "[fd00::1]:81"], ["11.0.0.1"]),
        ('"corp.test,bücher.test"', ["corp.test", "www.bücher.test"], ["bucher.test"]),
        ("*:8080", ["wiki.test:8080", "10.0.0.1:8080"], ["wiki.test"]),
        ("0.1", [], ["127.0.0.1"]),
    ],
)
def test_only_no_proxy_exempts_a_host(monkeypatch, rules, exempt, carried):
    monkeypatch.setenv("HTTP_PROXY", "proxy.test:3128")
    monkeypatch.setenv("NO_PROXY", rules)
    proxies = Proxies(trust_env=True)
    assert [host for host in exempt + carried if proxies.for_url(parse_url(f"http://{host}/"))] == carried
