"""gfsim bench"""

import json
from dataclasses import asdict
from typing import Annotated

import typer

from gfsim.cli import arguments
from gfsim.cli.output import console, print_table


def command(
    curves: Annotated[
        list[str] | None,
        typer.Option("--curve", help="A name or a file.  [default: all]"),
    ] = None,
    settings: arguments.SetOption = None,
    as_json: arguments.JsonOption = False,
) -> None:
    """Time the native constant-time kernels beside the host's OpenSSL."""
    from gfsim.crypto.curves.named import all_curves
    from gfsim.engines.native.engine import multiplier_notes
    from gfsim.tools.bench import bench_plan, time_curve
    from gfsim.tools.library import idle_settings

    options = arguments.parse_settings(settings)
    names = curves or [curve.name for curve in all_curves()]
    plans = [bench_plan(name, options) for name in names]
    progress = console(stderr=True)
    for note in (*multiplier_notes(), *idle_settings(plans, "bench")):
        progress.print(note)
    timings = []
    for plan in plans:
        with progress.status(f"Timing {plan.identity['curve']}"):
            timings += time_curve(plan)
    if disturbed := [f"{t.curve} {t.operation}" for t in timings if t.disturbed]:
        progress.print(f"The host is too busy to trust the times of {', '.join(disturbed)}.")
    if as_json:
        print(json.dumps([asdict(timing) for timing in timings], indent=2))
        return
    kind = "constant-time" if all(plan.constant_time for plan in plans) else "not constant-time"
    print_table(
        f"Native, {kind}, in TSC ticks (the least of many calls)",
        ("curve", "operation", "gfsim", "OpenSSL", "times as fast"),
        (
            (
                timing.curve,
                timing.operation,
                f"{timing.cycles:,}",
                f"{timing.openssl_cycles:,}",
                f"{timing.openssl_cycles / timing.cycles:.2f}",
            )
            for timing in timings
        ),
        text_columns=2,
    )
