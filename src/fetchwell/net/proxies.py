"""Which proxy carries a URL. Nothing here touches the network."""

import os
import re
from base64 import b64encode
from contextlib import suppress
from dataclasses import dataclass, field
from ipaddress import ip_network

import yarl

from fetchwell.core.errors import InvalidRequest, InvalidUrl, check_switch
from fetchwell.core.patterns import lazy_pattern
from fetchwell.net.addresses import as_address
from fetchwell.net.urls import Url, parse_url
from fetchwell.system.processes import is_proxy_variable

_NO_PROXY = ("", "off", "none")
_SOCKS_SCHEMES = ("socks", "socks5", "socks5h")
_SOCKS_PORT = 1080
_WITH_PORT = lazy_pattern(r"(?P<host>\[.*\]|[^:]*):(?P<port>\d+)")


@dataclass(frozen=True, slots=True)
class Proxy:
    scheme: str
    host: str
    port: int
    source: str
    """The setting or variable that named it."""
    user: str = field(repr=False)
    password: str = field(repr=False)

    def __str__(self) -> str:
        return f"the proxy that {self.source} names"

    @property
    def is_socks(self) -> bool:
        return self.scheme in _SOCKS_SCHEMES

    @property
    def url(self) -> yarl.URL:
        return yarl.URL.build(scheme=self.scheme, host=self.host, port=self.port)

    @property
    def headers(self) -> dict[str, str]:
        login = b64encode(f"{self.user}:{self.password}".encode()).decode()
        return {"Proxy-Authorization": f"Basic {login}"} if self.user or self.password else {}


class Proxies:
    def __init__(self, proxy: str | None = None, *, trust_env: bool = False, resolves: bool = False) -> None:
        """`proxy` carries every request, unless it is "off". Without it, `trust_env` lets the variables decide."""
        check_switch("trust_env", trust_env)
        check_switch("proxy_resolves", resolves)
        if not isinstance(proxy, str | None):
            raise InvalidRequest('proxy must be a URL, or "off".')
        self.resolves = resolves
        """Whether the proxy is given names. If not, it is given the addresses that the guard passed."""
        self._by_scheme: dict[str, Proxy] = {}
        self._exempt: list[str] = []
        if proxy is None and trust_env and any(map(is_proxy_variable, os.environ)):
            from urllib.request import getproxies_environment

            variables = {name: value for name, value in getproxies_environment().items() if value.strip()}
            self._exempt = re.findall(r"""[^\s,;"']+""", variables.get("no", "").lower())
            for scheme in () if "*" in self._exempt else ("http", "https"):
                if (name := scheme if scheme in variables else "all") in variables:
                    self._by_scheme[scheme] = _parse(variables[name], f"{name.upper()}_PROXY")
        elif proxy is not None and proxy.strip().lower() not in _NO_PROXY:
            self._by_scheme = dict.fromkeys(("http", "https"), _parse(proxy, "--proxy"))

    @property
    def route(self) -> str:
        """All of this that may decide what a URL gives us."""
        proxies = [(scheme, it.host, it.port, it.user) for scheme, it in self._by_scheme.items()]
        return repr((proxies, self._exempt, self.resolves)) if proxies else ""

    def for_url(self, url: Url) -> Proxy | None:
        proxy = self._by_scheme.get(url.scheme) if self._by_scheme else None
        return proxy if proxy and not any(_exempts(rule, url) for rule in self._exempt) else None


def _parse(text: str, source: str) -> Proxy:
    text = text.strip().strip("\"'")  # Windows' `set` keeps the quotes
    with suppress(ValueError):
        url = yarl.URL(text if "://" in text else f"http://{text}")
        if url.scheme in ("http", "https", *_SOCKS_SCHEMES) and url.raw_host and url.raw_path_qs == "/":
            return Proxy(url.scheme, url.raw_host, url.port or _SOCKS_PORT, source, url.user or "", url.password or "")
    raise InvalidRequest(
        f"{source} must name a proxy by an http://, https:// or socks5:// URL, such as http://proxy.corp:3128, "
        "with any password percent-encoded. To use none, pass --proxy off."
    )


def _exempts(rule: str, url: Url) -> bool:
    """A rule of NO_PROXY is a name with all under it, an address or a range, and may have a port."""
    if with_port := _WITH_PORT.fullmatch(rule):
        return with_port["port"] == str(url.port) and _exempts(with_port["host"], url)
    if rule == "*":
        return True
    if address := as_address(url.host):
        with suppress(ValueError):
            return address in ip_network(rule.strip("[]"), strict=False)
        return False
    return f".{url.host.rstrip('.')}".endswith(f".{_in_ascii(rule.strip('*.'))}")


def _in_ascii(name: str) -> str:
    with suppress(InvalidUrl):
        return name if name.isascii() else parse_url(f"http://{name}/").host
    return name
