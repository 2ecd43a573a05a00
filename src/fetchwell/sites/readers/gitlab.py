"""A file on GitLab, on any host. Its page leaves the code to a script."""

from fetchwell.sites.page import SitePage
from fetchwell.sites.shapes import Finding
from fetchwell.sites.source_files import file_name, file_of, raw_file


def read(page: SitePage) -> Finding:
    if "/-/blob/" not in page.path:
        return None
    # A long file is drawn in chunks as it is scrolled, so only the older layout is sure to have all its lines.
    if lines := [row.text.strip("\r\n") for row in page.all(".blob-content[data-blob-id] .line")]:
        return file_of(page, file_name(page), lines)
    return raw_file(page, file_name(page), page.path.replace("/-/blob/", "/-/raw/", 1))
