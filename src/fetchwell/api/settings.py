"""The operator's settings. Each is declared once, as a field, and is both a flag and a FETCHWELL_* variable."""

import argparse
import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any, Self, TypeVar

from fetchwell.core.errors import InvalidRequest, quoted
from fetchwell.core.limits import DISK_CACHE_MB, MEMORY_CACHE_MB
from fetchwell.net.quick_import import import_aiohttp_quickly
from fetchwell.system.processes import cores, is_proxy_variable
from fetchwell.version import USER_AGENT

if TYPE_CHECKING:
    from fetchwell.api.client import AsyncClient
    from fetchwell.engine.workers.converter import Converter
    from fetchwell.net.policy import Policy

T = TypeVar("T")

_YES, _NO = ("1", "true", "yes", "on"), ("0", "false", "no", "off")


def switch(text: str) -> bool:
    if text.lower() not in _YES + _NO:
        raise ValueError("true or false")
    return text.lower() in _YES


def many(text: str) -> tuple[str, ...]:
    if not (items := tuple(re.findall(r"[^\s,;]+", text))):
        raise ValueError("one or more values")  # an empty --only must not mean the whole web
    return items


def names(text: str) -> tuple[str, ...]:
    """Unlike `many`, each may have spaces in it."""
    return tuple(filter(None, map(str.strip, text.split(","))))


def whole(text: str) -> int:
    if not (text.isascii() and text.isdigit()):
        raise ValueError("a whole number, 0 or more")
    return int(text)


def setting(default: T, metavar: str | None, help: str, parse: Callable[[str], object] = str) -> T:
    """Declare a setting. `parse` raises ValueError with what it expected. A list's flag may be repeated."""
    return field(default=default, metadata={"metavar": metavar, "help": help, "parse": parse})


@dataclass(frozen=True, kw_only=True)
class SettingsGroup:
    @classmethod
    def add_flags(cls, parser: argparse.ArgumentParser, title: str = "settings") -> None:
        group = parser.add_argument_group(title, "Each is also a variable: --some-name is FETCHWELL_SOME_NAME.")
        for item in fields(cls):
            parse = item.metadata["parse"]
            how: dict[str, Any] = {
                "action": "append" if parse in (many, names) else "store",
                "metavar": item.metadata["metavar"],
            }
            if parse is switch:
                how = {"action": argparse.BooleanOptionalAction}
            group.add_argument(_flag(item.name), help=item.metadata["help"], **how)

    @classmethod
    def load(cls, flags: argparse.Namespace, environ: Mapping[str, str] = os.environ) -> Self:
        """A flag wins over its variable, except that --deny adds to it."""
        values = {}
        for item in fields(cls):
            variable = f"FETCHWELL_{item.name.upper()}"
            given, inherited = getattr(flags, item.name, None), environ.get(variable, "").strip()
            if given is None and not inherited:
                continue
            if isinstance(given, list):
                given = ",".join([*given, inherited] if item.name == "deny" else given)
            source, text = (variable, inherited) if given is None else (_flag(item.name), str(given))
            try:
                values[item.name] = item.metadata["parse"](text)
            except ValueError as expected:
                raise InvalidRequest(f"{source} takes {expected}, not {quoted(text)}.") from None
        return cls(**values)


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _browser(text: str) -> str | bool:
    return switch(text) if text.lower() in _YES + _NO else text


@dataclass(frozen=True, kw_only=True)
class OcrSettings(SettingsGroup):
    """`extract` obeys this too."""

    ocr: bool | None = setting(
        None, None, "read scans and pictures, with fetchwell[ocr] (default: on, but off in the service)", switch
    )


@dataclass(frozen=True, kw_only=True)
class Settings(OcrSettings):
    """What every door that reaches the web shares."""

    allow: tuple[str, ...] = setting((), "RULE", "open a host, *.name, address or range beside the public web", many)
    only: tuple[str, ...] = setting((), "RULE", "open what is named and shut everything else", many)
    deny: tuple[str, ...] = setting((), "RULE", "shut a host, *.name, address or range", many)
    allow_private: bool = setting(False, None, "open private addresses; in a tool server, let calls ask to", switch)
    respect_robots: bool = setting(False, None, "obey robots.txt", switch)
    proxy: str | None = setting(None, "URL", "an HTTP or SOCKS5 proxy, or 'off' (default: HTTPS_PROXY and its kin)")
    proxy_resolves: bool = setting(False, None, "let the proxy look names up, where the guard cannot see", switch)
    credentials: str | None = setting(None, "FILE", "headers for named hosts, which no result shows")
    credentials_for_writes: bool = setting(False, None, "in a server, send them with any method", switch)
    ca_file: str | None = setting(None, "FILE", "trust these certificates beside the system's")
    user_agent: str = setting(USER_AGENT, "TEXT", f"default: {USER_AGENT}")
    contact: str | None = setting(None, "TEXT", "an email address or URL to add to the user agent")
    accept_language: str | None = setting(None, "LIST", "the languages to ask for, such as 'de, en;q=0.8'")
    signing_key: str | None = setting(None, "FILE", "sign requests with this Ed25519 key (Web Bot Auth)")
    signature_agent: str | None = setting(None, "URL", "the https:// origin that publishes that key")
    cache: str | None = setting(None, "DIR", "keep the cache on disk, and use it for fetch too")
    cache_for: int = setting(0, "SECONDS", "keep any successful GET this long, whatever the site says", whole)
    cache_mb: int | None = setting(
        None, "MB", f"the cache's size; 0 turns it off (default: {MEMORY_CACHE_MB}, or {DISK_CACHE_MB} on disk)", whole
    )
    workers: int | None = setting(None, "N", "conversion processes; 0 uses threads (default: up to one a core)", whole)
    browser: str | bool = setting(
        True, "PATH", "the Chromium that renders pages, or 'off' (default: find one)", _browser
    )

    @property
    def worker_count(self) -> int:
        return cores() if self.workers is None else self.workers

    def check(self) -> None:
        """Refuse what `client` would, without loading the engine. Only the parts that were given settings load."""
        self._policy(serving=True)
        if self.user_agent != USER_AGENT or any(
            (self.contact, self.accept_language, self.signing_key, self.signature_agent)
        ):
            from fetchwell.net.identity import Identity

            Identity(
                self.user_agent,
                contact=self.contact,
                accept_language=self.accept_language,
                signing_key=self.signing_key,
                signature_agent=self.signature_agent,
            )
        if self.proxy is not None or any(map(is_proxy_variable, os.environ)):
            from fetchwell.net.proxies import Proxies

            Proxies(self.proxy, trust_env=True)
        if self.ca_file:
            from fetchwell.net.trust import Trust

            Trust(self.ca_file)
        if self.credentials:
            from fetchwell.net.credentials import Credentials

            Credentials(self.credentials)
        if self.cache and self.cache_mb != 0:
            from fetchwell.net.disk_store import open_folder

            open_folder(self.cache).close()

    def _policy(self, serving: bool) -> "Policy":
        from fetchwell.net.policy import Policy

        return Policy(
            allow=self.allow, only=self.only, deny=self.deny, allow_private=self.allow_private and not serving
        )

    def client(
        self,
        *,
        serving: bool = False,
        converter: "Converter | None" = None,
        may_log_in: Callable[[str], bool] = lambda caller: True,
    ) -> "AsyncClient":
        """When `serving`, callers are not the operator: --allow-private only lets them ask, which the door checks.

        `may_log_in` says whose calls carry the credentials.
        """
        import_aiohttp_quickly()
        from fetchwell.api.client import AsyncClient

        credentials = None
        if self.credentials:
            from fetchwell.net.credentials import Credentials

            for_writes = self.credentials_for_writes or not serving
            credentials = Credentials(self.credentials, for_writes=for_writes, for_caller=may_log_in)
        return AsyncClient(
            policy=self._policy(serving),
            user_agent=self.user_agent,
            contact=self.contact,
            accept_language=self.accept_language,
            signing_key=self.signing_key,
            signature_agent=self.signature_agent,
            credentials=credentials,
            proxy=self.proxy,
            trust_env=True,
            proxy_resolves=self.proxy_resolves,
            ca_file=self.ca_file,
            respect_robots=self.respect_robots,
            cache=self.cache,
            cache_for=self.cache_for,
            cache_mb=self.cache_mb,
            workers=converter or self.worker_count,
            browser=self.browser,
            ocr=self.ocr is not False,
        )
