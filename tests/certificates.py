"""Certificates as sites and offices really have them, which trustme is too careful to make."""

import ssl
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import AuthorityInformationAccessOID, NameOID

HOSTS = [x509.DNSName("site.test"), x509.DNSName("localhost"), x509.IPAddress(ip_address("127.0.0.1"))]


class Certificate:
    """It has no key identifiers and no key usage, so Python 3.13's strict checking refuses it, and curl does not."""

    def __init__(self, name, issuer=None, *, is_ca=False, issuer_url=None, days=(-1, 1)):
        self.key = ec.generate_private_key(ec.SECP256R1())
        self.name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, name)])
        start, end = (datetime.now(UTC) + timedelta(days=day) for day in days)
        issuer = issuer or self
        builder = x509.CertificateBuilder(
            issuer.name, self.name, self.key.public_key(), x509.random_serial_number(), start, end
        )
        builder = builder.add_extension(
            x509.BasicConstraints(True, None) if is_ca else x509.SubjectAlternativeName(HOSTS), critical=False
        )
        if issuer_url:
            where = x509.UniformResourceIdentifier(issuer_url)
            access = x509.AccessDescription(AuthorityInformationAccessOID.CA_ISSUERS, where)
            builder = builder.add_extension(x509.AuthorityInformationAccess([access]), critical=False)
        signed = builder.sign(issuer.key, hashes.SHA256())
        self.pem, self.der = map(signed.public_bytes, (serialization.Encoding.PEM, serialization.Encoding.DER))

    def server(self, folder, *chain):
        """The TLS settings of a server that shows this certificate, and after it `chain`."""
        key = self.key.private_bytes(
            serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
        )
        file = folder / "server.pem"
        file.write_bytes(b"".join([key, self.pem, *(it.pem for it in chain)]))
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(file)
        return context
