"""Whom we trust, and what we say when TLS fails."""

import asyncio
import ssl

import pytest

from fetchwell import Client, Policy
from fetchwell.net import trust
from tests.certificates import Certificate
from tests.origin import SENTENCE, Origin, reply
from tests.support import fails, fetchwell


@pytest.fixture
def trusting(office_ca):
    policy = Policy(only=["127.0.0.1", "*.test"])
    with Client(policy=policy, ca_file=office_ca.file, resolver=lambda host: ["127.0.0.1"]) as client:
        yield client


def test_a_private_ca_must_be_added(tls_origin, client, trusting):
    with fails("upstream_failed", "not trusted.*--ca-file") as caught:
        client.fetch(tls_origin.page())
    assert caught.value.cause == "tls" and not tls_origin.seen
    assert trusting.fetch(tls_origin.page()).status == 200


def test_ssl_cert_file_is_honoured(tls_origin, office_ca, client, monkeypatch):
    assert SENTENCE.encode() in fetchwell(tls_origin.page(), SSL_CERT_FILE=str(office_ca.file)).stdout
    monkeypatch.setenv("SSL_CERT_FILE", str(office_ca.file))  # after aiohttp has loaded its own store
    assert client.fetch(tls_origin.page()).status == 200


@pytest.mark.parametrize("by_variable", [True, False])
def test_the_systems_own_verifier_is_given_our_additions(tls_origin, office_ca, loopback, monkeypatch, by_variable):
    monkeypatch.setattr(trust, "_has_own_verifier", lambda: True)
    with Client(policy=loopback) as client, fails("upstream_failed", "not trusted"):
        client.fetch(tls_origin.page())
    if by_variable:
        monkeypatch.setenv("SSL_CERT_FILE", str(office_ca.file))
    with Client(policy=loopback, ca_file=None if by_variable else office_ca.file) as client:
        assert client.fetch(tls_origin.page()).status == 200


@pytest.mark.parametrize(
    "save",
    [
        lambda ca: ca.der,
        lambda ca: ca.pem.replace(b"\n", b"\r\n"),
        lambda ca: b"\xef\xbb\xbf" + ca.pem,
        lambda ca: ca.pem.decode().encode("utf-16"),
        lambda ca: "# Zertifikat für das Büro\n".encode() + Certificate("Other", is_ca=True).pem + ca.pem,
    ],
    ids=["der", "crlf", "bom", "utf-16", "bundle"],
)
def test_the_ca_file_is_read_as_people_save_it(tls_origin, office_ca, loopback, tmp_path, monkeypatch, save):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "ca.crt").write_bytes(save(office_ca))
    with Client(policy=loopback, ca_file="~/ca.crt") as client:
        assert client.fetch(tls_origin.page()).status == 200


@pytest.mark.parametrize(("content", "words"), [(None, "No such file"), (b"", "holds none"), (b"tides", "holds none")])
def test_a_bad_ca_file_is_refused_at_once(tmp_path, content, words):
    if content is not None:
        (tmp_path / "ca.pem").write_bytes(content)
    with fails("invalid_request", words):
        Client(ca_file=tmp_path / "ca.pem")


@pytest.mark.parametrize("encoding", ["der", "pem"])
def test_missing_intermediates_are_fetched_once(office_ca, trusting, origin, tmp_path, encoding):
    upper = Certificate("Upper", office_ca, is_ca=True)
    lower = Certificate("Lower", upper, is_ca=True, issuer_url=origin.on("/upper", reply(getattr(upper, encoding))))
    leaf = Certificate("site", lower, issuer_url=origin.on("/lower", reply(getattr(lower, encoding))))
    with Origin(tls=leaf.server(tmp_path)) as site:
        for _ in range(2):
            assert trusting.fetch(site.page(headers={"Connection": "close"}), "POST").status == 200
    assert [seen.path for seen in origin.seen] == ["/lower", "/upper"] and len(site.seen) == 2


def test_an_intermediate_is_fetched_only_through_the_guard(office_ca, trusting, internal, tmp_path):
    issuer = Certificate("Issuer", office_ca, is_ca=True)
    leaf = Certificate("site", issuer, issuer_url=internal.on("/issuer", reply(issuer.der)))
    with Origin(tls=leaf.server(tmp_path)) as site, fails("upstream_failed", "omits its intermediate"):
        trusting.fetch(site.page())
    assert internal.connections == 0


@pytest.mark.parametrize("is_root", [True, False])
def test_a_fetched_certificate_is_not_trusted_for_that(trusting, origin, tmp_path, is_root):
    issuer = Certificate("Stranger", None if is_root else Certificate("Unknown", is_ca=True), is_ca=True)
    leaf = Certificate("site", issuer, issuer_url=origin.on("/issuer", reply(issuer.der)))
    with Origin(tls=leaf.server(tmp_path)) as site:
        for _ in range(2):
            with fails("upstream_failed", "not trusted"):
                trusting.fetch(site.page())
    assert origin.seen and not site.seen


def test_an_issuers_address_that_gives_no_certificate(office_ca, trusting, origin, tmp_path):
    leaf = Certificate("site", Certificate("Issuer", office_ca, is_ca=True), issuer_url=origin.page())
    with Origin(tls=leaf.server(tmp_path)) as site, fails("upstream_failed", "omits its intermediate"):
        trusting.fetch(site.page())


@pytest.mark.parametrize(("days", "words"), [((-9, -1), "has expired.*clock"), ((1, 9), "not valid yet.*clock")])
def test_dates_are_named(office_ca, trusting, tmp_path, days, words):
    with (
        Origin(tls=Certificate("site", office_ca, days=days).server(tmp_path)) as site,
        fails("upstream_failed", words),
    ):
        trusting.fetch(site.page())


def test_other_faults_are_named(office_ca, trusting, tls_origin, origin, tmp_path):
    with fails("upstream_failed", "for another name"):
        trusting.fetch(f"https://other.test:{tls_origin.port}/")
    with fails("upstream_failed", "does not answer in TLS.*http://"):
        trusting.fetch(origin.url.replace("http", "https"))
    with Origin(tls=Certificate("site").server(tmp_path)) as site, fails("upstream_failed", "self-signed.*--ca-file"):
        trusting.fetch(site.url)
    stranger = Certificate("Stranger", is_ca=True)
    inspected = Certificate("site", stranger).server(tmp_path, stranger)
    with Origin(tls=inspected) as site, fails("upstream_failed", "private CA.*--ca-file"):
        trusting.fetch(site.url)


@pytest.mark.anyio
@pytest.mark.parametrize("version", [ssl.TLSVersion.TLSv1_2, ssl.TLSVersion.TLSv1_3])
async def test_a_demand_for_a_client_certificate_is_named(office_ca, trusting, tmp_path, version):
    demanding = Certificate("site", office_ca).server(tmp_path)
    demanding.verify_mode, demanding.maximum_version = ssl.CERT_REQUIRED, version
    with Origin(tls=demanding) as site, fails("upstream_failed", "wants a client certificate"):
        await asyncio.to_thread(trusting.fetch, site.url)
    if version == ssl.TLSVersion.TLSv1_3:  # asyncio's server sends no alert
        async with await asyncio.get_running_loop().create_server(
            asyncio.Protocol, "127.0.0.1", 0, ssl=demanding
        ) as mute:
            with fails("upstream_failed", "wants a client certificate"):
                await asyncio.to_thread(trusting.fetch, f"https://127.0.0.1:{mute.sockets[0].getsockname()[1]}/")
