"""The certificate is, byte for byte, what a full X.509 library writes."""

from datetime import datetime
from random import Random

from cryptography import x509
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from fichead_net.net import certificate, tls


def test_the_certificate_and_its_key_are_what_cryptography_writes():
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "fichead")])
    for seed in [bytes(32), b"\xff" * 32, *(Random(n).randbytes(32) for n in range(20))]:
        key = Ed25519PrivateKey.from_private_bytes(seed)
        dates = datetime(2020, 1, 1), datetime(9999, 1, 1)
        theirs = x509.CertificateBuilder(name, name, key.public_key(), 1, *dates).sign(key, None)
        ours = certificate.as_pem("CERTIFICATE", certificate.self_signed(seed))
        assert ours == theirs.public_bytes(Encoding.PEM)
        ours = certificate.as_pem("PRIVATE KEY", certificate.private_key(seed))
        assert ours == key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())


def test_every_table_has_a_key_of_its_own():
    assert len({tls.new_certificate()[1] for _ in range(5)}) == 5
