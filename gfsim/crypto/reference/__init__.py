"""A big-integer model of the groups and protocols, against which every run is checked.

It shares no code with the kernels or their generators, and is itself tested against OpenSSL.
"""

from gfsim.crypto.parameters import BinaryCurve, GroupCurve
from gfsim.crypto.reference.binary_curve import BinaryGroup
from gfsim.crypto.reference.group import Group
from gfsim.crypto.reference.prime_curve import PrimeGroup


def group_of(curve: GroupCurve) -> Group:
    return BinaryGroup(curve) if isinstance(curve, BinaryCurve) else PrimeGroup(curve)
