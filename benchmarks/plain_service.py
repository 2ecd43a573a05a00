"""A plain service to compare with: Starlette, httpx and trafilatura. It has no guard, keys, limits or billing."""

import httpx
import trafilatura
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Route

client = httpx.AsyncClient(trust_env=False, timeout=15)


async def fetch(request: Request) -> JSONResponse:
    url = (await request.json())["url"]
    page = await client.get(url)
    markdown = trafilatura.extract(page.content, url=url, output_format="markdown", include_links=True)
    # Finding the title would slow it further, so it is spared that.
    return JSONResponse({"url": url, "markdown": markdown, "title": ""}, 200 if markdown else 404)


app = Starlette(routes=[Route("/v1/tools/fetch", fetch, methods=["POST"])])
