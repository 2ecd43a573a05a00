"""Whose certificates we trust: the system's store, SSL_CERT_FILE and the operator's file. The check is never off."""

import codecs
import os
import ssl
import sys
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

from cachetools import LRUCache

from fetchwell.core.errors import InvalidRequest
from fetchwell.net import quick_import
from fetchwell.net.faults import MISSING_ISSUER, CertificateFault
from fetchwell.system.threads import on_own_thread

_MAX_INTERMEDIATES = 3
_MAX_MENDED_ORIGINS = 32
_UNTRUSTED_ROOT = 19


class Trust:
    def __init__(self, ca_file: str | os.PathLike[str] | None = None) -> None:
        self._ca_file = ca_file
        self._own = _new_context(ca_file) if ca_file else None
        self._mended: LRUCache[str, _MendedContext] = LRUCache(_MAX_MENDED_ORIGINS)

    @property
    def own_context(self) -> ssl.SSLContext:
        self._own = self._own or _new_context(self._ca_file)
        return self._own

    def context_for(self, origin: str) -> ssl.SSLContext | None:
        """None stands for aiohttp's context. If it is loaded already, it saves 25 ms, and serves until it fails."""
        needs_own = _has_own_verifier() or quick_import.skipped_certificates
        return self._mended.get(origin) or (self.own_context if needs_own else self._own)

    async def mend(
        self,
        origin: str,
        used: ssl.SSLContext | None,
        fault: CertificateFault,
        download: Callable[[str], Awaitable[bytes]],
    ) -> bool:
        """Whether another attempt may pass. Like browsers, fetch an intermediate certificate that a site omits."""
        if used is None:
            return bool(self.own_context)
        known = used.intermediates if isinstance(used, _MendedContext) else ()
        if fault.issuer_url and len(known) < _MAX_INTERMEDIATES:
            issuer = _one_authority(await download(fault.issuer_url))
            if issuer and issuer not in known:
                self._mended[origin] = await on_own_thread(lambda: _with_intermediates(self._ca_file, (*known, issuer)))
                return True
        self._mended.pop(origin, None)
        return False


class _Handshake(ssl.SSLObject):
    """Says where a missing issuer can be had, and keeps a fetched certificate from counting as a root."""

    _sslobj: Any  # its chains are public only from Python 3.13, and there without their fields

    def do_handshake(self) -> None:
        try:
            super().do_handshake()
        except ssl.SSLCertVerificationError as error:
            if error.verify_code in MISSING_ISSUER:
                error.issuer_url = self._issuer_url()  # type: ignore[attr-defined]
            raise
        if isinstance(self.context, _MendedContext):
            root = ssl.PEM_cert_to_DER_cert(self._sslobj.get_verified_chain()[-1].public_bytes())
            if root in self.context.intermediates:
                refusal = ssl.SSLCertVerificationError("the chain ends at a certificate that the site supplied")
                refusal.verify_code = _UNTRUSTED_ROOT
                raise refusal

    def _issuer_url(self) -> str | None:
        if isinstance(self.context, _MendedContext):
            chain = _authorities(self.context.intermediates[-1]).get_ca_certs()
        else:
            chain = [certificate.get_info() for certificate in self._sslobj.get_unverified_chain() or ()]
        subjects = [certificate["subject"] for certificate in chain]
        orphans = (certificate for certificate in chain if certificate["issuer"] not in subjects)
        urls = (str(url) for orphan in orphans for url in orphan.get("caIssuers", ()))
        return next((url for url in urls if url.startswith("http")), None)


class _MendedContext(ssl.SSLContext):
    """For one origin. OpenSSL takes extra certificates only as trusted ones, so `_Handshake` checks the root."""

    intermediates: tuple[bytes, ...] = ()


def _has_own_verifier() -> bool:
    """Elsewhere the system's store is OpenSSL's files, which truststore would load anew for each connection."""
    return sys.platform in ("darwin", "win32")


def _new_context(ca_file: str | os.PathLike[str] | None) -> ssl.SSLContext:
    paths = ssl.get_default_verify_paths()
    context: ssl.SSLContext
    if _has_own_verifier() or not (paths.cafile or paths.capath):  # truststore knows where distributions keep them
        import truststore

        context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    else:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.sslobject_class = _Handshake
        context.set_default_verify_paths()
    # As curl has it: an issuing CA is enough, and there is no VERIFY_X509_STRICT, which many company CAs fail.
    context.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN
    _configure(context, ca_file)
    return context


def _with_intermediates(ca_file: str | os.PathLike[str] | None, intermediates: tuple[bytes, ...]) -> _MendedContext:
    context = _MendedContext(ssl.PROTOCOL_TLS_CLIENT)
    context.sslobject_class, context.intermediates = _Handshake, intermediates
    context.set_default_verify_paths()
    _configure(context, ca_file)
    context.load_verify_locations(cadata=b"".join(intermediates))
    return context


def _configure(context: ssl.SSLContext, ca_file: str | os.PathLike[str] | None) -> None:
    context.set_alpn_protocols(["http/1.1"])
    if _has_own_verifier() and (named := os.environ.get("SSL_CERT_FILE")):  # OpenSSL's default paths include it
        _load(context, named)
    if ca_file:
        _load(context, ca_file)


def _load(context: ssl.SSLContext, file: str | os.PathLike[str]) -> None:
    try:
        path = Path(file).expanduser()
        data = path.read_bytes()
        if b"-----BEGIN" in data:
            context.load_verify_locations(path)
        elif data.startswith(codecs.BOM_UTF16_LE):  # as PowerShell writes text
            context.load_verify_locations(cadata=data.decode("utf-16"))
        else:
            context.load_verify_locations(cadata=data)  # DER, as Windows exports it
    except (OSError, ValueError) as error:
        reason = "it holds none" if isinstance(error, ssl.SSLError | ValueError) else error.strerror
        raise InvalidRequest(f"Cannot load PEM or DER certificates from {os.fspath(file)}: {reason}.") from None


def _authorities(data: bytes) -> ssl.SSLContext:
    """A context is the standard library's only parser of certificates."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.load_verify_locations(cadata=data.decode("ascii") if data.lstrip().startswith(b"-----") else data)
    return context


def _one_authority(data: bytes) -> bytes | None:
    """The first CA certificate in `data`, as DER and with nothing else."""
    try:
        return next(iter(_authorities(data).get_ca_certs(binary_form=True)), None)
    except (ssl.SSLError, ValueError):
        return None
