"""Kept answers from libsodium, for runs in which every party repeats the same sums.

As a pytest plugin, which is how mutmut uses it, it keeps them for the whole run.
"""

from contextlib import ExitStack
from functools import cache
from unittest.mock import patch

from fichead_net.fairness import keys, locks

OPERATIONS = [
    (keys, "crypto_sign"),
    (keys, "crypto_sign_open"),
    (locks, "crypto_scalarmult_ed25519_noclamp"),
    (locks, "crypto_core_ed25519_is_valid_point"),
]


def _kept(module, name):
    operation = getattr(module, name)
    is_kept = hasattr(operation, "cache_info")
    return patch.object(module, name, operation if is_kept else cache(operation))


def remembering():
    stack = ExitStack()
    for module, name in OPERATIONS:
        stack.enter_context(_kept(module, name))
    return stack


def pytest_configure():
    for module, name in OPERATIONS:
        _kept(module, name).start()
