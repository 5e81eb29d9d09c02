"""The table's self-signed certificate, which a client trusts because the opening record names it.

No authority vouches for a laptop on a home network, so a client accepts any certificate at first.
It then requires the same one in the table's signed opening record, in the password exchange, and
whenever it comes back.
"""

import ssl
from datetime import datetime
from pathlib import Path

from fichead_net.fairness.keys import digest


def new_certificate() -> tuple[bytes, bytes]:
    """Make a self-signed certificate. Gives it with its key as PEM, and its hash."""
    # Slow to import, and only a table that friends can join has a certificate.
    from cryptography import x509
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
    from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

    key = Ed25519PrivateKey.generate()
    name = x509.Name.from_rfc4514_string("CN=fichead")
    certificate = x509.CertificateBuilder(
        issuer_name=name,
        subject_name=name,
        public_key=key.public_key(),
        serial_number=1,
        # The dates are required, but mean nothing: no laptop's clock need be right.
        not_valid_before=datetime(2020, 1, 1),
        not_valid_after=datetime(9999, 1, 1),
    ).sign(key, None)
    pem = certificate.public_bytes(Encoding.PEM)
    pem += key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    return pem, certificate_hash(certificate.public_bytes(Encoding.DER))


def certificate_hash(der: bytes) -> bytes:
    return digest("certificate", der)


def server_context(pem: bytes, private_folder: Path) -> ssl.SSLContext:
    """The table's TLS context. OpenSSL needs a file, so the key is briefly in `private_folder`."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.num_tickets = 0  # no client resumes a session, so tickets would be wasted
    path = private_folder / "table.pem"
    path.touch(mode=0o600)
    try:
        path.write_bytes(pem)
        context.load_cert_chain(path)
    finally:
        path.unlink()
    return context


def client_context() -> ssl.SSLContext:
    """A TLS context that takes any certificate. The caller must check `Channel.certificate`."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    return context
