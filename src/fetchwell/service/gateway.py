"""The way in for every route that needs a key: authenticate, take a place, do the work, bill, reply."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, nullcontext, suppress
from dataclasses import dataclass

from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from fetchwell.api.client import AsyncClient
from fetchwell.core.errors import BlockedHost, FetchError, InvalidUrl
from fetchwell.net.urls import parse_url
from fetchwell.service.billing import Ledger
from fetchwell.service.capacity import Capacity
from fetchwell.service.errors import ClientCanceled, as_fetch_error
from fetchwell.service.keyring import Key, Keyring
from fetchwell.service.limiter import Limiter
from fetchwell.service.messages import error_reply, receive_body, send_reply
from fetchwell.service.quota import today
from fetchwell.service.tracking import Record


@dataclass(frozen=True, kw_only=True)
class Gateway:
    """What all calls share."""

    client: AsyncClient
    keyring: Keyring
    capacity: Capacity
    limiter: Limiter
    ledger: Ledger
    timeout_secs: float


@dataclass(slots=True)
class ServiceJob:
    """One request with a valid key."""

    gateway: Gateway
    scope: Scope
    key: Key
    body: bytes = b""
    pages: int = 0
    """How many pages the reply holds. They are billed before it leaves."""
    places: int = 0
    """How many of the process's places it holds."""
    under_way: int = 0
    """How many of its URLs hold a slot."""

    @property
    def record(self) -> Record:
        record: Record = self.scope["record"]
        return record

    @property
    def client(self) -> AsyncClient:
        """The engine, as far as this key may use it."""
        return self.gateway.client.narrowed(self.key.rules) if self.key.rules else self.gateway.client

    def hold(self, places: int) -> None:
        """A batch gets all its places, since it could get one."""
        self.gateway.capacity.add(self.key, places - self.places)
        self.places = places

    @asynccontextmanager
    async def slot(self, url: str) -> AsyncIterator[None]:
        """Work on one URL, within the key's limits."""
        with suppress(InvalidUrl):
            self.record.host = parse_url(url).host[:255]
        if self.key.quota:
            self.key.quota.check(today(), pending=self.pages + self.under_way)
        async with self.gateway.limiter.slot(self.key):
            self.under_way += 1
            try:
                yield
            except BlockedHost as refusal:
                raise without_address(refusal) from None
            finally:
                self.under_way -= 1


Handler = Callable[[ServiceJob], Awaitable[Response]]


class Endpoint:
    def __init__(
        self,
        gateway: Gateway,
        handler: Handler,
        explain: Callable[[FetchError], Response] = error_reply,
        *,
        waits: bool = False,
    ) -> None:
        """`explain` makes the reply to an error. With `waits`, a request waits its turn at a full service."""
        self._gateway = gateway
        self._handler = handler
        self._explain = explain
        self._waits = waits

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        record: Record = scope["record"]
        job = None
        try:
            try:
                if key := await self._gateway.keyring.find(_bearer(scope)):
                    record.key = key.name
                    job = ServiceJob(self._gateway, scope, key)
                    reply = await self._run(job, receive)
                else:
                    reply = Response(status_code=401, headers={"WWW-Authenticate": "Bearer"})
            except Exception as caught:  # noqa: BLE001 (every call gets a typed answer)
                error = as_fetch_error(caught)
                record.failed(error)
                reply = self._explain(error)
            with self._gateway.capacity.sending(job.key, len(reply.body)) if job else nullcontext():
                await send_reply(reply, send)
        finally:
            if job:
                self._gateway.capacity.give_back(job.key, job.places)

    async def _run(self, job: ServiceJob, receive: Receive) -> Response:
        if self._waits:
            await self._gateway.capacity.take_within(job.key, self._gateway.timeout_secs)
        else:
            self._gateway.capacity.take(job.key)
        job.places = 1
        job.body = await receive_body(receive)
        async with _while_client_waits(receive):
            reply = await self._handler(job)
            while job.pages and not await self._gateway.ledger.charge(job.key, job.pages):
                job.pages = 0  # a batch, which only reads: now that the count is known, it gets what is left
                reply = await self._handler(job)
        job.record.billed = job.pages
        return reply


def without_address(refusal: BlockedHost) -> BlockedHost:
    """A caller must not be able to map the operator's network by asking what its names resolve to."""
    return BlockedHost(refusal.without_address or refusal.notice)


def _bearer(scope: Scope) -> str:
    scheme, _, secret = Headers(scope=scope).get("authorization", "").partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else ""


@asynccontextmanager
async def _while_client_waits(receive: Receive) -> AsyncIterator[None]:
    deadline = asyncio.timeout(None)

    async def watch() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        deadline.reschedule(0)

    watcher = asyncio.create_task(watch())
    try:
        async with deadline:
            yield
    except TimeoutError:
        if deadline.expired():
            raise ClientCanceled("The client left before the reply was ready.") from None
        raise
    finally:
        watcher.cancel()
