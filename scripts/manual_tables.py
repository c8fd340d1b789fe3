"""Refreshes the simulated tables and figures of the manual's results pages.

A comment before a table or an image says where it comes from:

    <!-- table of core: name = "speedup" -->
    <!-- table of core: rows = "curve", columns = "isa", where = { workload = "ecdh" } -->
    <!-- figure of core: name = "speedup" -->

`name` takes a table or a figure from the experiment's report. Without it, the keys are those of
`[[report.table]]`. `only = { HEADING = [CELL, ...] }` keeps some of a table's rows, and
`without = [HEADING, ...]` drops columns.
"""

import argparse
import re
import shutil
import sys
import tomllib
from pathlib import Path
from typing import Any

import gfsim
from gfsim.analysis.results import load_results
from gfsim.analysis.tables import make_table
from gfsim.model.report_spec import TableSpec

ROOT = Path(__file__).resolve().parents[1]
MARKED = re.compile(
    r"^(?P<marker><!-- (?P<kind>table|figure) of (?P<experiment>\S+): (?P<keys>.*) -->\n)"
    r"(?:(?:\|.*\n)+|!\[.*\]\((?P<image>.*)\)\n)?",
    re.MULTILINE,
)


def run(experiment: str, folder: Path, jobs: int | None) -> None:
    example = ROOT / experiment / "experiment.toml"
    gfsim.sweep(example if example.exists() else experiment, folder, jobs=jobs)


def table(folder: Path, keys: dict[str, Any]) -> str:
    only, without = keys.pop("only", {}), keys.pop("without", [])
    if "name" in keys:
        text = (folder / "tables" / f"{keys['name']}.md").read_text()
    else:
        text = make_table(load_results(folder), TableSpec.model_validate(keys)).markdown()
    header, rule, *rows = (
        line[2:-2].split(" | ") for line in text.splitlines() if line.startswith("| ")
    )
    if unknown := {*only, *without} - set(header):
        raise gfsim.InputError(f"the table has no column {min(unknown)}, only {header}")
    for heading, cells in only.items():
        column = header.index(heading)
        if unknown := set(cells) - {row[column] for row in rows}:
            raise gfsim.InputError(f"no row has {min(unknown)} under {heading}")
        rows = [row for row in rows if row[column] in cells]
    kept = [column for column, heading in enumerate(header) if heading not in without]
    return "".join(f"| {' | '.join(row[i] for i in kept)} |\n" for row in (header, rule, *rows))


def refreshed(page: Path, folders: dict[str, Path]) -> str:
    """The page's new text. Its images are replaced on the way."""

    def replacement(found: re.Match[str]) -> str:
        if (folder := folders.get(found["experiment"])) is None:
            return found[0]
        keys = tomllib.loads(f"keys = {{ {found['keys']} }}")["keys"]
        if found["kind"] == "figure":
            image = folder / "figures" / f"{keys['name']}.png"
            shutil.copyfile(image, page.parent / found["image"])
            return found[0]
        try:
            return found["marker"] + table(folder, keys)
        except gfsim.InputError as error:
            raise gfsim.InputError(f"{page}: {found['marker']}{error}") from error

    return MARKED.sub(replacement, page.read_text())


def check_complete(folder: Path) -> None:
    """A mean over some of the points would pass for a mean over all."""
    summary = load_results(folder).summary
    if summary.failed or not summary.finished:
        raise gfsim.InputError(f"the sweep in {folder} is unfinished, or has failed points")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("experiments", nargs="*", help="default: all that the pages name")
    parser.add_argument(
        "--results", type=Path, default=ROOT / "results", help="has a folder for each experiment"
    )
    parser.add_argument("--pages", type=Path, default=ROOT / "docs" / "results")
    parser.add_argument("--no-run", action="store_true", help="only read the result folders")
    parser.add_argument("-j", "--jobs", type=int, help="points at once; default: all cores")
    arguments = parser.parse_args()

    pages = sorted(arguments.pages.glob("*.md"))
    named = {found["experiment"] for page in pages for found in MARKED.finditer(page.read_text())}
    if unknown := set(arguments.experiments) - named:
        parser.error(f"no page uses {min(unknown)}. They use {', '.join(sorted(named))}.")
    folders = {name: arguments.results / name for name in arguments.experiments or sorted(named)}
    for experiment, folder in folders.items():
        if not arguments.no_run:
            run(experiment, folder, arguments.jobs)
        check_complete(folder)
    for page in pages:
        if (text := refreshed(page, folders)) != page.read_text():
            page.write_text(text)
            print(f"Changed {page}. Check the sentences around its tables.")


if __name__ == "__main__":
    try:
        main()
    except (gfsim.GfsimError, OSError) as error:
        sys.exit(str(error))
