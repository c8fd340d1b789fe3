"""A profile in callgrind's format, for KCachegrind and callgrind_annotate."""

from collections import defaultdict
from collections.abc import Iterator

from gfsim.engines.builtin.results import CallEdge, Simulation

FIRST_LINE = "# callgrind format"
# A call's line gives only the first two, so the others have no inclusive figures.
_COUNTS = ("cycles", "instructions", "fetch_misses", "data_misses", "mispredictions")


def callgrind_text(simulation: Simulation, title: str) -> str:
    return "".join(f"{' '.join(line.splitlines())}\n" for line in _lines(simulation, title))


def _lines(simulation: Simulation, title: str) -> Iterator[str]:
    causes = list(simulation.measurement.stalls or ())
    yield from (FIRST_LINE, "version: 1", "creator: gfsim", f"cmd: {title}")
    yield "positions: instr"
    yield f"events: {' '.join([*_COUNTS, *(f'{cause}_cycles' for cause in causes)])}"
    yield "fl=???"
    rows: dict[str, list[str]] = defaultdict(list)
    totals = [0] * (len(_COUNTS) + len(causes))
    for line in simulation.lines:
        costs = [
            *(getattr(line, name) for name in _COUNTS),
            *(line.stalls[each] for each in causes),
        ]
        totals = [total + cost for total, cost in zip(totals, costs, strict=True)]
        rows[line.function].append(f"{line.pc:#x} {' '.join(map(str, costs))}")
    starts = {name: start for start, name in reversed(simulation.program.functions)}
    for edge in simulation.call_edges:
        if edge.calls or edge.cycles:
            rows[simulation.program.function_at(edge.pc)] += _call(edge, starts[edge.callee])
    for function, own in rows.items():
        yield from ("", f"fn={function}", *own)
    yield from ("", f"totals: {' '.join(map(str, totals))}")


def _call(edge: CallEdge, target: int) -> list[str]:
    # Readers take the cost of a call with a count of 0, made before the region, as the caller's.
    return [
        f"cfn={edge.callee}",
        f"calls={max(edge.calls, 1)} {target:#x}",
        f"{edge.pc:#x} {edge.cycles} {edge.instructions}",
    ]
