"""The ratified extensions' names: what each implies, and how ISA strings spell them."""

import re
from collections.abc import Iterable, Sequence, Set

from gfsim.support.errors import InputError

# In canonical order.
EXTENSIONS = (
    *("m", "a", "f", "d", "q", "c"),
    *("zicbop", "zicboz", "ziccif", "zicclsm", "zicntr", "zicond", "zicsr", "zifencei"),
    *("zihintntl", "zihintpause", "zilsd", "zimop", "zmmul"),
    *("zaamo", "zabha", "zacas", "zalasr", "zalrsc", "zawrs"),
    *("zfa", "zfbfmin", "zfh", "zfhmin", "zfinx", "zdinx"),
    *("zca", "zcb", "zcd", "zcf", "zclsd", "zcmop"),
    *("zba", "zbb", "zbc", "zbkb", "zbkc", "zbkx", "zbs"),
    *("zknd", "zkne", "zknh", "zksed", "zksh", "zkt", "zhinx", "zhinxmin"),
)
GROUPS = {
    "g": ("m", "a", "f", "d", "zicsr", "zifencei"),
    "b": ("zba", "zbb", "zbs"),
    "zkn": ("zbkb", "zbkc", "zbkx", "zknd", "zkne", "zknh"),
    "zks": ("zbkb", "zbkc", "zbkx", "zksed", "zksh"),
}
RV32_ONLY = frozenset({"zcf", "zilsd", "zclsd"})

# An extension holds these, which are therefore not named beside it.
_PARTS = {
    "m": ("zmmul",),
    "a": ("zaamo", "zalrsc"),
    "c": ("zca",),
    "zfh": ("zfhmin",),
    "zhinx": ("zhinxmin",),
}
_REQUIRES = {
    **dict.fromkeys(("f", "zfinx", "zicntr"), ("zicsr",)),
    **dict.fromkeys(("d", "zfa", "zfbfmin", "zfhmin"), ("f",)),
    **dict.fromkeys(("zdinx", "zhinxmin"), ("zfinx",)),
    **dict.fromkeys(("zabha", "zacas"), ("zaamo",)),
    **dict.fromkeys(("zcb", "zcmop"), ("zca",)),
    "q": ("d",),
    "zawrs": ("zalrsc",),
    "zcd": ("zca", "d"),
    "zcf": ("zca", "f"),
    "zclsd": ("zca", "zilsd"),
}
_UNMODELLED = {
    "e": "the base with 16 registers is not modelled. Its programs run on rv32i",
    "zcmp": "its pushes and pops of many registers are not modelled",
    "zcmt": "its jumps through a table are not modelled",
    "zce": "it includes zcmp and zcmt, which are not modelled. zcb is",
    "zicbom": "the caches' model cannot clean or invalidate a line",
    "ziccid": "a program cannot change its own code",
    "zicfilp": "landing pads are not checked",
    "zicfiss": "shadow stacks need paging, which is not modelled",
    "zihpm": "the only counters are cycle, time and instret",
    "zkr": "a source of entropy would make runs differ",
    "zk": "it includes zkr, whose entropy would make runs differ. The rest of it is zkn+zkt",
}
_VERSION = r"(?:\d+(?:p\d+)?)?"
_STRING = re.compile(r"rv(32|64)([ieg][a-z0-9_]*)")


def is_name(name: str) -> bool:
    return name in EXTENSIONS or name in GROUPS


def why_unmodelled(name: str) -> str | None:
    if name == "v" or name.startswith("zv"):
        return "vectors are not modelled yet"
    if name == "h" or re.fullmatch(r"s[hmsv][a-z0-9]+", name):
        return "privileged extensions are not modelled"
    return _UNMODELLED.get(name)


def split_string(text: str) -> tuple[int, list[str]] | None:
    """The width and the names in a string such as rv64i2p1_m2p0_zba. None for any other text."""
    if not (string := _STRING.fullmatch(text)):
        return None
    # Version 2.0 of the base still held these two.
    names = ["zicsr", "zifencei"] if string[2].startswith("i2p0") else []
    for word in string[2].split("_"):
        for letter, longer in re.findall(rf"([a-rt-wy]){_VERSION}|(.+)", word):
            names.append(letter or re.sub(rf"(?<=[a-z]){_VERSION}$", "", longer))
    return int(string[1]), [name for name in names if name != "i"]


def implied(names: Iterable[str]) -> frozenset[str]:
    """The extensions of these names and groups, with all that they hold or require."""
    found: set[str] = set()
    for name in names:
        found |= implied(GROUPS.get(name, ()) + _PARTS.get(name, ()) + _REQUIRES.get(name, ()))
        found.add(name)
    return frozenset(found - GROUPS.keys())


def canonical(names: Iterable[str], xlen: int | None) -> tuple[str, ...]:
    """One spelling of each ISA, which a compiler that knows only the older names also takes."""
    found = set(implied(names))
    if found.issuperset(_PARTS["a"]):
        found.add("a")
    floats = {"zcf"} if "f" in found and xlen != 64 else set()
    floats |= {"zcd"} if "d" in found else set()
    if "c" in found or found >= {"zca", *floats}:
        found = found - floats | {"c"}
    found -= {part for name in found for part in _PARTS.get(name, ())}
    return tuple(name for name in EXTENSIONS if name in found)


def refuse_conflicts(extensions: Set[str]) -> None:
    if extensions >= {"f", "zfinx"}:
        raise InputError(
            "an ISA cannot have both f and zfinx, or extensions of both: the one keeps "
            "floating-point numbers in registers of their own, and the other does not."
        )
    if "zclsd" in extensions and ("zcf" in extensions or extensions >= {"c", "f"}):
        raise InputError("zclsd has the encodings of zcf, which c and f bring. Leave one out.")


def shortest(extensions: tuple[str, ...]) -> list[str]:
    """Names that imply `extensions`, with groups for their members. The letters come first."""
    groups = [name for name, members in GROUPS.items() if set(members) <= set(extensions)]
    hidden = {member for name in groups for member in GROUPS[name]}
    hidden |= {other for name in extensions for other in implied([name]) - {name} if other[1:]}
    names = [name for name in (*extensions, *groups) if name not in hidden]
    return sorted(names, key=lambda name: 99 if name[1:] else "gmafdqcb".index(name))


def string(xlen: int, names: Sequence[str]) -> str:
    letters = "".join(name for name in names if not name[1:])
    base = "" if letters.startswith("g") else "i"
    return "_".join((f"rv{xlen}{base}{letters}", *(name for name in names if name[1:])))
