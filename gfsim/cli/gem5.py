"""`gfsim gem5 patch`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer(help="Prepare your own gem5 for gfsim.", no_args_is_help=True)


@app.command("patch")
def patch(
    checkout: Annotated[Path, typer.Argument(metavar="DIR", help="The top of a gem5 checkout.")],
    isa: Annotated[
        str, typer.Option("--isa", help="Extension files to add to MULGF and MLAGF; + combines.")
    ] = "mlagf",
    revert: Annotated[bool, typer.Option("--revert", help="Take the patch out again.")] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Print the changes as a diff, and make none.")
    ] = False,
) -> None:
    """Add the custom instructions and the profiler to a gem5 checkout."""
    from gfsim.engines.gem5 import patch as patcher
    from gfsim.engines.gem5.needs import checkout_offer, unmet_needs
    from gfsim.model.isa import load_isa

    version = patcher.checkout_version(checkout)
    if revert:
        changes = patcher.plan_revert(checkout)
    else:
        changes = patcher.plan_patch(checkout, load_isa(isa))
        if unmet := unmet_needs(checkout_offer(checkout)):
            print(
                f"Warning: gfsim cannot find {', '.join(unmet)} in {checkout}. Once built, this "
                "gem5 will be refused for any run that needs them. docs/gem5.md lists the "
                "versions that gfsim knows.",
                file=sys.stderr,
            )
    if dry_run:
        print("".join(change.diff() for change in changes), end="")
        return
    patcher.apply(checkout, changes)
    for change in changes:
        print(f"{change.verb:7} {change.path}")
    if not changes:
        print(f"{checkout} {'holds no patch' if revert else 'is already patched'}: nothing to do.")
        return
    if not revert:
        tested = ", ".join(patcher.TESTED_VERSIONS)
        doubt = "" if version in patcher.TESTED_VERSIONS else " This version is not among them."
        print(f"Patched gem5 {version}. Versions on which the patch is tested: {tested}.{doubt}")
    print(f"Now rebuild gem5 for RISC-V, as its manual says: {patcher.BUILD_MANUAL}")
