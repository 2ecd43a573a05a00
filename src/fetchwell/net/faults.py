"""What went wrong with a connection, in plain words, and what can be done about it."""

import os
import socket
import ssl

from fetchwell.core.errors import UpstreamFailed, quoted
from fetchwell.core.notices import Notice
from fetchwell.net.proxies import Proxy

RESOLVES_ADVICE = "With --proxy-resolves, the operator can have the proxy look names up."
MISSING_ISSUER = (2, 20, 21)
"""OpenSSL's codes for a chain that stops short of a root."""

_ADD_CA = "the operator can add it with --ca-file or SSL_CERT_FILE."
_CHECK_CLOCK = "Check this machine's clock; if it is right, only the site can mend this."
_OTHER_NAME = "is for another name (a host name mismatch). Check the address, with and without www."
_TOO_WEAK = "has a key or a signature too weak to be trusted. Only the site can mend this."
# In TLS 1.3 our side of the handshake ends before the site judges it, and many sites then hang up with no alert.
_SILENT_DEMAND = "If that happens every time, perhaps it wants a client certificate, which fetchwell cannot give."
# By the X509_V_ERR codes of OpenSSL.
_CERTIFICATE_FAULTS = {
    **dict.fromkeys(
        MISSING_ISSUER,
        "is not trusted: its issuer is unknown. Either the site omits its intermediate certificate, which could not "
        f"be fetched, or a private CA signed it, as an office's proxy does. With the issuer's certificate, {_ADD_CA}",
    ),
    9: f"is not valid yet. {_CHECK_CLOCK}",
    10: f"has expired. {_CHECK_CLOCK}",
    18: f"is not trusted: it is self-signed. If it is known to be right, {_ADD_CA}",
    19: f"is not trusted: it comes from a private CA, as behind an office's proxy. If that CA is yours, {_ADD_CA}",
    **dict.fromkeys((62, 64), _OTHER_NAME),
    **dict.fromkeys((66, 67, 68), _TOO_WEAK),
}
# By words in OpenSSL's reason.
_HANDSHAKE_FAULTS = {
    ("WRONG_VERSION_NUMBER", "RECORD_LAYER_FAILURE", "PACKET_LENGTH_TOO_LONG"): (
        "that port does not answer in TLS. If it serves plain HTTP, use an http:// URL."
    ),
    ("PROTOCOL_VERSION", "UNSUPPORTED_PROTOCOL", "UNSAFE_LEGACY", "KEY_TOO_SMALL"): (
        "it offers only TLS that is obsolete and unsafe. Only the site can mend this."
    ),
    ("CERTIFICATE_REQUIRED", "BAD_CERTIFICATE"): (
        "it wants a client certificate, which fetchwell cannot give. Look for another source."
    ),
    ("UNRECOGNIZED_NAME", "INTERNAL_ERROR"): "it may have no certificate for that name. Check the address.",
    ("HANDSHAKE_FAILURE",): (
        "it shares no cipher with us, wants a client certificate or does not serve that name. Check the address."
    ),
}


class ConnectionFault(UpstreamFailed):
    """A fault that another attempt may not meet."""

    def __init__(self, message: str, *, sent: bool = True) -> None:
        super().__init__(message)
        self.sent = sent
        """Whether any of the request may have left."""


class CertificateFault(UpstreamFailed):
    """A certificate did not pass, so nothing was sent."""

    issuer_url: str | None = None
    """Where the issuer that is missing from the chain is said to be."""


def explain(error: BaseException, host: str, *, over_tls: bool = False, discreet: bool = False) -> UpstreamFailed:
    """When `discreet`, nothing that the host sent is quoted."""
    import aiohttp  # not at the top: the operator's certificates are checked before it loads

    if tls_error := _tls_error_behind(error):
        return _tls_fault(tls_error, host)
    match error:
        case aiohttp.ClientConnectorDNSError() | socket.gaierror():
            message: str = Notice("dns", _lookup_failed(error, host))
            return ConnectionFault(message, sent=False) if error.errno == socket.EAI_AGAIN else UpstreamFailed(message)
        case aiohttp.ClientConnectorError() if isinstance(error.os_error, ConnectionResetError):
            message = f"{host} hung up during the TLS handshake. The site, or a firewall on the way, may refuse us."
            return ConnectionFault(message, sent=False)
        case aiohttp.ClientConnectorError():
            return ConnectionFault(f"Could not connect to {host} on port {error.port}: {_reason(error)}.", sent=False)
        case aiohttp.InvalidURL():
            return UpstreamFailed(f"{host} is not a host that can be dialled.")
        case aiohttp.ClientPayloadError():
            return ConnectionFault(f"The body from {host} ended early.")
        case aiohttp.ClientResponseError() | aiohttp.http.HttpProcessingError():
            detail = "" if discreet else f": {quoted(error.message)}"
            return UpstreamFailed(f"{host} did not answer in valid HTTP{detail}.")
        case _:
            message = f"The connection to {host} was lost before it had answered in full."
            return ConnectionFault(f"{message} {_SILENT_DEMAND}" if over_tls else message)


def no_address_for_proxy(error: OSError, host: str) -> UpstreamFailed:
    why = "Names are looked up here even with a proxy, and this network may have no outside DNS."
    return UpstreamFailed(Notice("dns", f"{_lookup_failed(error, host)} {why} {RESOLVES_ADVICE}"))


def proxy_unreachable(proxy: Proxy, error: OSError) -> UpstreamFailed:
    if tls_error := _tls_error_behind(error):
        return UpstreamFailed(_tls_fault(tls_error, str(proxy)).notice)  # nothing about the site can mend it
    fact = f"Could not connect to {proxy}: {_reason(error)}. The operator can correct it, or pass --proxy off."
    return ConnectionFault(Notice("proxy_unreachable", fact), sent=False)


def login_refused(proxy: Proxy) -> UpstreamFailed:
    problem = "The login was refused by" if proxy.user else "A login is wanted by"
    fact = f"{problem} {proxy}. The operator gives one in its URL, as {proxy.scheme}://user:password@host:port."
    return UpstreamFailed(Notice("proxy_login", fact))


def _lookup_failed(error: OSError, host: str) -> str:
    return f"DNS lookup of {host} failed: {error.strerror or 'no answer'}."


def _tls_error_behind(error: BaseException) -> ssl.SSLError | None:
    """An error of the handshake, and not of a connection that was cut later."""
    found = error
    while found.__cause__:
        found = found.__cause__
    if isinstance(found, ssl.SSLError) and (isinstance(error, ssl.SSLError) or _handshake_fault(found)):
        return found
    return None


def _tls_fault(error: ssl.SSLError, peer: str) -> UpstreamFailed:
    if isinstance(error, ssl.SSLCertVerificationError):
        # The verifiers of macOS and Windows have codes of their own, and words for them.
        detail = quoted(str(getattr(error, "verify_message", error)))
        other = f"is not trusted: {detail}. If a private CA signed it, {_ADD_CA}"
        problem = _CERTIFICATE_FAULTS.get(getattr(error, "verify_code", 0), other)
        fault = CertificateFault(Notice("tls", f"The TLS certificate of {peer} {problem}"))
        fault.issuer_url = getattr(error, "issuer_url", None)
        return fault
    other = f"{_reason_of(error).lower().replace('_', ' ') or 'it broke off'}. Check the address, or try later."
    fact = f"The TLS handshake with {peer} failed: {_handshake_fault(error) or other}"
    return UpstreamFailed(Notice("tls", fact))


def _handshake_fault(error: ssl.SSLError) -> str | None:
    reason = _reason_of(error)
    return next((words for signs, words in _HANDSHAKE_FAULTS.items() if any(sign in reason for sign in signs)), None)


def _reason_of(error: ssl.SSLError) -> str:
    return getattr(error, "reason", None) or ""


def _reason(error: OSError) -> str:
    import aiohttp

    if isinstance(error, socket.gaierror | aiohttp.ClientConnectorDNSError):
        return "its name was not found"
    return os.strerror(error.errno) if error.errno and error.errno > 0 else "no address answered"
