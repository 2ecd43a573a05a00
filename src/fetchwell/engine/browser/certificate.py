"""The key with which the gateway answers for every https site. Only the Chromium that it was made for trusts it."""

import hashlib
import secrets
import ssl
import tempfile
from base64 import b64encode
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import BestAvailableEncryption, Encoding, PrivateFormat, PublicFormat


class Certificate(NamedTuple):
    tls: ssl.SSLContext
    pin: str
    """The public key's digest, as Chromium takes it."""


def new_certificate() -> Certificate:
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name.from_rfc4514_string("CN=fetchwell")
    now = datetime.now(UTC)
    signed = x509.CertificateBuilder(
        name, name, key.public_key(), x509.random_serial_number(), now - timedelta(days=1), now + timedelta(days=365)
    ).sign(key, hashes.SHA256())

    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    password = secrets.token_hex().encode()
    with tempfile.TemporaryDirectory() as folder:  # ssl loads keys only from files
        pem = Path(folder, "gateway.pem")
        secret = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, BestAvailableEncryption(password))
        pem.write_bytes(secret + signed.public_bytes(Encoding.PEM))
        tls.load_cert_chain(pem, password=password)
    public = key.public_key().public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)
    return Certificate(tls, b64encode(hashlib.sha256(public).digest()).decode())
