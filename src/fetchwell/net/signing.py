"""Web Bot Auth (draft-ietf-webbotauth-httpsig-protocol): a signature by RFC 9421 that tells a site who is asking."""

import hashlib
import json
import os
import secrets
import time
from base64 import b64encode, urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import load_pem_private_key

from fetchwell.core.errors import InvalidRequest, InvalidUrl
from fetchwell.net.urls import Url, parse_url

_LABEL = "sig1"
_LIFETIME_SECS = 300


class Signer:
    def __init__(self, key_file: str | os.PathLike[str], agent: str) -> None:
        """`agent` is the origin that publishes the key."""
        self._key = _load_key(key_file)
        self._agent = f'"{_agent_origin(agent)}"'
        # RFC 7638 takes exactly these members, in this order.
        members = {"crv": "Ed25519", "kty": "OKP", "x": _base64url(self._key.public_key().public_bytes_raw())}
        thumbprint = _base64url(hashlib.sha256(json.dumps(members, separators=(",", ":")).encode()).digest())
        self.public_key = members | {"kid": thumbprint}
        """As a JWK."""

    def headers(self, method: str, url: Url) -> dict[str, str]:
        """The signature covers the method and the path, so that whoever sees it can ask for nothing else."""
        components = {
            '"@authority"': url.origin.partition("://")[2],
            '"@method"': method,
            '"@path"': url.href.removeprefix(url.origin).partition("?")[0],
            f'"signature-agent";key="{_LABEL}"': self._agent,
        }
        now, nonce = int(time.time()), b64encode(secrets.token_bytes(64)).decode()
        signed = self.sign(_LABEL, components, created=now, expires=now + _LIFETIME_SECS, nonce=nonce)
        return {"signature-agent": f"{_LABEL}={self._agent}", **signed}

    def sign(
        self, label: str, components: Mapping[str, str], *, created: int, expires: int, nonce: str
    ) -> dict[str, str]:
        """`components` maps each identifier to its value, both as the signature base has them."""
        parameters = (
            f'({" ".join(components)});created={created};keyid="{self.public_key["kid"]}";alg="ed25519";'
            f'expires={expires};nonce="{nonce}";tag="web-bot-auth"'
        )
        base = "\n".join(
            f"{name}: {value}" for name, value in {**components, '"@signature-params"': parameters}.items()
        )
        signature = b64encode(self._key.sign(base.encode())).decode()
        return {"signature-input": f"{label}={parameters}", "signature": f"{label}=:{signature}:"}


def _load_key(file: str | os.PathLike[str]) -> Ed25519PrivateKey:
    try:
        data = Path(file).expanduser().read_bytes()
    except OSError as error:  # the name is not shown, since it may be the key itself
        raise InvalidRequest(f"Cannot read the file that --signing-key names: {error.strerror}.") from None
    with suppress(ValueError, TypeError, KeyError, UnsupportedAlgorithm):
        if b"-----BEGIN" in data:
            if isinstance(key := load_pem_private_key(data, None), Ed25519PrivateKey):
                return key
        elif (jwk := json.loads(data))["crv"] == "Ed25519":
            return Ed25519PrivateKey.from_private_bytes(urlsafe_b64decode(jwk["d"] + "=="))
    raise InvalidRequest(
        "--signing-key takes a private Ed25519 key, as PEM with no password or as a JWK. "
        "Make one with `openssl genpkey -algorithm ed25519`."
    )


def _agent_origin(agent: str) -> str:
    with suppress(InvalidUrl):
        url = parse_url(agent)
        path = url.href.removeprefix(url.origin)
        if url.scheme == "https" and path in ("/", "/.well-known/http-message-signatures-directory"):
            return url.origin
    raise InvalidRequest("--signature-agent takes the https:// origin that publishes the key, with no path.")


def _base64url(data: bytes) -> str:
    return urlsafe_b64encode(data).decode().rstrip("=")
