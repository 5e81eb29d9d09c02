"""The table's certificate. It names no one: a client trusts it because the opening record does.

No authority vouches for a laptop on a home network, so a client accepts any certificate at first.
It then requires the same one in the table's signed opening record, in the password exchange, and
whenever it comes back.
"""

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
    unsigned = x509.CertificateBuilder(
        issuer_name=name,
        subject_name=name,
        public_key=key.public_key(),
        serial_number=x509.random_serial_number(),
        # The dates are required, but mean nothing: no laptop's clock need be right.
        not_valid_before=datetime(2020, 1, 1),
        not_valid_after=datetime(9999, 1, 1),
    )
    certificate = unsigned.sign(key, algorithm=None)  # Ed25519 comes with its own hash
    pem = certificate.public_bytes(Encoding.PEM)
    pem += key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    return pem, certificate_hash(certificate.public_bytes(Encoding.DER))


def certificate_hash(der: bytes) -> bytes:
    return digest("certificate", der)


def server_context(pem: bytes, private_folder: Path) -> ssl.SSLContext:
    """OpenSSL loads a key only from a file, so the key lies in `private_folder` for a moment."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.num_tickets = 0  # no client resumes a session, so tickets would be wasted
    with tempfile.TemporaryDirectory(dir=private_folder) as folder:
        path = Path(folder, "table.pem")
        path.touch(mode=0o600)
        path.write_bytes(pem)
        context.load_cert_chain(path)
    return context


def client_context() -> ssl.SSLContext:
    """It accepts any certificate. The caller must check `Channel.certificate`."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    return context
