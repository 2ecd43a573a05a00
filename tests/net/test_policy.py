"""Verdicts as pure functions. Nothing here is ever dialled."""

import csv
import random
from functools import reduce
from ipaddress import IPv4Address, IPv6Address, ip_network
from pathlib import Path

import pytest

from fetchwell import FetchError, Policy
from fetchwell.net.policy import narrowed
from tests.support import fails

with Path(__file__).with_name("addresses.tsv").open(encoding="utf-8") as table:
    ROWS = list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))


def verdict(policy, url):
    try:
        policy.check(url)
    except FetchError as error:
        return {"blocked_host": "blocked", "invalid_url": "invalid"}[error.type]
    return "public"


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["reason"])
def test_default_verdicts(row):
    assert verdict(Policy(), row["url"]) == row["expected"]


@pytest.mark.parametrize(
    ("rules", "host", "expected"),
    [
        ({"allow": ["10.1.0.0/16"]}, "10.1.2.3", "public"),
        ({"allow": ["10.1.0.0/16"]}, "10.2.2.3", "blocked"),
        ({"allow": ["10.1.0.0/16"]}, "example.com", "public"),
        ({"allow": ["Wiki.Internal"]}, "wiki.internal.", "public"),
        ({"allow": ["::1"]}, "[::1]", "public"),
        ({"only": ["example.com"]}, "example.com", "public"),
        ({"only": ["example.com"]}, "www.example.com", "blocked"),
        ({"only": ["example.com"], "allow": ["10.0.0.1"]}, "10.0.0.1", "blocked"),
        ({"only": ["example.com"], "allow_private": True}, "10.0.0.1", "blocked"),
        ({"only": ["127.0.0.1"]}, "8.8.8.8", "blocked"),
        ({"deny": ["*.example.net"]}, "a.b.example.net.", "blocked"),
        ({"deny": ["*.example.net"]}, "badexample.net", "public"),
        ({"deny": ["bücher.example"]}, "xn--bcher-kva.example", "blocked"),
        ({"deny": ["8.8.8.0/24"]}, "[64:ff9b::8.8.8.8]", "blocked"),
        ({"deny": ["10.0.0.1"], "allow": ["10.0.0.0/8"]}, "10.0.0.1", "blocked"),
        ({"allow_private": True}, "192.168.0.1", "public"),
        ({"allow_private": True}, "169.254.169.254", "blocked"),
        ({"allow_private": True}, "[::ffff:169.254.169.254]", "blocked"),
        ({"allow_private": True}, "metadata.google.internal", "blocked"),
        ({"allow": ["169.254.0.0/16"]}, "169.254.169.254", "blocked"),
        ({"allow": ["169.254.169.254"]}, "169.254.169.254", "public"),
    ],
)
def test_rules(rules, host, expected):
    assert verdict(Policy(**rules), f"http://{host}/") == expected


@pytest.mark.parametrize("rule", ["", "https://example.com", "example.com:80", "10.0.0.0/99", "a*.com", "*", "a b"])
def test_a_rule_that_could_never_match_is_refused(rule):
    with fails("invalid_request", "not a host rule"):
        Policy(deny=[rule])


def test_a_narrowed_policy_passes_only_what_both_do():
    hosts = ["example.com", "a.example.com", "example.net", "10.0.0.1", "10.1.0.1", "8.8.8.8", "wiki.internal"]
    rules, rng = [*hosts, "*.example.com", "10.0.0.0/16"], random.Random(1)
    for _ in range(200):
        policies = [
            Policy(**{name: rng.sample(rules, rng.randrange(3)) for name in ("allow", "only", "deny")})
            for _ in range(3)
        ]
        for url in (f"http://{host}/" for host in hosts):
            passes_all = all(verdict(policy, url) == "public" for policy in policies)
            assert (verdict(reduce(narrowed, policies), url) == "public") == passes_all


def test_an_allowed_name_does_not_open_metadata():
    with fails("blocked_host", "metadata"):
        Policy(allow=["wiki.corp"]).check_host("wiki.corp", "169.254.169.254")


def test_a_fake_ip_answer_names_the_range_to_allow():
    with fails("blocked_host", r"Fake-IP.*--allow 198\.18\.0\.0/15"):
        Policy().check_host("example.com", "198.18.0.7")


def test_a_private_address_is_blocked_in_every_spelling():
    rng = random.Random(1)
    for _ in range(200):
        block = ip_network(rng.choice(["10.0.0.0/8", "127.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16"]))
        address = IPv4Address(int(block[0]) + rng.randrange(block.num_addresses))
        number = int(address)
        six_to_four = IPv6Address(0x2002 << 112 | number << 80)
        octal = ".".join(f"0{part:o}" for part in address.packed)
        for host in (number, hex(number), octal, f"[::ffff:{address}]", f"[64:ff9b::{address}]", f"[{six_to_four}]"):
            assert verdict(Policy(), f"http://{host}/") == "blocked", host
