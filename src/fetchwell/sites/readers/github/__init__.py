"""GitHub and its gists. The address says what kind of page it is, and each kind has had several layouts."""

import re

from fetchwell.sites.page import SitePage
from fetchwell.sites.readers.github import conversations, diffs, files, repositories
from fetchwell.sites.shapes import Finding

_KINDS = (
    (r"/(?:blob|blame)/.+", files.read_file),
    (r"/(?:commit/\w+|compare/.+|pull/\d+/(?:files|changes|commits/\w+).*)", diffs.read_diff),
    (r"/(?:issues|pull|discussions)/\d+", conversations.read_conversation),
    (r"/releases(?:/tag/.+|/latest)?", repositories.read_releases),
    (r"(?:/tree/.+)?", repositories.read_repository),
)


def read(page: SitePage) -> Finding:
    if page.one(".gist-content"):
        return files.read_gist(page)
    if page.path.split("/")[1:2] == ["trending"]:
        return repositories.read_trending(page)
    for kind, reader in _KINDS:
        if re.fullmatch(rf"/[^/]+/[^/]+{kind}/?", page.path):
            return reader(page)
    return None
