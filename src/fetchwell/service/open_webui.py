"""Open WebUI's external web loader. It drops a whole batch at any status but 200, so failures go in the entries."""

import json
from typing import Any

from starlette.responses import Response

from fetchwell.core.errors import FetchError, InvalidRequest
from fetchwell.core.models import Page
from fetchwell.service.batch import each_in_turn
from fetchwell.service.gateway import ServiceJob
from fetchwell.service.messages import json_reply, parse_fields
from fetchwell.service.options import as_field, read_options
from fetchwell.service.pages import markdown_with_remarks, read_admitted

MAX_BATCH = 20


async def load(job: ServiceJob) -> Response:
    fields = parse_fields(job.body)
    urls, options = fields.get("urls"), read_options(fields)
    if not (isinstance(urls, list) and len(urls) <= MAX_BATCH and all(isinstance(url, str) for url in urls)):
        raise InvalidRequest(f"urls must be a list of up to {MAX_BATCH} strings.")
    outcomes = await each_in_turn(job, urls, lambda url: read_admitted(job, url, options))
    return json_reply(list(map(_document, urls, outcomes)))


def _document(url: str, outcome: Page | FetchError) -> dict[str, Any]:
    if isinstance(outcome, FetchError):
        error = f"{outcome.service_error[1]}: {outcome.notice.worded(as_field)}"
        return {"page_content": "", "metadata": {"source": url, "title": "", "error": error}}
    metadata = {"source": url, "title": outcome.title}
    if outcome.next_url:
        metadata["next_url"] = outcome.next_url
    if outcome.facts:  # as text, since metadata goes into vector stores that take nothing nested
        metadata["facts"] = json.dumps(outcome.facts, ensure_ascii=False)
    return {"page_content": markdown_with_remarks(outcome, as_field), "metadata": metadata}
