"""The shipped workloads by name: all that the rest of a run knows of cryptography."""

from gfsim.crypto.binary.field_parts import FIELD_PARTS
from gfsim.crypto.binary.point_steps import POINT_STEPS
from gfsim.crypto.codes.crc32 import Crc32
from gfsim.crypto.codes.ghash import Ghash
from gfsim.crypto.codes.hqc import HQC_WORKLOADS
from gfsim.crypto.curves import curve_label
from gfsim.crypto.curves.named import is_curve_name
from gfsim.crypto.generic.workload import OverGenericLibrary
from gfsim.crypto.pairing.workloads import PAIRINGS
from gfsim.crypto.protocols.encryption import Ecdh, ElGamalDecrypt, ElGamalEncrypt
from gfsim.crypto.protocols.openssl import OPENSSL_OPERATIONS
from gfsim.crypto.protocols.point_parts import POINT_MUL, PointMulAdd, PointMulBase, PointMulOn
from gfsim.crypto.protocols.signatures import EcdsaSign, EcdsaVerify
from gfsim.crypto.protocols.x25519 import AlsoOnX25519
from gfsim.model.workload import Workload

__all__ = ["WORKLOADS", "curve_label", "in_preset", "is_curve_name"]

WORKLOADS: dict[str, Workload] = {
    workload.name: workload
    for workload in (
        AlsoOnX25519(Ecdh(), generates_key=True),
        EcdsaSign(),
        EcdsaVerify(),
        ElGamalEncrypt(),
        ElGamalDecrypt(),
        POINT_MUL,
        PointMulBase(),
        PointMulAdd(),
        PointMulOn("curve13318"),
        PointMulOn("x25519"),
        *POINT_STEPS,
        *FIELD_PARTS,
        *PAIRINGS,
        *HQC_WORKLOADS,
        Ghash(),
        Crc32(),
        *OPENSSL_OPERATIONS,
    )
}


def in_preset(workload: Workload, preset: str) -> Workload:
    """The generic preset has a library of its own. The others choose among the kernels."""
    is_replaced = preset == "generic" and workload.uses_kernels
    return OverGenericLibrary(workload) if is_replaced else workload
