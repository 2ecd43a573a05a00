"""The guard's verdicts. They are pure: no DNS and no socket."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Any, NamedTuple, Self

from fetchwell.core.errors import BlockedHost, InvalidRequest, InvalidUrl, check_switch, quoted
from fetchwell.core.notices import Notice
from fetchwell.net import addresses
from fetchwell.net.addresses import Address
from fetchwell.net.urls import parse_url

PRIVATE_HOST = "private_host"
"""The cause of a refusal that `allow_private` would lift."""

_NOT_IN_A_NAME = re.compile(r"[/\\:@?#*,;\s]")


@dataclass(frozen=True, slots=True)
class _Rules:
    names: frozenset[str]
    suffixes: tuple[str, ...]
    networks: tuple[IPv4Network | IPv6Network, ...]

    @classmethod
    def parse(cls, rules: Iterable[str]) -> Self:
        names, suffixes, networks = set(), [], []
        for rule in rules:
            try:
                networks.append(ip_network(rule.strip("[]"), strict=False))
            except ValueError:
                host = _canonical_host(rule)
                if addresses.as_address(host):
                    networks.append(ip_network(host))
                elif rule.startswith("*."):
                    suffixes.append(f".{host}")
                else:
                    names.add(host)
        return cls(frozenset(names), tuple(suffixes), tuple(networks))

    def has_name(self, name: str) -> bool:
        return name in self.names or name.endswith(self.suffixes)

    def has_address(self, address: Address) -> bool:
        return any(address in network for network in self.networks)


def _canonical_host(rule: str) -> str:
    name = rule.removeprefix("*.")
    if not _NOT_IN_A_NAME.search(name) and not name.startswith("."):
        with suppress(InvalidUrl):
            return parse_url(f"http://{name}/").host.rstrip(".")
    raise InvalidRequest(
        f"{quoted(rule)} is not a host rule. Give a name, *.name, an address or a range, with no scheme, port or path."
    )


@dataclass(frozen=True, kw_only=True)
class Policy:
    """Which hosts may be reached. By default: the public web and nothing else.

    A rule is a name (`wiki.corp`), the names under one (`*.example.net`), an address, or a range (`10.1.0.0/16`).
    """

    allow: Iterable[str] = ()
    """Opened beside the public web."""
    only: Iterable[str] = ()
    """Opened, and everything else is shut."""
    deny: Iterable[str] = ()
    """Shut, whatever else opens them."""
    allow_private: bool = False
    """Open everything that is not public, apart from cloud metadata."""
    narrowed_by: "Policy | None" = None
    """A second policy that every host must pass too. It can shut what this one opens, and opens nothing."""

    _opened: _Rules = field(init=False, repr=False, compare=False)
    _denied: _Rules = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        check_switch("allow_private", self.allow_private)
        for name in ("allow", "only", "deny"):
            given = getattr(self, name) or ()
            rules = [given] if isinstance(given, str) else given
            object.__setattr__(self, name, tuple(str(rule).strip() for rule in rules))
        allowed = _Rules.parse(self.allow)
        object.__setattr__(self, "_opened", _Rules.parse(self.only) if self.only else allowed)
        object.__setattr__(self, "_denied", _Rules.parse(self.deny))

    def to_dict(self) -> dict[str, Any]:
        rules = {"allow": list(self.allow), "only": list(self.only), "deny": list(self.deny)}
        shown = {**rules, "allow_private": self.allow_private}
        return shown | {"narrowed_by": self.narrowed_by.to_dict()} if self.narrowed_by else shown

    def opens(self, host: str) -> bool:
        """Whether the operator opened this host, and did not merely leave it open as a part of the public web."""
        host = host.rstrip(".")
        if literal := addresses.as_address(host):
            return self._opened.has_address(literal) or (self.allow_private and bool(addresses.why_not_public(literal)))
        return self._opened.has_name(host) or (self.allow_private and addresses.is_local_name(host))

    def check(self, url: str) -> None:
        """Raise FetchError if the URL is invalid or shut. What a name resolves to is judged when it is dialled."""
        self.check_host(parse_url(url).host)

    def check_host(self, host: str, resolved: str | None = None) -> None:
        """Judge a URL's host, and the address that it resolved to once that is known."""
        if refusal := _refusal(self, host.rstrip("."), resolved):
            error = BlockedHost(refusal)
            if resolved is not None:
                error.without_address = _refusal(self, host.rstrip("."), resolved, discreet=True)
            raise error
        if self.narrowed_by:
            self.narrowed_by.check_host(host, resolved)


@lru_cache(maxsize=1024)
def narrowed(policy: Policy, by: Policy) -> Policy:
    """What both let through."""
    return replace(policy, narrowed_by=narrowed(policy.narrowed_by, by) if policy.narrowed_by else by)


class _Reason(NamedTuple):
    code: str
    words: str


_DENIED = _Reason("denied_host", "on the operator's --deny list.")


@lru_cache(maxsize=4096)
def _refusal(policy: Policy, host: str, resolved: str | None, *, discreet: bool = False) -> Notice | None:
    literal = addresses.as_address(host)
    reason = (
        _judge_address(policy, literal, str(literal), opened_by_name=False) if literal else _judge_name(policy, host)
    )
    if reason:
        return Notice(reason.code, f"Refused: {host} is {reason.words}")
    if literal or resolved is None:
        return None
    if (address := addresses.as_address(resolved)) is None:
        return Notice("bad_address", f"Refused: {host} resolves to something that is not an address.")
    shown = "ADDRESS" if discreet else str(address)
    if (reason := _judge_address(policy, address, shown, opened_by_name=policy._opened.has_name(host))) is None:
        return None
    fact = f"Refused: {host} resolves to {'an address that' if discreet else f'{address}, which'} is {reason.words}"
    if address in addresses.FAKE_IP_RANGE:
        fact += f" Fake-IP proxies answer DNS from that range: behind one, use --allow {addresses.FAKE_IP_RANGE}."
    return Notice(reason.code, fact)


def _judge_name(policy: Policy, name: str) -> _Reason | None:
    if policy._denied.has_name(name):
        return _DENIED
    if name in addresses.METADATA_NAMES and name not in policy._opened.names:
        return _Reason("cloud_metadata", "a cloud metadata name.")
    if policy._opened.has_name(name):
        return None
    return _unless_open(policy, "a local name" if addresses.is_local_name(name) else None, name)


def _judge_address(policy: Policy, address: Address, shown: str, *, opened_by_name: bool) -> _Reason | None:
    if any(map(policy._denied.has_address, addresses.forms(address))):
        return _DENIED
    if addresses.is_metadata(address) and ip_network(address) not in policy._opened.networks:
        return _Reason("cloud_metadata", "a cloud metadata address. Only --allow with that exact address opens it.")
    if opened_by_name or policy._opened.has_address(address):
        return None
    return _unless_open(policy, addresses.why_not_public(address), shown)


def _unless_open(policy: Policy, kind: str | None, rule: str) -> _Reason | None:
    """The verdict on something that no rule names. `kind` says why it is not public."""
    if policy.only:
        return _Reason("unlisted_host", "not on the operator's --only list.")
    if kind is None or policy.allow_private:
        return None
    how = f"The operator can open it with --allow {rule}, or with --allow-private outside the HTTP service."
    return _Reason(PRIVATE_HOST, f"{kind}. {how}")
