"""What a machine's `latencies` and `division` mean for each row of the instruction table."""

from collections.abc import Iterator

from gfsim.model.isa import CustomInstruction, Instruction, Isa, standard
from gfsim.model.machine import Machine, latency_key

# The compressed instructions whose expansion is not their name less "c." and "sp".
_EXPANSIONS = {
    **dict.fromkeys(("c.addi4spn", "c.addi16sp", "c.li"), "addi"),
    **{"c.j": "jal", "c.jr": "jalr", "c.beqz": "beq", "c.bnez": "bne", "c.mv": "add"},
    **{"c.zext.b": "andi", "c.zext.w": "add.uw", "c.not": "xori"},
}


def row_timing(row: Instruction, machine: Machine) -> dict[str, object]:
    """For timing/guest/decoder.cc. A latency of 0 is the unit's."""
    name, latencies = row.mnemonic, machine.latencies
    is_standard = not isinstance(row, CustomInstruction)
    inherited = latencies.get(latency_key(_expansion(name)), 0) if is_standard else 0
    operands = {"bits": 32 if name.endswith("w") else machine.xlen, "signed": "u" not in name}
    return {
        "latency": latencies.get(latency_key(name), inherited),
        "division": operands if is_standard and row.unit == "div" else None,
    }


def _expansion(mnemonic: str) -> str:
    return _EXPANSIONS.get(mnemonic, mnemonic.removeprefix("c.").removesuffix("sp"))


def unused_latencies(isa: Isa, machine: Machine) -> Iterator[str]:
    if not machine.latencies:
        return
    known = {latency_key(each.mnemonic) for each in standard.lines()}
    known |= {latency_key(each.mnemonic) for each in isa.instructions}
    for name in machine.latencies:
        if name not in known:
            yield f"latencies.{name}: this ISA has no such instruction."
