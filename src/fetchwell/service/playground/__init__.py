"""The page at `/`, for trying a key and a URL."""

import asyncio
import hashlib
from asyncio.subprocess import DEVNULL
from base64 import b64encode
from importlib.resources import files

from starlette.responses import HTMLResponse, Response

from fetchwell.core.errors import InternalError
from fetchwell.net.call import Call
from fetchwell.service.gateway import ServiceJob
from fetchwell.service.messages import json_reply, parse_fields
from fetchwell.system import processes

_KINDS = ("html", "css", "js")


def page() -> Response:
    """Its policy admits its own script and style and nothing else, and the frame that shows a page inherits it."""
    html, style, script = (files(__package__).joinpath(f"page.{kind}").read_text("utf-8") for kind in _KINDS)
    html = html.replace("<style>page.css", f"<style>{style}").replace("<script>page.js", f"<script>{script}")
    policy = (
        f"default-src 'none'; script-src {_by_hash(script)}; style-src {_by_hash(style)}; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
    headers = {"Content-Security-Policy": policy, "Referrer-Policy": "no-referrer", "X-DNS-Prefetch-Control": "off"}
    return HTMLResponse(html, headers=headers)


def _by_hash(source: str) -> str:
    return f"'sha256-{b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


class Previewer:
    """Rendering is slow Python, so it is done one page at a time, in a process that cannot hold up other calls."""

    def __init__(self) -> None:
        self._turn = asyncio.Lock()

    async def preview(self, job: ServiceJob) -> Response:
        markdown = parse_fields(job.body, "markdown")["markdown"]
        async with Call(job.gateway.client.policy, job.gateway.timeout_secs), self._turn:
            process = await processes.start_module("fetchwell.service.playground.preview", stderr=DEVNULL)
            try:
                html, _ = await process.communicate(markdown.encode(errors="replace"))
            finally:
                await processes.end(process)
        if process.returncode:
            raise InternalError("The Markdown could not be rendered.")
        return json_reply({"html": html.decode()})
