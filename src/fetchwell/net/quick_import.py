"""Imports aiohttp in half the time. It would parse the system's certificates twice, and load parts we never use."""

import os
import sys
from importlib import import_module

from fetchwell.system.deferring import deferring

UNUSED = {
    "aiohttp.client_middleware_digest_auth": "DigestAuthMiddleware",
    "aiohttp.tracing": """
        Trace TraceConfig TraceConnectionCreateEndParams TraceConnectionCreateStartParams TraceConnectionQueuedEndParams
        TraceConnectionQueuedStartParams TraceConnectionReuseconnParams TraceDnsCacheHitParams TraceDnsCacheMissParams
        TraceDnsResolveHostEndParams TraceDnsResolveHostStartParams TraceRequestChunkSentParams TraceRequestEndParams
        TraceRequestExceptionParams TraceRequestHeadersSentParams TraceRequestRedirectParams TraceRequestStartParams
        TraceResponseChunkReceivedParams""",
    "email.parser": "HeaderParser",
    "email.policy": "HTTP",
    "urllib.request": "getproxies proxy_bypass",
}

skipped_certificates = False
"""aiohttp's own TLS context trusts nobody, so it must not be used."""


def import_aiohttp_quickly() -> None:
    """Only for a process that is ours alone: another library in it could need aiohttp's context."""
    global skipped_certificates
    if "aiohttp" in sys.modules:
        return
    skipped_certificates, named = True, os.environ.get("SSL_CERT_FILE")
    os.environ["SSL_CERT_FILE"] = os.devnull
    try:
        with deferring(UNUSED):
            import_module("aiohttp")
    finally:
        del os.environ["SSL_CERT_FILE"]
        if named is not None:
            os.environ["SSL_CERT_FILE"] = named
