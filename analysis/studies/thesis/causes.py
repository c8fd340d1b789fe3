"""The measurements that account for the differences from the thesis."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING

import pandas as pd

from gfsim.analysis.figures import Chart, make_chart
from gfsim.analysis.report import Item
from gfsim.analysis.results import Results
from gfsim.analysis.studies.thesis.claims import cpi_fall
from gfsim.analysis.studies.thesis.runs import (
    AFFINE,
    CONDITIONS,
    MULGF,
    PRODUCTS,
    SHIPPED,
    SMALL_CACHES,
    SOFTWARE,
    WORD_PRODUCT,
    Runs,
    cpi,
    misses,
    mix_share,
    per_call,
    profile,
)
from gfsim.model.report_spec import FigureSpec

if TYPE_CHECKING:
    from matplotlib.figure import Figure

AllRuns = Mapping[str, Runs]

# The word product's share of the cycles, and MULGF's saving: ECDH, ECDSA and the mean.
_PUBLISHED = ((55, 55), (18, 17), (34, 33))
_PUBLISHED_WORD_CYCLES = 500
# The cycles of all else in its ECDH, for each word product.
_PUBLISHED_REST = _PUBLISHED_WORD_CYCLES * (100 / _PUBLISHED[0][0] - 1)
_INSTRUCTION_BYTES = 4


def explanations(results: Results, runs: AllRuns) -> list[Item]:
    sizes = FigureSpec(
        name="cache-size",
        title="ECDH with a direct-mapped instruction cache",
        kind="line",
        x=["machine.icache.size"],
        metric="cpi",
    )
    return [
        _share(runs),
        _share_chart(runs),
        _registers(runs),
        _caches(runs),
        make_chart(results.where(label="cache size"), sizes),
        _message(runs),
        _rankings(runs),
        _accumulation(runs),
    ]


def _share(runs: AllRuns) -> str:
    def word_and_rest(label: str) -> tuple[float, float]:
        record = runs[label].task()[SOFTWARE]
        word = per_call(record, WORD_PRODUCT)
        return word, record.cycles / profile(record, WORD_PRODUCT, "calls") - word

    (word, rest), (slow_word, slow_rest) = word_and_rest(SHIPPED), word_and_rest("-O0")
    share = _PUBLISHED[0][0]
    return (
        "A. The code around the word product. MULGF saves what the word product took, in the "
        f"thesis and here. In ECDH on B-233 a word product takes {word:.0f} cycles, against the "
        f"thesis's {_PUBLISHED_WORD_CYCLES}. All else takes {rest:.0f} cycles for each word "
        f"product, where the thesis's share of {share}% implies "
        f"{_PUBLISHED_REST:.0f}. MIRACL serves any field, with "
        "recursion and operands of any length, while gfsim's kernels are compiled for one field "
        "into straight-line code. With -O0 they keep their loops and calls: the word product then "
        f"takes {slow_word:.0f} cycles and all else {slow_rest:.0f}, and the saving goes from "
        f"{runs[SHIPPED].task().saving(PRODUCTS):.0f}% to "
        f"{runs['-O0'].task().saving(PRODUCTS):.0f}%. MIRACL is no part of this sweep."
    )


def _registers(runs: AllRuns) -> str:
    def memory(label: str) -> str:
        task = runs[label].task()
        before, after = (mix_share(task[v], "load", "store") for v in (SOFTWARE, MULGF))
        return f"{before:.0f}% in software and {after:.0f}% with MULGF"

    def saving(label: str) -> str:
        return f"{runs[label].task().saving(PRODUCTS):.0f}%"

    return (
        "B. RISC-V against ARM, and the compiler. The thesis's word product accessed its local "
        "variables in memory, and GCC keeps ours in registers. In ECDH, loads and stores are "
        f"{memory(SHIPPED)}. Held to the 14 registers that ARM offers, they are "
        f"{memory('14 registers')}, and the saving goes from {saving(SHIPPED)} to "
        f"{saving('14 registers')}. With -O0, which keeps every variable in memory, they are "
        f"{memory('-O0')}; the thesis itself used -O2. ARM's conditional execution and free "
        "shifts have no counterpart to measure."
    )


def _caches(runs: AllRuns) -> str:
    def change(label: str) -> str:
        task = runs[label].task()
        before, after = (cpi(task[variant | SMALL_CACHES]) for variant in (SOFTWARE, MULGF))
        return f"from {before:.2f} to {after:.2f}"

    task = runs[SHIPPED].task()
    before, after = (task[variant | SMALL_CACHES] for variant in (SOFTWARE, MULGF))
    falls = sum(cpi_fall(runs[label].task()) > 0 for label in CONDITIONS)
    product = sum(per_call(after, name, "instructions") for name in ("gf_poly_mul", "gf_reduce"))
    return (
        "C. Which code fits in 1 KiB. Our software word product is a short loop that stays in the "
        "cache, and MULGF takes away just those hits. What remains is a field product of "
        f"{_INSTRUCTION_BYTES * product:,.0f} bytes of straight-line code. So in ECDH the "
        f"instruction misses go from {misses(before, 'icache'):,.0f} to "
        f"{misses(after, 'icache'):,.0f}, but the CPI {change(SHIPPED)}. The thesis has it the "
        "other way round: it reports that the word product's code burdened the cache. With ours "
        f"unrolled the CPI goes {change('unrolled')}, and with -O0, where the rest stays in loops, "
        f"{change('-O0')}. It falls under {falls} of our {len(CONDITIONS)} conditions. "
        f"Data misses go from {misses(before, 'dcache'):,.0f} to "
        f"{misses(task[PRODUCTS | SMALL_CACHES], 'dcache'):,.0f} with MULGF for products, and to "
        f"{misses(after, 'dcache'):,.0f} once it also replaces the table of squares."
    )


def _message(runs: AllRuns) -> str:
    short, long = (runs[label].task("ecdsa-sign") for label in (SHIPPED, CONDITIONS[-1]))
    size = int(long[SOFTWARE].options["message_bytes"])
    per_byte = profile(long[SOFTWARE], "gfsim_digest", "inclusive_cycles") / size
    implied = 45 / 18 * profile(long[SOFTWARE], WORD_PRODUCT, "inclusive_cycles") / per_byte
    return (
        "D. The message. The thesis signs a file of unstated length, and times reading it. Our "
        f"message lies in memory, and SHA-1 takes {per_byte:.0f} cycles a byte. With 1 KiB the "
        f"hash is {short.share('gfsim_digest'):.1f}% of a signature on B-233, and MULGF saves "
        f"{short.saving(PRODUCTS):.0f}%. With 2 MiB it is {long.share('gfsim_digest'):.0f}%, and "
        f"MULGF saves {long.saving(PRODUCTS):.0f}%. The thesis's 45% of hashing to 18% of word "
        f"products would take {implied / (1 << 20):.1f} MiB here. Two of the five benchmarks "
        "hash, so the length moves every mean."
    )


def _rankings(runs: AllRuns) -> str:
    def inversion_in_products(label: str) -> float:
        record = runs[label].task()[SOFTWARE | AFFINE]
        return per_call(record, "gf_inv") / per_call(record, "gf_mul")

    shipped = runs[SHIPPED]
    karatsuba = shipped.task("field-mul", "B-163")[{"mul": "karatsuba", "isa": "base"}]
    words = profile(karatsuba, WORD_PRODUCT, "calls")
    jacobian, affine = (shipped.task()[SOFTWARE | variant] for variant in ({}, AFFINE))
    products_spared = profile(jacobian, "gf_mul", "calls") - profile(affine, "gf_mul", "calls")
    inversions = profile(affine, "gf_inv", "calls") - profile(jacobian, "gf_inv", "calls")
    return (
        "E. Which method wins. Projective coordinates win where an inversion "
        f"costs more than {products_spared / inversions:.1f} field products, by the calls of ECDH "
        f"on B-233. In our software it costs {inversion_in_products(SHIPPED):.1f}. Likewise, "
        f"Karatsuba's {words:.0f} word products on B-163 take "
        f"{profile(karatsuba, WORD_PRODUCT, 'inclusive_cycles'):,.0f} cycles, and our whole comb "
        f"{shipped.method('comb', 'base'):,.0f}. At the thesis's {_PUBLISHED_WORD_CYCLES} cycles a "
        f"word product, its comb must have taken over {words * _PUBLISHED_WORD_CYCLES:,.0f}; ours "
        f"takes {runs['-O0'].method('comb', 'base'):,.0f} with -O0. With MULGF a word product "
        "is hardly dearer than the additions that Karatsuba spends to avoid it: his method takes "
        f"{shipped.method('karatsuba', 'mulgf'):.0f} cycles, and the schoolbook "
        f"{shipped.method('schoolbook', 'mulgf'):.0f}."
    )


def _accumulation(runs: AllRuns) -> str:
    task = runs["MLAGF"].task()
    before, after = (task[{"mul": "schoolbook", "isa": isa}] for isa in ("mulgf", "mlagf"))
    words = (before.mix or {})["mulgf"]
    spared = (before.cycles - after.cycles) / words
    return (
        "F. MLAGF. It spares at most two XORs for each word product. In ECDH with the schoolbook "
        f"product it saves {spared:.1f} cycles for each, out of {before.cycles / words:.1f}. Out "
        f"of the {_PUBLISHED_REST:.0f} that paragraph A finds in the thesis, the same gain would "
        f"be {100 * spared / _PUBLISHED_REST:.1f}%."
    )


def _share_chart(runs: AllRuns) -> Chart:
    rows = [
        (label, task.workload, task.curve, task.share(WORD_PRODUCT), task.saving(PRODUCTS))
        for label in CONDITIONS
        for task in runs[label].tasks()
    ]
    rows += [("thesis", "", "", *published) for published in _PUBLISHED]
    data = pd.DataFrame(rows, columns=["condition", "workload", "curve", "share", "saving"])
    caption = (
        "A mark for each benchmark, over the thesis's software, with MULGF for products alone. "
        "On the line, the saving equals the share."
    )
    title = "MULGF saves the word product's share"
    return Chart("share", title, caption, data, partial(_draw_shares, data))


def _draw_shares(data: pd.DataFrame, figure: "Figure") -> None:
    from gfsim.analysis.drawing import layout
    from gfsim.analysis.drawing.style import looks_by_position

    axes = figure.subplots()
    axes.plot([0, 100], [0, 100], color="0.5", linewidth=0.5)
    groups = data.groupby("condition", sort=False)
    entries = []
    for look, (condition, points) in zip(looks_by_position(groups.ngroups), groups, strict=True):
        (marks,) = axes.plot(points["share"], points["saving"], **look.line())
        marks.set_linestyle("none")
        entries.append((marks, str(condition)))
    axes.set(xlim=(0, 100), ylim=(0, 100), ylabel="Saving in cycles (%)")
    axes.set_xlabel("Word product's share of the software's cycles (%)")
    layout.number_axis(axes.xaxis)
    layout.number_axis(axes.yaxis)
    layout.add_legend(figure, entries)
