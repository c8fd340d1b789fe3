"""The host's OpenSSL, as a second opinion on curves and protocols."""

import ctypes
import ctypes.util
from ctypes import byref, c_char_p, c_int, c_void_p

from gfsim.crypto.curves.named import curve_names

OPENSSL_CURVES = [name for name in curve_names() if name.startswith("sect")]
_library = ctypes.CDLL(ctypes.util.find_library("crypto"))


def _call(name, *arguments, returns=c_int):
    function = getattr(_library, name)
    function.restype = returns
    return function(*arguments)


def _object(name, *arguments):
    pointer = _call(name, *arguments, returns=c_void_p)
    assert pointer, name
    return c_void_p(pointer)


def _big(value=0):
    number = c_void_p()
    _call("BN_hex2bn", byref(number), f"{value:x}".encode())
    return number


def _int(number):
    return int(_call("BN_bn2hex", number, returns=c_char_p), 16)


class OpenSslCurve:
    def __init__(self, name):
        self.nid = _call("OBJ_sn2nid", name.replace("secp256r1", "prime256v1").encode())
        self.group = _object("EC_GROUP_new_by_curve_name", self.nid)
        numbers = _big(), _big(), _big()
        assert _call("EC_GROUP_get_curve", self.group, *numbers, None)
        self.modulus, self.a, self.b = map(_int, numbers)
        self.g = self._coordinates(_object("EC_GROUP_get0_generator", self.group))
        self.n = _int(_object("EC_GROUP_get0_order", self.group))
        self.h = _int(_object("EC_GROUP_get0_cofactor", self.group))

    def _point(self, p):
        point = _object("EC_POINT_new", self.group)
        assert _call("EC_POINT_set_affine_coordinates", self.group, point, *map(_big, p), None)
        return point

    def _coordinates(self, point):
        if _call("EC_POINT_is_at_infinity", self.group, point):
            return None
        x, y = _big(), _big()
        assert _call("EC_POINT_get_affine_coordinates", self.group, point, x, y, None)
        return _int(x), _int(y)

    def mul(self, k, p):
        result = _object("EC_POINT_new", self.group)
        assert _call("EC_POINT_mul", self.group, result, None, self._point(p), _big(k), None)
        return self._coordinates(result)

    def add(self, p, q):
        result = _object("EC_POINT_new", self.group)
        assert _call("EC_POINT_add", self.group, result, self._point(p), self._point(q), None)
        return self._coordinates(result)

    def compress(self, p):
        out = ctypes.create_string_buffer(256)
        size = _call("EC_POINT_point2oct", self.group, self._point(p), 2, out, len(out), None)
        return out.raw[:size]

    def sign(self, d, digest):
        key = _object("EC_KEY_new_by_curve_name", self.nid)
        assert _call("EC_KEY_set_private_key", key, _big(d))
        signature = _object("ECDSA_do_sign", digest, len(digest), key)
        return tuple(_int(_object(f"ECDSA_SIG_get0_{part}", signature)) for part in "rs")

    def verify(self, q, digest, signature):
        key = _object("EC_KEY_new_by_curve_name", self.nid)
        assert _call("EC_KEY_set_public_key", key, self._point(q))
        pair = _object("ECDSA_SIG_new")
        assert _call("ECDSA_SIG_set0", pair, *map(_big, signature))
        return _call("ECDSA_do_verify", digest, len(digest), pair, key) == 1


def openssl_x25519(key, peer):
    """Zeros where OpenSSL refuses a peer of small order."""
    kind, size = _call("OBJ_sn2nid", b"X25519"), ctypes.c_size_t(32)
    own = _object("EVP_PKEY_new_raw_private_key", kind, None, key, size)
    other = _object("EVP_PKEY_new_raw_public_key", kind, None, peer, size)
    context, shared = _object("EVP_PKEY_CTX_new", own, None), ctypes.create_string_buffer(32)
    assert _call("EVP_PKEY_derive_init", context) == 1
    assert _call("EVP_PKEY_derive_set_peer", context, other) == 1
    return shared.raw if _call("EVP_PKEY_derive", context, shared, byref(size)) == 1 else bytes(32)


def _encrypt(cipher, key, text=b"", associated=b""):
    """The ciphertext, and for GCM the tag."""
    context, size = _object("EVP_CIPHER_CTX_new"), c_int()
    out, tag = ctypes.create_string_buffer(len(text) + 32), ctypes.create_string_buffer(16)
    assert _call("EVP_EncryptInit_ex", context, _object(cipher), None, key, bytes(12))
    if associated:
        assert _call("EVP_EncryptUpdate", context, None, byref(size), associated, len(associated))
    if text:
        assert _call("EVP_EncryptUpdate", context, out, byref(size), text, len(text))
    else:
        get_tag = 0x10
        assert _call("EVP_EncryptFinal_ex", context, out, byref(size))
        assert _call("EVP_CIPHER_CTX_ctrl", context, get_tag, 16, tag)
    _call("EVP_CIPHER_CTX_free", context, returns=None)
    return out.raw[: len(text)], tag.raw


def openssl_ghash(aes_key, message):
    """The hash key and the hash. A tag is the hash plus a mask, and nothing hashes to zero."""
    tag, mask = (_encrypt("EVP_aes_128_gcm", aes_key, associated=a)[1] for a in (message, b""))
    hash_key, _ = _encrypt("EVP_aes_128_ecb", aes_key, bytes(16))
    return hash_key, bytes(a ^ b for a, b in zip(tag, mask, strict=True))
