"""The shipped workloads, by name."""

from gfsim.crypto.binary.field_parts import FIELD_PARTS
from gfsim.crypto.pairing.workloads import PAIRINGS
from gfsim.crypto.protocols.encryption import Ecdh, ElGamalDecrypt, ElGamalEncrypt
from gfsim.crypto.protocols.openssl import OPENSSL_OPERATIONS
from gfsim.crypto.protocols.point_parts import PointMul, PointMulAdd, PointMulBase, PointMulOn
from gfsim.crypto.protocols.signatures import EcdsaSign, EcdsaVerify
from gfsim.model.workload import Workload

WORKLOADS: dict[str, Workload] = {
    workload.name: workload
    for workload in (
        Ecdh(),
        EcdsaSign(),
        EcdsaVerify(),
        ElGamalEncrypt(),
        ElGamalDecrypt(),
        PointMul(),
        PointMulBase(),
        PointMulAdd(),
        PointMulOn("curve13318"),
        PointMulOn("x25519"),
        *FIELD_PARTS,
        *PAIRINGS,
        *OPENSSL_OPERATIONS,
    )
}
