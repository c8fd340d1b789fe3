"""The curves over prime fields: their options, and the constants of kernels/prime."""

from gfsim.crypto.prime.layer import PRIME_GROUP, X25519_KERNEL

__all__ = ["PRIME_GROUP", "X25519_KERNEL"]
