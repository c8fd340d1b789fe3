"""A profile in callgrind's format, for KCachegrind and callgrind_annotate."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from gfsim.build.dwarf import Place, functions_at, places_at
from gfsim.engines.builtin.results import Simulation
from gfsim.tools.explain.source import NOWHERE

FIRST_LINE = "# callgrind format"
# A call's line gives only the first two, so the others have no inclusive figures.
_COUNTS = ("cycles", "instructions", "fetch_misses", "data_misses", "mispredictions")


def callgrind_text(simulation: Simulation, dwarf: Path, title: str) -> str:
    lines = _lines(simulation, dwarf, title)
    return "".join(f"{' '.join(line.splitlines())}\n" for line in lines)


def _lines(simulation: Simulation, dwarf: Path, title: str) -> Iterator[str]:
    program, edges = simulation.program, simulation.call_edges
    ran = {*(line.pc for line in simulation.lines), *(edge.pc for edge in edges)}
    named = {*map(program.function_at, ran), *(edge.callee for edge in edges)}
    starts = {name: start for start, name in reversed(program.functions) if name in named}
    places = places_at(dwarf, [*ran, *starts.values()])
    homes = {name: places.get(start, NOWHERE) for name, start in starts.items()}
    # A function's first instruction can be inlined from another file than its own.
    for start, (own, *inlined) in functions_at(dwarf, starts.values()).items():
        if inlined and own.file:
            homes[program.function_at(start)] = Place(own.file, own.line)
    causes = list(simulation.measurement.stalls or ())
    yield from (FIRST_LINE, "version: 1", "creator: gfsim", f"cmd: {title}")
    yield "positions: instr line"
    yield f"events: {' '.join([*_COUNTS, *(f'{cause}_cycles' for cause in causes)])}"

    def position(pc: int) -> str:
        return f"{pc:#x} {places.get(pc, NOWHERE).line}"

    def file(pc: int) -> str:
        return places.get(pc, NOWHERE).file

    # By function, and then by the file of the code that was inlined into it.
    rows: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    totals = [0] * (len(_COUNTS) + len(causes))
    for line in simulation.lines:
        costs = [
            *(getattr(line, name) for name in _COUNTS),
            *(line.stalls[each] for each in causes),
        ]
        totals = [total + cost for total, cost in zip(totals, costs, strict=True)]
        rows[line.function][file(line.pc)].append(
            f"{position(line.pc)} {' '.join(map(str, costs))}"
        )
    for edge in edges:
        if edge.calls or edge.cycles:
            # Readers take the cost of a call with a count of 0, made before the region, as the
            # caller's.
            rows[program.function_at(edge.pc)][file(edge.pc)] += [
                f"cfi={homes[edge.callee].file}",
                f"cfn={edge.callee}",
                f"calls={max(edge.calls, 1)} {position(starts[edge.callee])}",
                f"{position(edge.pc)} {edge.cycles} {edge.instructions}",
            ]
    for function, files in rows.items():
        home = homes[function]
        # callgrind_annotate stumbles over a file in which no line has a cost, even one of 0.
        yield from ("", f"fl={home.file}", f"fn={function}", f"{starts[function]:#x} {home.line} 0")
        yield from files.pop(home.file, ())
        for other, costed in files.items():
            yield from (f"fi={other}", *costed)
    yield from ("", f"totals: {' '.join(map(str, totals))}")
