"""What one change of each net costs, from the library's capacitances and tables."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from statistics import fmean

from gfsim.tools.hardware.liberty import Group
from gfsim.tools.hardware.mapping import Circuit


def net_energies(circuit: Circuit) -> dict[int, float]:
    """In picojoules, as the mean of a rise and a fall.

    That is half of CV² for the pins that the net drives, and the internal energy of each pin on it.
    """
    library = circuit.library
    pins = {
        (cell, name): pin
        for cell in {each.cell for each in circuit.instances}
        for pin in library.cells[cell].all("pin")
        for name in pin.names
    }
    wired = [(each, name, net) for each in circuit.instances for name, net in each.pins.items()]

    def is_input(cell: str, name: str) -> bool:
        return pins[cell, name].text("direction") == "input"

    def mean(groups: Iterable[Group], kinds: tuple[str, ...], load: float, slew: float) -> float:
        tables = [table for group in groups for table in group.all(*kinds)]
        return fmean([library.look_up(table, load, slew) for table in tables] or [0])

    @cache
    def transition(cell: str, name: str, load: float) -> float:
        return mean(pins[cell, name].all("timing"), ("rise_transition", "fall_transition"), load, 0)

    @cache
    def internal(cell: str, name: str, load: float, slew: float) -> float:
        groups = pins[cell, name].all("internal_power")
        # A register's output follows its clock, and hardly ever its reset.
        clocks = [each.text("clocked_on").strip("()") for each in library.cells[cell].all("ff")]
        groups = [each for each in groups if each.text("related_pin") in clocks] or groups
        return mean(groups, ("rise_power", "fall_power", "power"), load, slew)

    loads: dict[int, float] = defaultdict(float)
    for each, name, net in wired:
        if is_input(each.cell, name):
            loads[net] += float(pins[each.cell, name].text("capacitance", "0"))
    # A port's edges are ideal, and a gate's are those that it makes of an ideal one.
    slews: dict[int, float] = defaultdict(float)
    for each, name, net in wired:
        if not is_input(each.cell, name):
            slews[net] = transition(each.cell, name, _rounded(loads[net]))

    energies = defaultdict(float, {n: load * library.voltage**2 / 2 for n, load in loads.items()})
    for each, name, net in wired:
        if is_input(each.cell, name):
            energies[net] += internal(each.cell, name, 0, _rounded(slews[net]))
        else:
            arriving = [slews[n] for other, n in each.pins.items() if is_input(each.cell, other)]
            slew = _rounded(fmean(arriving or [0]))
            energies[net] += internal(each.cell, name, _rounded(loads[net]), slew)
    return {net: energy * library.picojoules for net, energy in energies.items()}


def _rounded(value: float) -> float:
    """So that most look-ups repeat."""
    return float(f"{value:.2g}")
