"""aiohttp parses the system's certificates twice as it is imported, which is a sixth of a short command's time."""

import os
import sys
from importlib import import_module

skipped_certificates = False
"""aiohttp's own TLS context trusts nobody, so it must not be used."""


def import_aiohttp_without_certificates() -> None:
    """Only for a process that is ours alone: another library in it could need aiohttp's context."""
    global skipped_certificates
    if "aiohttp" in sys.modules:
        return
    skipped_certificates, named = True, os.environ.get("SSL_CERT_FILE")
    os.environ["SSL_CERT_FILE"] = os.devnull
    try:
        import_module("aiohttp")
    finally:
        del os.environ["SSL_CERT_FILE"]
        if named is not None:
            os.environ["SSL_CERT_FILE"] = named
