"""Fetch a URL safely, and read any page or document as faithful Markdown."""

from importlib import import_module

from fetchwell.version import __version__

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fetchwell.api.blocking import Client, fetch, read, read_many, save
    from fetchwell.api.client import AsyncClient
    from fetchwell.api.extraction import extract
    from fetchwell.convert.formats.declaration import Format
    from fetchwell.core.errors import FetchError
    from fetchwell.core.models import Link, Page, Response, Saved, SiteMap
    from fetchwell.core.notices import Notice
    from fetchwell.core.options import ReadOptions
    from fetchwell.core.regions import Region
    from fetchwell.net.policy import Policy
    from fetchwell.sites.registry import Site

__all__ = [
    "AsyncClient",
    "Client",
    "FetchError",
    "Format",
    "Link",
    "Notice",
    "Page",
    "Policy",
    "ReadOptions",
    "Region",
    "Response",
    "Saved",
    "Site",
    "SiteMap",
    "__version__",
    "extract",
    "fetch",
    "read",
    "read_many",
    "save",
]

# Each name loads on first use, so that `extract` never pays for the network, nor `fetch` for the converters.
_HOMES = {
    "AsyncClient": "api.client",
    "Client": "api.blocking",
    "FetchError": "core.errors",
    "Format": "convert.formats.declaration",
    "Link": "core.models",
    "Notice": "core.notices",
    "Page": "core.models",
    "Policy": "net.policy",
    "ReadOptions": "core.options",
    "Region": "core.regions",
    "Response": "core.models",
    "Saved": "core.models",
    "Site": "sites.registry",
    "SiteMap": "core.models",
    "extract": "api.extraction",
    "fetch": "api.blocking",
    "read": "api.blocking",
    "read_many": "api.blocking",
    "save": "api.blocking",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'fetchwell' has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"fetchwell.{_HOMES[name]}"), name)
        return value

    def __dir__() -> list[str]:
        return __all__
