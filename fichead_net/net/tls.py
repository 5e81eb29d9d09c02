"""The table's certificate. It names no one: a client trusts it because the opening record does.

No authority vouches for a laptop on a home network, so a client accepts any certificate at first.
It then requires the same one in the table's signed opening record, in the password exchange, and
whenever it comes back.
"""

import secrets
import ssl
from pathlib import Path

from fichead_net.fairness.keys import digest
from fichead_net.net import certificate


def new_certificate() -> tuple[bytes, bytes]:
    """The certificate and its key as PEM, and the certificate's hash."""
    seed = secrets.token_bytes(32)
    der = certificate.self_signed(seed)
    pem = certificate.as_pem("CERTIFICATE", der)
    pem += certificate.as_pem("PRIVATE KEY", certificate.private_key(seed))
    return pem, certificate_hash(der)


def certificate_hash(der: bytes) -> bytes:
    return digest("certificate", der)


def server_context(pem: bytes, private_folder: Path) -> ssl.SSLContext:
    """OpenSSL loads a key only from a file, so the key lies in `private_folder` for a moment."""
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
    """It accepts any certificate. The caller must check `Channel.certificate`."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    return context
