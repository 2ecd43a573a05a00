"""The data from which GitHub's newer pages are drawn."""

from fetchwell.sites.embedded import Data, in_scripts
from fetchwell.sites.page import SitePage


def payload(page: SitePage) -> Data:
    return in_scripts(page, 'script[data-target$=".embeddedData"]')


def repository_name(page: SitePage) -> str:
    return "/".join(page.path.split("/")[1:3])
