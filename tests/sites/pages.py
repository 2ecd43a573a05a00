"""Pages written in the markup of the sites, and the ways in which tests read them."""

import json
import re

from fetchwell import extract
from fetchwell.core.errors import SecondUrl
from fetchwell.core.models import Source
from fetchwell.core.options import Style
from fetchwell.engine.workers.conversion import convert_source

ASKED = "The tide gauge at the north pier reads forty centimetres too high ever since the storm in January."
ANSWERED = "Silt has most likely blocked the inlet of the stilling well, so flush it and level the gauge again."
REMARKED = "That cured ours as well, although it took two days of pumping to clear the inlet completely."


def script(data, attributes=""):
    text = json.dumps(data).replace("<", r"\u003c")
    return f"<script {attributes}>{text}</script>"


def codes(page):
    return [notice.code for notice in page.notices]


def redesigned(html):
    """The same text, under names that no reader knows."""
    html = re.sub(r"""\s(?:class|id|slot|component|itemprop|data-testid)=(?:"[^"]*"|'[^']*'|[^\s>]+)""", "", html)
    return html.replace("shreddit-", "x-")


def survives_redesign(html, url, *texts):
    markdown = extract(redesigned(html), url).markdown
    return all(text in markdown for text in texts)


def read_with(html, url, others):
    """As `read` would, if the site had these other addresses, each with its body and type."""
    fetched = {}
    while True:
        try:
            return convert_source(Source(data=html, url=url, fetched=fetched), Style())
        except SecondUrl as wanted:
            data, kind = others.get(wanted.target, (None, None))
            fetched[wanted.target] = data and Source(data=data, url=wanted.target, content_type=kind)
