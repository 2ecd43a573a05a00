"""How we present ourselves, and which rules of robots.txt are meant for us."""

import json
import sys
import time
from base64 import b64decode, urlsafe_b64decode

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from fetchwell import Client, __version__
from fetchwell.net.signing import Signer
from tests.origin import redirect, reply
from tests.support import fails, fetchwell

AGENT = "https://signature-agent.test"
# The test key of RFC 9421, appendix B.1.4.
TEST_KEY = {"kty": "OKP", "crv": "Ed25519", "d": "n4Ni-HpISpVObnQMW0wOhCKROaIKqKtW_2ZYb2p9KcU"}


@pytest.fixture
def key_file(tmp_path):
    form = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    (tmp_path / "key.pem").write_bytes(Ed25519PrivateKey.generate().private_bytes(*form))
    return tmp_path / "key.pem"


def test_a_contact_and_a_language_are_settings(origin):
    fetchwell(origin.page(), "--contact", "ops@example.com", FETCHWELL_ACCEPT_LANGUAGE="de, en;q=0.8")
    fetchwell(origin.page(), "--accept-language", "de", "-H", "Accept-Language: fr")
    assert origin.seen[0].headers["user-agent"] == f"fetchwell/{__version__} (ops@example.com)"
    assert [seen.headers.get_all("accept-language") for seen in origin.seen] == [["de, en;q=0.8"], ["fr"]]


@pytest.mark.parametrize("option", ["contact", "accept_language", "user_agent"])
def test_they_cannot_add_a_header(option):
    with fails("invalid_request", "line breaks"):
        Client(**{option: "tide\r\nHost: other"})


@pytest.mark.parametrize(
    ("robots", "allowed"),
    [
        ("User-agent: Fetch\nDisallow: /", True),
        ("User-agent: fetchwell-images\nUser-agent: well\nUser-agent: self\nDisallow: /", True),
        ("User-agent: ops\nUser-agent: example\nDisallow: /", True),
        ("User-agent: FetchWell\nDisallow: /", False),
        ("User-agent: fetchwell/0.1 # us\rDisallow: /", False),
        ("User-agent: fetchwell\nUser-agent: Fetch\nDisallow: /", False),
        ("User-agent: Fetch\nAllow: /\n\nUser-agent: *\nDisallow: /", False),
        ("User-agent: *\nDisallow: /\n\nuser-agent:fetchwell\nAllow: /", True),
        ("User-agent: fetchwell\nDisallow: /a\n\nUser-agent: fetchwell\nDisallow: /page", False),
    ],
)
def test_robots_groups_match_the_whole_product_token(origin, loopback, robots, allowed):
    origin.on("/robots.txt", reply(robots, "text/plain"))
    with Client(policy=loopback, respect_robots=True, contact="ops@example.com") as client:
        if allowed:
            assert client.fetch(origin.page()).status == 200
        else:
            with fails("blocked_host", "robots.txt"):
                client.fetch(origin.page())


@pytest.mark.parametrize(
    ("agent", "expires", "nonce", "signature"),
    [
        (
            '"signature-agent";key="sig2"',
            4889289600,
            "n9p433xm+NJ3ph3upfBIGmsuwHw387YV7Q/F+6BSpGCVjYCqQw6rznNA8PVVLySrAWsv0hQtFioQb6E1YsauiA==",
            "CGokAoY/FrPpyuzTe1Fb2kLTAH9Idw6qSFd1+D77r1firsMRCxeuLu5e6O+ek3zQgDMAzjiXtLVfqE00xnABCQ==",
        ),
        (
            '"signature-agent"',
            1735693200,
            "e8N7S2MFd/qrd6T2R3tdfAuuANngKI7LFtKYI/vowzk4lAZYadIX6wW25MwG7DCT9RUKAJ0qVkU0mEeLElW1qg==",
            "jdq0SqOwHdyHr9+r5jw3iYZH6aNGKijYp/EstF4RQTQdi5N5YYKrD+mCT1HA1nZDsi6nJKuHxUi/5Syp3rLWBA==",
        ),
    ],
    ids=["E.2.1", "E.2.2"],
)
def test_the_vectors_of_draft_ietf_webbotauth_httpsig_protocol_01(tmp_path, agent, expires, nonce, signature):
    (tmp_path / "key.json").write_text(json.dumps(TEST_KEY))
    signer = Signer(tmp_path / "key.json", AGENT)
    components = {'"@authority"': "example.com", agent: f'"{AGENT}"'}
    signed = signer.sign("sig2", components, created=1735689600, expires=expires, nonce=nonce)
    assert signer.public_key["kid"] == "poqkLGiymh_W0uP6PZFw-dvez3QJT5SolqXBCW38r0U"
    assert signed["signature"] == f"sig2=:{signature}:"


def test_a_site_can_verify_each_hop_with_the_key_that_status_shows(origin, other_origin, key_file):
    flags = ["--signing-key", key_file, "--signature-agent", AGENT]
    shown = json.loads(fetchwell("status", *flags).stdout)["public_key"]
    assert shown.keys() == {"kty", "crv", "x", "kid"}
    fetchwell("fetch", origin.on("/a%20b?c=d", redirect(other_origin.page())), *flags)
    for (seen,) in (origin.seen, other_origin.seen):
        parameters = seen.headers["signature-input"].removeprefix("sig1=")
        covered, *pairs = parameters.replace(';key="', ' key="').split(";")
        values = dict(pair.split("=", 1) for pair in pairs)
        assert covered == '("@authority" "@method" "@path" "signature-agent" key="sig1")'
        assert int(values["created"]) <= time.time() < int(values["expires"])
        assert (values["keyid"], values["tag"]) == (f'"{shown["kid"]}"', '"web-bot-auth"')
        base = (
            f'"@authority": {seen.headers["host"]}\n"@method": GET\n"@path": {seen.path.partition("?")[0]}\n'
            f'"signature-agent";key="sig1": {seen.headers["signature-agent"].removeprefix("sig1=")}\n'
            f'"@signature-params": {parameters}'
        )
        key = Ed25519PublicKey.from_public_bytes(urlsafe_b64decode(shown["x"] + "="))
        key.verify(b64decode(seen.headers["signature"].split(":")[1]), base.encode())


def test_signing_says_what_it_lacks(key_file, office_ca, monkeypatch):
    for key, agent, words in [
        (key_file, None, "both"),
        (key_file, "http://example.com", "https://"),
        (key_file.with_name("none"), AGENT, "No such file"),
        (office_ca.file, AGENT, "Ed25519"),
    ]:
        with fails("invalid_request", words):
            Client(signing_key=key, signature_agent=agent)
    monkeypatch.setitem(sys.modules, "cryptography", None)
    with fails("invalid_request", r"fetchwell\[signing\]"):
        Client(signing_key=key_file, signature_agent=AGENT)
