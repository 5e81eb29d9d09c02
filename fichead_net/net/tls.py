"""The table's certificate. It names no one: a client trusts it because the opening record does."""

import secrets
import ssl
import tempfile
from datetime import datetime
from pathlib import Path

from fichead_net.fairness.keys import digest


def new_certificate() -> tuple[bytes, bytes]:
    """The certificate and its key as PEM, and the certificate's hash."""
    from cryptography import x509  # slow to import, and only a new table needs it
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
    from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

    key = Ed25519PrivateKey.from_private_bytes(secrets.token_bytes(32))
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "fichead")])
    dates = datetime(2020, 1, 1), datetime(9999, 1, 1)
    serial = x509.random_serial_number()
    certificate = x509.CertificateBuilder(name, name, key.public_key(), serial, *dates).sign(
        key, None
    )
    private = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    der = certificate.public_bytes(Encoding.DER)
    return certificate.public_bytes(Encoding.PEM) + private, certificate_hash(der)


def certificate_hash(der: bytes) -> bytes:
    return digest("certificate", der)


def server_context(pem: bytes, private_folder: Path) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.num_tickets = 0
    with tempfile.TemporaryDirectory(dir=private_folder) as folder:  # OpenSSL wants a file
        path = Path(folder, "table.pem")
        path.touch(mode=0o600)
        path.write_bytes(pem)
        context.load_cert_chain(path)
    return context


def client_context() -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    return context
