"""Imports the MCP SDK in half the time, for a process that only serves on standard input and output."""

import os
from importlib import import_module
from types import UnionType
from typing import Any, Generic, TypeVar, Union, get_origin

from fetchwell.system.deferring import defer_package, deferring

T = TypeVar("T")

HTTP_TRANSPORT = {
    "mcp.server.auth.middleware.auth_context": "AuthContextMiddleware",
    "mcp.server.auth.middleware.bearer_auth": "BearerAuthBackend RequireAuthMiddleware",
    "mcp.server.auth.provider": "OAuthAuthorizationServerProvider TokenVerifier",
    "mcp.server.auth.routes": "build_resource_metadata_url create_auth_routes create_protected_resource_routes",
    "mcp.server.auth.settings": "AuthSettings",
    "mcp.server.streamable_http": "EventStore",
    "mcp.server.streamable_http_manager": (
        "DEFAULT_MAX_SESSIONS DEFAULT_SESSION_IDLE_TIMEOUT StreamableHTTPASGIApp StreamableHTTPSessionManager"
    ),
    "mcp.server.transport_security": "DEFAULT_MAX_REQUEST_BODY_SIZE TransportSecuritySettings",
    "starlette.applications": "Starlette",
    "starlette.middleware": "Middleware",
    "starlette.middleware.authentication": "AuthenticationMiddleware",
    "starlette.routing": "Mount Route",
}
"""What the SDK's server imports for `streamable_http_app` alone."""


def import_sdk_for_stdio() -> None:
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")  # or it reads the metadata of every package
    for package in ("mcp", "mcp.server"):  # these would load the client and the high-level server
        defer_package(package)
    with deferring({"importlib.metadata": "entry_points version"}):
        _import_types()
    with deferring(HTTP_TRANSPORT):
        import_module("mcp.server.lowlevel")


def _import_types() -> None:
    """The SDK declares 500 models, of which a session uses a dozen. This has each built when it is first used."""
    import pydantic

    pydantic.BaseModel.model_config["defer_build"] = True
    eager = pydantic.TypeAdapter

    class Adapter(Generic[T]):
        def __new__(cls, kind: Any, **options: Any) -> Any:
            if get_origin(kind) in (Union, UnionType):  # a model brings its own configuration
                options.setdefault("config", {"defer_build": True})
            return eager(kind, **options)

    vars(pydantic)["TypeAdapter"] = Adapter
    try:
        import_module("mcp_types")
    finally:
        vars(pydantic)["TypeAdapter"] = eager
