"""A model that a remote provider serves. It sees our key and the URL, and nothing else of the caller's."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress

from starlette.responses import Response

from fetchwell.core.errors import InvalidRequest, InvalidUrl, UpstreamFailed, quoted
from fetchwell.core.limits import MAX_BYTES
from fetchwell.net.call import Call
from fetchwell.net.messages import Reply, checked_headers, new_request
from fetchwell.net.policy import Policy
from fetchwell.net.transport import Transport
from fetchwell.net.urls import parse_url
from fetchwell.service.gateway import ServiceJob

_PASSED_ON = ("content-type", "retry-after", "x-ratelimit-limit", "x-ratelimit-remaining", "x-ratelimit-reset")
_BACKSLASH_BEFORE_PATH = re.compile(r"[^/]*/*[^/?#]*\\")


class Upstream:
    def __init__(self, endpoint: str, key: str | None, transport: Transport) -> None:
        self._endpoint = parse_url(endpoint)
        self._policy = Policy(only=[self._endpoint.host])  # the operator named it, so it may be private
        self._headers = {"content-type": "application/json", "accept": "application/json"}
        if key:
            self._headers |= checked_headers({"authorization": f"Bearer {key}"})
        self._transport = transport

    async def forward(self, job: ServiceJob, url: str) -> Response:
        async with job.slot(url), Call(self._policy, job.gateway.timeout_secs):
            await self._judge(url, job.client.policy)
            reply = await self._send(url, job)
            body = reply.body.read()
            if reply.status == 200 and (page := _page_in(body)):
                # The provider follows redirects by its own policy, and knows nothing of the key's.
                if job.key.rules and isinstance(reached := page.get("url"), str) and reached != url:
                    await self._judge(reached, job.key.rules)
                job.pages += 1
        passable = {name: value for name, value in reply.headers.items() if value.isascii() and value.isprintable()}
        job.record.track_id = passable.get("x-msh-track-id") or job.record.track_id
        job.record.chat_id = passable.get("x-msh-chat-id")
        return Response(body, reply.status, {name: passable[name] for name in _PASSED_ON if name in passable})

    async def _judge(self, url: str, policy: Policy) -> None:
        parsed = parse_url(url)
        policy.check_host(parsed.host)
        if _BACKSLASH_BEFORE_PATH.match(url):  # the URL goes as it is, to a parser that may find another host in it
            raise InvalidUrl("The URL has a backslash before its path. Use forward slashes.")
        await self._transport.check_addresses(parsed, policy)

    async def _send(self, url: str, job: ServiceJob) -> Reply:
        """Once, since the provider bills each call; and to no other address, since our key would follow."""
        request = new_request(self._endpoint, "POST", self._headers, json.dumps({"url": url}), MAX_BYTES)
        request.spills = True
        try:
            reply = await self._transport.send(request, self._policy)
        except UpstreamFailed as error:
            job.record.cause = str(error)
        else:
            if not (reply.truncated or 300 <= reply.status < 400 or not 200 <= reply.status < 600):
                return reply
            job.record.cause = f"It answered {reply.status}{', at too great a length' if reply.truncated else ''}."
        raise UpstreamFailed("This model's provider is unavailable. Try again later.")


def parse_upstreams(routes: Sequence[str], keys: Sequence[str], transport: Transport) -> dict[str, Upstream]:
    endpoints: dict[str, str] = {}
    for route in routes:
        model, _, endpoint = route.partition("=")
        if not (model and endpoint) or "://" in model:
            raise InvalidRequest("--upstream takes MODEL=URL, such as remote=https://example.com/v1/provider/fetch.")
        if model in endpoints:
            raise InvalidRequest(f"--upstream names the model {quoted(model)} twice.")
        endpoints[model] = endpoint
    secrets: dict[str, str] = {}
    for key in keys:
        model, _, secret = key.partition("=")
        if secret and model in endpoints:
            secrets[model] = secret
        elif len(endpoints) == len(keys) == 1:
            secrets = dict.fromkeys(endpoints, key)
        else:  # guessing would hand one provider's key to another
            raise InvalidRequest("--upstream-key takes MODEL=KEY, for a model that --upstream names.")
    return {model: Upstream(url, secrets.get(model), transport) for model, url in endpoints.items()}


def _page_in(body: bytes) -> dict[str, object] | None:
    """The provider's answer, if it has Markdown."""
    with suppress(ValueError, RecursionError, TypeError, KeyError, AttributeError):
        page = json.loads(body)
        return page if page["markdown"].strip() else None
    return None
