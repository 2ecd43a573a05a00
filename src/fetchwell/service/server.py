"""Starts the service's parts, serves until a signal, lets the calls under way finish, and stops the parts."""

import asyncio
import gc
import json
import signal
import socket
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, replace
from types import FrameType

import uvicorn
from sqlalchemy import Engine

from fetchwell.api.settings import Settings
from fetchwell.core.errors import InvalidRequest
from fetchwell.core.limits import MAX_TIMEOUT_SECS
from fetchwell.engine.workers.converter import Converter
from fetchwell.net.dns import system_lookup
from fetchwell.net.identity import Identity
from fetchwell.net.proxies import Proxies
from fetchwell.net.transport import Transport
from fetchwell.net.trust import Trust
from fetchwell.service.app import build_app
from fetchwell.service.billing import Ledger
from fetchwell.service.capacity import Capacity
from fetchwell.service.connections import STALL_SECS, Connection
from fetchwell.service.database import open_database
from fetchwell.service.gateway import Gateway
from fetchwell.service.keyring import Keyring, key_name
from fetchwell.service.keys import create_key, list_keys
from fetchwell.service.limiter import Limiter, LocalLimiter
from fetchwell.service.mcp import mcp_endpoint
from fetchwell.service.settings import DEFAULT_MODEL, ServiceSettings
from fetchwell.service.upstream import parse_upstreams

_BACKLOG = 2048


class _Server(uvicorn.Server):
    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        super().handle_exit(sig, frame)
        if self.force_exit:  # a second Ctrl-C: the calls under way end as if their clients had left
            for connection in list(self.server_state.connections):
                connection.loop.call_soon_threadsafe(connection.transport.abort)


@dataclass(frozen=True)
class Service:
    server: uvicorn.Server
    listener: socket.socket
    database: Engine

    @property
    def url(self) -> str:
        host, port = self.listener.getsockname()[:2]
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"

    async def serve(self) -> None:
        await self.server.serve([self.listener])


def run(engine_settings: Settings, settings: ServiceSettings) -> None:
    async def main() -> None:
        async with open_service(engine_settings, settings) as service:
            # uvicorn takes these over, and raises them again once it has drained: by then they must be harmless.
            for number in (signal.SIGINT, signal.SIGTERM):
                signal.signal(number, service.server.handle_exit)
            _greet(service)
            if engine_settings.credentials and not settings.credentials_key:
                print("No key may use --credentials. Name those that may with --credentials-key.", flush=True)
            gc.freeze()  # or each full collection would pause all calls to walk the libraries' objects
            await service.serve()

    _allow_many_files()
    asyncio.run(main())


@asynccontextmanager
async def open_service(engine_settings: Settings, settings: ServiceSettings) -> AsyncIterator[Service]:
    if engine_settings.allow_private:
        raise InvalidRequest(
            "The service does not take --allow-private, which would open your network to every key. "
            "Name what it may reach with --allow, such as --allow wiki.corp or --allow 10.1.0.0/16."
        )
    async with AsyncExitStack() as stack:
        proxies = Proxies(engine_settings.proxy, trust_env=True, resolves=engine_settings.proxy_resolves)
        transport = Transport(
            Identity(engine_settings.user_agent), proxies, Trust(engine_settings.ca_file), system_lookup
        )
        stack.push_async_callback(transport.close)
        upstreams = parse_upstreams(settings.upstream, settings.upstream_key, transport)
        limiter = _limiter(settings.redis)
        stack.push_async_callback(limiter.close)
        database = stack.enter_context(open_database(settings.database))
        converter = Converter(engine_settings.worker_count, shared=True)
        client = replace(engine_settings, ocr=bool(engine_settings.ocr)).client(
            serving=True, converter=converter, may_log_in=lambda caller: key_name(caller) in settings.credentials_key
        )
        gateway = Gateway(
            client=await stack.enter_async_context(client),
            keyring=Keyring(database),
            capacity=Capacity(settings.capacity),
            limiter=limiter,
            ledger=Ledger(database),
            timeout_secs=settings.timeout,
        )
        stack.push_async_callback(gateway.ledger.close)
        listener = stack.enter_context(_listen(settings.host, settings.port))
        mcp = await stack.enter_async_context(mcp_endpoint(gateway, settings))
        config = uvicorn.Config(
            build_app(gateway, upstreams, mcp, lambda: server.should_exit),
            http=Connection,
            ws="none",
            lifespan="off",
            interface="asgi3",
            backlog=_BACKLOG,
            log_config=None,
            log_level="error",
            access_log=False,
            server_header=False,
            proxy_headers=False,
            timeout_keep_alive=STALL_SECS,
            timeout_lame_duck=settings.lame_duck,
            timeout_graceful_shutdown=MAX_TIMEOUT_SECS + STALL_SECS,
        )
        server: uvicorn.Server = _Server(config)
        yield Service(server, listener, database)


def _limiter(redis: str | None) -> Limiter:
    if not redis:
        return LocalLimiter()
    try:
        from fetchwell.service.redis_limiter import RedisLimiter
    except ImportError:
        raise InvalidRequest("--redis needs fetchwell's `cluster` extra. Install it and try again.") from None
    return RedisLimiter(redis)


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host.strip("[]") or "127.0.0.1", port), family=family, backlog=_BACKLOG)
    except OSError as error:
        raise InvalidRequest(
            f"Cannot listen on {host}:{port}: {error.strerror}. Try another --port or --host."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _greet(service: Service) -> None:
    lines = [f"fetchwell is serving on {service.url}", f"Open {service.url}/ in a browser to try it on a page."]
    keys = list_keys(service.database)
    if not keys:
        with suppress(InvalidRequest):  # another replica was first
            key = create_key(service.database, "default")
            body = json.dumps({"model": DEFAULT_MODEL, "url": "https://example.com"})
            lines += [
                f"\nYour first API key, which is not shown again:\n\n  {key}\n\nTry it:\n",
                f"  curl {service.url}/v1/tools/fetch -H 'Authorization: Bearer {key}' "
                f"-H 'Content-Type: application/json' -d '{body}'\n",
            ]
    elif all(key["revoked"] for key in keys):
        lines.append("Every key is revoked, so every call is refused. Make one with `fetchwell keys create NAME`.")
    print(*lines, sep="\n", flush=True)


def _allow_many_files() -> None:
    """A call holds up to three descriptors, and the usual soft limit is 256 or 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = 10_240 if hard == resource.RLIM_INFINITY else min(hard, 65_536)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
