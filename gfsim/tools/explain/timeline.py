"""A stretch of a run cycle by cycle: as text, as a figure, and as a log for the Konata viewer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from gfsim.engines.builtin.results import Line, Simulation
from gfsim.support.errors import InputError
from gfsim.tools.explain.annotate import disassembly

if TYPE_CHECKING:
    from gfsim.analysis.figures import Chart

KONATA_HEADER = "Kanata\t0004"
MOST_DRAWN = 80
# An instruction waits for these before it issues. Any other cause holds up the ones after it.
_WAITS = ("icache", "load_use", "dependency", "unit", "fetch")
_LONGEST_SPELT_OUT = 8


class Span(NamedTuple):
    cause: str
    start: int
    cycles: int


@dataclass(frozen=True)
class TimelineRow:
    pc: int
    text: str
    # In order of time, from the stretch's first cycle.
    spans: Sequence[Span]

    @property
    def issued(self) -> int:
        return next(span.start for span in self.spans if span.cause == "issue")

    @property
    def stalls(self) -> str:
        return ", ".join(f"{s.cause} {s.cycles:,}" for s in self.spans if s.cause != "issue")


def first_line(lines: Sequence[Line], pc: str | None) -> Line:
    """Of a function's executed instructions, the one at `pc`, or else the first."""
    if pc is None:
        return lines[0]
    found = [line for line in lines if f"{line.pc:x}" == pc.lower().removeprefix("0x").lstrip("0")]
    if not found:
        raise InputError(
            f"--from {pc}: {lines[0].function} executed no instruction there. "
            "Without --timeline, annotate lists their addresses."
        )
    return found[0]


def timeline_rows(simulation: Simulation) -> list[TimelineRow]:
    lines = {line.pc: line for line in simulation.lines}
    rows: list[TimelineRow] = []
    # The first instruction may share its cycle with one that is not shown.
    now = 0 if simulation.timeline[0][1]["issue"] else 1
    for pc, spent in simulation.timeline:
        spans = []
        for cause in dict.fromkeys((*_WAITS, "issue", *spent)):
            if cause == "issue" and not spent[cause]:
                spans.append(Span(cause, now - 1, 1))
            elif spent[cause]:
                spans.append(Span(cause, now, spent[cause]))
            now += spent[cause]
        text = " ".join(disassembly(lines[pc], simulation.program).split())
        rows.append(TimelineRow(pc, text, spans))
    return rows


def timeline_text(rows: Sequence[TimelineRow]) -> Iterator[str]:
    """A column a cycle, but for long stalls, whose middle is left out."""
    yield f"{'pc':>8} {'issues':>6}  {'instruction':30} # issues, . waits, = holds up the next"
    left_out = 0
    for row in rows:
        picture, indent = "", row.spans[0].start - left_out
        for cause, _, cycles in row.spans:
            mark = "#" if cause == "issue" else "." if cause in _WAITS else "="
            shown = mark * cycles if cycles <= _LONGEST_SPELT_OUT else f"{3 * mark}~{3 * mark}"
            picture += shown
            left_out += cycles - len(shown)
        drawn = f"{' ' * indent}{picture}  {row.stalls}"
        yield f"{row.pc:8x} {row.issued:6}  {row.text:30} {drawn}".rstrip()


def konata_text(rows: Sequence[TimelineRow]) -> str:
    """Each cause is a stage. The format's time runs forwards only."""
    events = []
    for number, row in enumerate(rows):
        start, end = row.spans[0].start, row.spans[-1].start + row.spans[-1].cycles
        label = f"L\t{number}\t0\t{row.pc:x}: {row.text}"
        events += [(start, f"I\t{number}\t{number}\t0"), (start, label)]
        for cause, begin, cycles in row.spans:
            events += [
                (begin, f"S\t{number}\t0\t{cause}"),
                (begin + cycles, f"E\t{number}\t0\t{cause}"),
            ]
        events.append((end, f"R\t{number}\t{number}\t0"))
    lines, now = [KONATA_HEADER, "C=\t0"], 0
    for cycle, event in sorted(events, key=lambda each: each[0]):
        lines += [f"C\t{cycle - now}", event] if cycle > now else [event]
        now = cycle
    return "".join(f"{line}\n" for line in lines)


def timeline_chart(rows: Sequence[TimelineRow], name: str, title: str) -> "Chart":
    import pandas as pd

    from gfsim.analysis.drawing.timeline import draw
    from gfsim.analysis.figures import Chart

    data = pd.DataFrame(
        {"row": number, "pc": f"{row.pc:#x}", "instruction": row.text, **span._asdict()}
        for number, row in enumerate(rows)
        for span in row.spans
    )
    return Chart(name, title, "", data, lambda figure: draw(figure, data))
