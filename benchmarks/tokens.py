"""Tokens in the text of `read_url` over MCP: by default, and with whole addresses for links and images.

Pages are converted as if they came from their own URLs, whole. The tokenizer is o200k_base, from js-tiktoken.
"""

import json
import re
import subprocess
import tempfile
from collections import Counter
from contextlib import suppress

from benchmarks.support import corpus_argument, corpus_pages, print_table
from fetchwell import FetchError, extract
from fetchwell.tools.reading import BRIEF, page_result
from fetchwell.tools.text import pages_as_text

_COUNT = """
const encoding = require("js-tiktoken").getEncoding("o200k_base");
const texts = JSON.parse(require("fs").readFileSync(0, "utf8"));
console.log(JSON.stringify(texts.map((text) => encoding.encode(text, [], []).length)));
"""
_IMAGE_OR_ADDRESS = re.compile(r"!\[(?:[^\]\\]|\\.)*\]\([^\s()]*\)|\]\([^\s()]*\)|<br>")


def count_tokens(texts: list[str]) -> list[int]:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["npm", "install", "--silent", "--prefix", folder, "js-tiktoken@1"], check=True)
        given = json.dumps(texts).encode()
        run = subprocess.run(["node", "-e", _COUNT], cwd=folder, input=given, stdout=subprocess.PIPE, check=True)
    return json.loads(run.stdout)


def words(markdown: str) -> Counter[str]:
    return Counter(re.findall(r"[^\W\d_]+", _IMAGE_OR_ADDRESS.sub(" ", markdown)))


def main() -> None:
    texts, lost = [], 0
    for _, url, data in corpus_pages(corpus_argument(__doc__), every=3):
        with suppress(FetchError):
            whole, brief = extract(data, url), extract(data, url, **BRIEF)
            texts += [pages_as_text([page_result(page)]) for page in (whole, brief)]
            lost += (words(whole.markdown) - words(brief.markdown)).total()
    counts = count_tokens(texts)
    before, after = sum(counts[::2]), sum(counts[1::2])
    row = (len(counts) // 2, before, after, f"{1 - after / before:.1%}", lost)
    print_table(("pages", "whole addresses", "by default", "fewer", "words lost"), [row])


if __name__ == "__main__":
    main()
