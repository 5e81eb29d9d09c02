"""The least X.509 certificate that TLS will take: an Ed25519 key, signed by itself.

Only the key and the signature ever differ, so this fills in a form, and parses nothing.
`cryptography` would write the same bytes, as a test shows, but importing its X.509 would slow
every host's start.
"""

from base64 import b64encode

from nacl.bindings import crypto_sign, crypto_sign_seed_keypair

from fichead_net.fairness.keys import SIGNATURE_SIZE

# The tags of DER.
_INTEGER = 0x02
_BITS = 0x03
_BYTES = 0x04
_OBJECT_ID = 0x06
_TEXT = 0x0C
_SHORT_TIME = 0x17
_LONG_TIME = 0x18
_SEQUENCE = 0x30
_SET = 0x31
_VERSION = 0xA0

_PEM_LINE = 64


def _der(tag: int, *parts: bytes) -> bytes:
    """A tag, a length and the contents. Nothing here is longer than 255 bytes."""
    contents = b"".join(parts)
    length = [len(contents)] if len(contents) < 0x80 else [0x81, len(contents)]
    return bytes([tag, *length]) + contents


def _bits(data: bytes) -> bytes:
    return _der(_BITS, b"\0", data)  # no bit of the last byte is unused


_ED25519 = _der(_SEQUENCE, _der(_OBJECT_ID, bytes.fromhex("2b6570")))  # 1.3.101.112
_COMMON_NAME = _der(_OBJECT_ID, bytes.fromhex("550403"))  # 2.5.4.3
_NAME = _der(_SEQUENCE, _der(_SET, _der(_SEQUENCE, _COMMON_NAME, _der(_TEXT, b"fichead"))))
# The dates are required, but mean nothing: no laptop's clock need be right.
_DATES = _der(_SEQUENCE, _der(_SHORT_TIME, b"200101000000Z"), _der(_LONG_TIME, b"99990101000000Z"))


def self_signed(seed: bytes) -> bytes:
    """As RFC 5280 and RFC 8410 lay it out."""
    public, private = crypto_sign_seed_keypair(seed)
    version_3 = _der(_VERSION, _der(_INTEGER, b"\2"))
    serial_number = _der(_INTEGER, b"\1")
    public_key = _der(_SEQUENCE, _ED25519, _bits(public))
    body = _der(_SEQUENCE, version_3, serial_number, _ED25519, _NAME, _DATES, _NAME, public_key)
    signature = crypto_sign(body, private)[:SIGNATURE_SIZE]
    return _der(_SEQUENCE, body, _ED25519, _bits(signature))


def private_key(seed: bytes) -> bytes:
    """As PKCS #8."""
    return _der(_SEQUENCE, _der(_INTEGER, b"\0"), _ED25519, _der(_BYTES, _der(_BYTES, seed)))


def as_pem(label: str, der: bytes) -> bytes:
    text = b64encode(der).decode()
    lines = [text[start : start + _PEM_LINE] for start in range(0, len(text), _PEM_LINE)]
    return "\n".join([f"-----BEGIN {label}-----", *lines, f"-----END {label}-----", ""]).encode()
