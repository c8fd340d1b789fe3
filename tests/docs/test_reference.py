"""The manual's commands, flags, options and machine fields are those of the code."""

import re
import runpy
import shlex
from typing import get_args, get_origin

import typer
from pydantic import BaseModel

from gfsim.cli import app
from gfsim.model.machine import Machine, load_machine, machine_names
from gfsim.runs.catalog import WORKLOADS
from gfsim.runs.plan import all_options
from gfsim.support.paths import shipped_names
from support.manual import DOCS, FENCED, PAGES, ROOT, prose, rows_with


def quoted(cells):
    return {name for cell in cells for name in re.findall(r"`([^`]+)`", cell)}


def column(page, heading, *others):
    return quoted(row[heading] for row in rows_with(DOCS / page, heading, *others))


def test_the_generated_pages_are_current():
    pages = runpy.run_path(str(ROOT / "scripts" / "manual_reference.py"))["pages"]()
    assert len(pages) == 2
    for path, text in pages.items():
        assert path.read_text() == text, "run scripts/manual_reference.py"


def typed_commands():
    for page in PAGES:
        blocks = [text for kind, text in FENCED.findall(page.read_text()) if kind == "sh"]
        lines = "".join(blocks).replace("\\\n", " ").splitlines()
        for line in (*lines, *re.findall(r"`([^`]+)`", prose(page))):
            if re.match(r"gfsim [a-z]", line):
                yield shlex.split(line, comments=True)[1:]


def test_the_examples_use_commands_and_flags_that_exist():
    examples = list(typed_commands())
    assert len(examples) > 100
    for words in examples:
        command = typer.main.get_command(app).commands[words[0]]
        if hasattr(command, "commands"):
            command = command.commands[words[1]]
        flags = {name for parameter in command.params for name in parameter.opts}
        assert {word for word in words if word.startswith("-")} <= flags, words


def test_the_tables_of_methods_have_every_value_and_its_claim():
    claims = {}
    for page in ("field.md", "modern.md"):
        names = set()
        for row in rows_with(DOCS / page, "Option", "Value", "Constant-time"):
            names = quoted([row["Option"]]) or names
            if row["Constant-time"]:
                for name in names:
                    claims.setdefault(name, {})[row["Value"].strip("`")] = row["Constant-time"]
    for name in ("scalar", "fixed_base"):
        rows = rows_with(DOCS / "curves.md", f"`{name}`", "Constant-time")
        claims[name] = {row[f"`{name}`"].strip("`"): row["Constant-time"] for row in rows}
    assert {"mul", "inv", "ring_mul", "crc_method"} < set(claims)
    for name, values in claims.items():
        claimed = {value: claim != "no" for value, claim in values.items()}
        assert claimed == {c.value: c.constant_time for c in all_options()[name].choices}, name


def fields(model, prefix=""):
    for name, field in model.model_fields.items():
        kinds = (field.annotation, *get_args(field.annotation))
        tables = [kind for kind in kinds if isinstance(kind, type) and issubclass(kind, BaseModel)]
        path = prefix + name + (".NAME" if get_origin(field.annotation) is dict else "")
        yield from fields(tables[0], f"{path}.") if tables else [path]


def test_the_machine_fields_are_those_of_the_code():
    described = {name.replace("MNEMONIC", "NAME") for name in column("machines.md", "Field")}
    assert described == set(fields(Machine))


def test_the_units_have_the_figures_of_xscale():
    heading = "`xscale`: latency, interval"
    rows = rows_with(DOCS / "machines.md", heading)
    units = load_machine("xscale").units
    assert {row["Unit"].strip("`"): row[heading] for row in rows} == {
        name: f"{unit.latency}, {unit.interval}" for name, unit in units.items()
    }


def test_what_is_shipped_is_listed():
    assert column("machines.md", "Machine") == set(machine_names())
    assert column("workloads.md", "Workload") == set(WORKLOADS)
    assert column("experiments.md", "Experiment") == set(shipped_names("experiments"))
