"""Which ratified extensions a gem5 has. No version can be asked, so these are from its source."""

from collections.abc import Iterable

from gfsim.engines.gem5.parts import Offer
from gfsim.model.isa import Isa

# Every version decodes these, whatever the ISA. They decide how a wrong path runs.
_ALWAYS = ("m", "a", "f", "d", "c", "zicsr", "zicntr", "zifencei", "zbc", "zbkb")
_SINCE_24 = (
    *("zaamo", "zalrsc", "zca", "zcb", "zcd", "zcf", "zfh", "zfhmin", "zicond", "zicboz"),
    *("zba", "zbb", "zbs", "zbkc", "zbkx", "zknd", "zkne", "zknh", "zksed", "zksh"),
)
_WITH_PROFILES = ("zawrs", "zfa", "zfbfmin")
# These add no instruction to those above.
_IMPLICIT = ("zmmul", "zicbop", "ziccif", "zicclsm", "zihintntl", "zihintpause", "zkt")


def missing(isa: Isa, offer: Offer) -> list[str]:
    later = _WITH_PROFILES if "riscv_profile" in offer.get("RiscvISA", ()) else ()
    return [name for name in isa.ratified if name not in (*_ALWAYS, *_SINCE_24, *_IMPLICIT, *later)]


def listed(running: Iterable[str]) -> list[str]:
    """The `extra_extensions` of a gem5 that has profiles."""
    added = (name for name in running if name in _SINCE_24 + _WITH_PROFILES)
    return [name.capitalize() for name in (*_ALWAYS, *added)]
