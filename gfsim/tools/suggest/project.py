"""A set of candidates as the files of a project: extension, machines, experiment and Verilog."""

import json
import os
import re
import shlex
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count, islice, product
from pathlib import Path

from gfsim.engines.rtl.cores import CORES
from gfsim.model.isa import Isa, encoding
from gfsim.model.machine import Machine, load_machine
from gfsim.model.options import declared_options, paths_of
from gfsim.model.point import Point
from gfsim.runs.plan import MACHINE_PREFIX, Plan
from gfsim.runs.user_files import UserFiles
from gfsim.support.errors import InputError
from gfsim.support.paths import resource
from gfsim.tools.hardware.machine_files import Fields, field_lines, inherited_fields
from gfsim.tools.suggest import texts
from gfsim.tools.suggest.candidates import Candidate
from gfsim.tools.suggest.costs import Costs

EXTENSION, MACHINE, EXPERIMENT = "extension.toml", "machine.toml", "experiment.toml"
IBEX = "ibex.toml"
FILE_NAME = re.compile(r"(extension|machine|experiment|ibex)\.toml|fused\d+\.v")
_ORIGIN = "# Found by `gfsim suggest`."
_SEARCH_FLAG = re.compile(r"(-I|-L|-isystem|-include|@)(.*)")


@dataclass(frozen=True)
class Proposal:
    """A candidate with a name and a place in the encoding space."""

    candidate: Candidate
    mnemonic: str
    opcode: str
    funct3: int
    formula: str
    depth: int
    latency: int


def _free_mnemonics(isa: Isa, machine: Machine) -> Iterator[str]:
    taken = {*isa.features, *machine.units}
    return (name for number in count(1) if (name := f"fused{number}") not in taken)


def proposals_of(candidates: Sequence[Candidate], isa: Isa, costs: Costs) -> list[Proposal]:
    names = _free_mnemonics(isa, costs.machine)
    used = {(each.match & 0x7F, each.match >> 12 & 7) for each in isa.instructions}
    slots = product(("custom-1", "custom-2", "custom-0"), range(8))
    free = [slot for slot in slots if (encoding.OPCODES[slot[0]], slot[1]) not in used]
    if len(free) < len(candidates):
        raise InputError(
            f"{isa.name} leaves {len(free)} values of opcode and funct3 free, and each new "
            "instruction takes one. Ask for fewer --instructions."
        )
    return [
        Proposal(
            each,
            name,
            *slot,
            texts.formula(each.pattern, costs.machine.xlen),
            costs.depth(each.shape),
            costs.latency(each.shape),
        )
        for each, name, slot in zip(candidates, names, free, strict=False)
    ]


@dataclass(frozen=True)
class Project:
    # Those of the baselines, which have one ISA and one machine.
    plans: Sequence[Plan]
    costs: Costs
    proposals: Sequence[Proposal]
    folder: Path

    def files(self) -> dict[str, bytes]:
        machine = self.costs.machine
        files = {EXTENSION: self._extension(), MACHINE: self._machine()}
        files[EXPERIMENT] = self._experiment()
        runs_on_ibex = machine.rtl in CORES and CORES[machine.rtl].package == "ibex"
        if machine.xlen == 32 and not runs_on_ibex:
            files[IBEX] = self._ibex()
        for each in self.proposals:
            module = texts.verilog(each.mnemonic, each.candidate.pattern, machine.xlen)
            files[f"{each.mnemonic}.v"] = module
        return {name: os.fsencode(text) for name, text in files.items()}

    def possible_files(self, instructions: int) -> dict[str, bytes]:
        """Its files, and an empty one for each module that may still be found."""
        names = islice(_free_mnemonics(self._isa, self.costs.machine), instructions)
        return {f"{name}.v": b"" for name in names} | self.files()

    def point(self, plan: Plan) -> Point:
        """That of `plan` with this project's instructions."""
        # The machine file has these.
        settings = _without_machine(plan.point.settings)
        isa, machine = (str(self.folder / name) for name in (EXTENSION, MACHINE))
        return replace(plan.point, isa=isa, machine=machine, settings=settings)

    @property
    def _isa(self) -> Isa:
        assert self.plans[0].isa is not None
        return self.plans[0].isa

    def _path(self, path: Path) -> str:
        relative = os.path.relpath(path.resolve(), self.folder.resolve())
        return relative if relative.startswith("../") else f"./{relative}"

    def _base(self) -> str:
        """The ISA that was given, as a file in the folder must name it."""
        own = (each for each in self._isa.extensions if each.file.parent != resource("isa-ext"))
        paths = {each.name: self._path(each.file) for each in own}
        return "+".join(paths.get(part, part) for part in self._isa.name.split("+"))

    def _extension(self) -> str:
        taken = {each.name for each in self._isa.extensions}
        name = next(n for n in (f"suggested{k or ''}" for k in count()) if n not in taken)
        lines = [_ORIGIN, f'name = "{name}"']
        if self._isa.name != "base":
            lines.append(f"extends = {_toml(self._base())}")
        for each in self.proposals:
            lines += ["", *self._instruction(each)]
        return "\n".join([*lines, ""])

    def _instruction(self, proposal: Proposal) -> Iterator[str]:
        candidate, pattern = proposal.candidate, proposal.candidate.pattern
        yield from (f"# {line}" for line in textwrap.wrap(proposal.formula, 98))
        yield "[[instruction]]"
        yield f'mnemonic = "{proposal.mnemonic}"'
        yield f'opcode = "{proposal.opcode}"'
        yield f"funct3 = {proposal.funct3}"
        if immediate := candidate.immediate:
            sign = ", signed = true" if immediate.signed else ""
            yield f"immediate = {{ bits = {immediate.bits}{sign} }}"
        else:
            yield f"funct{2 if {'rs3', 'rd2'} & {*candidate.reads, *candidate.writes} else 7} = 0"
        yield f"reads = {_toml(candidate.reads)}"
        yield f"writes = {_toml(candidate.writes)}"
        unit = "alu" if self._fits_alu(proposal) else proposal.mnemonic
        yield f'unit = "{unit}"  # about {proposal.depth} gates deep'
        yield f'verilog = "{proposal.mnemonic}.v"'
        forms = self._isa.forms(self.costs.machine.xlen)
        yield f'replaces = """\n{texts.assembly(pattern, forms)}\n"""'
        yield f'semantics = """\n{texts.cxx(pattern)}\n"""'

    def _fits_alu(self, proposal: Proposal) -> bool:
        return proposal.latency == self.costs.machine.units["alu"].latency == 1

    def _units(self, costs: Costs) -> Fields:
        return {
            f"units.{each.mnemonic}.latency": costs.latency(each.candidate.shape)
            for each in self.proposals
            if not self._fits_alu(each)
        }

    def _machine(self) -> str:
        fields: Fields = {"name": f"{self.costs.machine.name}-suggested"}
        fields |= inherited_fields(self.plans[0], self.folder / MACHINE) | self._units(self.costs)
        remark = f"{_ORIGIN} An instruction that needs more than a cycle has a unit of its own."
        return "\n".join([remark, *field_lines(fields), ""])

    def _ibex(self) -> str:
        ibex = load_machine("ibex")
        with_all: Machine = ibex.model_copy(update={"units": self.costs.machine.units | ibex.units})
        fields: Fields = {"name": "ibex-suggested", "extends": "ibex"}
        fields |= self._units(Costs(self._isa, with_all, self.costs.cycle_depth))
        remark = f"{_ORIGIN} The same instructions in Ibex, for --engine rtl."
        return "\n".join([remark, *field_lines(fields), ""])

    def _experiment(self) -> str:
        lines = [f"# gfsim sweep {EXPERIMENT} -o results"]
        for plan in self.plans:
            keys = {**self._axes(plan), "isa": [self._base(), EXTENSION], "machine": MACHINE}
            keys |= self._options(plan)
            lines += ["", "[[sweep]]", *(f"{key} = {_toml(value)}" for key, value in keys.items())]
        lines += ["", "[report]", f"baseline = {{ isa = {_toml(self._isa.name)} }}"]
        return "\n".join([*lines, ""])

    def _axes(self, plan: Plan) -> dict[str, object]:
        point, files = plan.point, UserFiles(plan.folder)
        axes: dict[str, object] = {"workload": plan.workload.name}
        if plan.workload.hosted:
            axes["workload"] = self._path(files.locate(point.workload))
        elif point.curve:
            is_file = files.has(point.curve)
            axes["curve"] = self._path(files.locate(point.curve)) if is_file else point.curve
        for name in ("preset", "engine", "seed", "max_instructions"):
            if getattr(point, name) != getattr(Point, name):
                axes[name] = getattr(point, name)
        return axes

    def _options(self, plan: Plan) -> dict[str, str]:
        """With paths from the folder."""
        declared = declared_options(plan.layers)
        options = _without_machine(plan.identity["settings"])
        for name, value in options.items():
            if declared[name].names_file or declared[name].names_files:
                options[name] = ",".join(map(self._path, paths_of(plan.options[name])))
            elif name == "compiler" and "/" in value:
                options[name] = plan.toolchain.compiler
            elif name == "cflags" and not plan.workload.folder:
                options[name] = shlex.join(self._flags(shlex.split(value), plan.folder))
        if plan.options.get("check") == "none" and self._isa.name == "base":
            options |= {} if plan.options["expect"] else {"check": "base"}
        return options

    def _flags(self, flags: Sequence[str], start: Path) -> Iterator[str]:
        names_path = False
        for flag in flags:
            found = _SEARCH_FLAG.fullmatch(flag)
            if names_path:
                yield self._path(start / flag)
            else:
                yield found[1] + self._path(start / found[2]) if found and found[2] else flag
            names_path = bool(found and not found[2])


def _without_machine(settings: Mapping[str, str]) -> dict[str, str]:
    return {k: v for k, v in settings.items() if not k.lower().startswith(MACHINE_PREFIX)}


def _toml(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
