"""`gfsim cache`."""

from typing import Annotated

import typer


def command(
    prune: Annotated[
        int | None,
        typer.Option(
            min=0,
            max=100_000,
            metavar="DAYS",
            help="Delete what was last used more than DAYS ago. 0 deletes everything.",
        ),
    ] = None,
) -> None:
    """Show the size of the cache, or prune it."""
    from gfsim.cli.output import print_table
    from gfsim.support.cache import cached_bytes, prune_cache
    from gfsim.support.paths import cache_folder

    if prune is not None:
        print(f"Freed {prune_cache(prune) / 1e6:,.1f} MB.")
    sizes = cached_bytes()
    rows = [*sizes.most_common(), ("total", sizes.total())]
    print_table(
        str(cache_folder()), ["Folder", "MB"], [(name, f"{size / 1e6:,.1f}") for name, size in rows]
    )
