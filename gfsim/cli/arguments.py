"""The arguments that several commands share."""

from typing import Annotated

import typer

from gfsim.support.errors import InputError

WorkloadArgument = Annotated[
    str, typer.Argument(help="A workload's name, or your own .c, .S or ELF file.")
]
CurveOption = Annotated[
    str | None, typer.Option("--curve", help="A NIST or SEC name, or a file.  [default: B-233]")
]
IsaOption = Annotated[
    str,
    typer.Option(
        "--isa",
        help="Extensions and extension files, joined by + (zbb+mulgf), or a string (rv32imac).",
    ),
]
PresetOption = Annotated[
    str, typer.Option("--preset", help="constant-time, fastest, thesis or generic.")
]
MachineOption = Annotated[str, typer.Option("--machine", help="A machine's name or file.")]
EngineOption = Annotated[str, typer.Option("--engine", help="builtin, gem5, rtl or native.")]
SeedOption = Annotated[int, typer.Option("--seed", min=0, help="Chooses the inputs.")]
SetOption = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="KEY=VALUE",
        help="A kernel option (mul=comb) or a machine field (machine.gf.latency=5).",
    ),
]
MaxInstructionsOption = Annotated[
    int, typer.Option("--max-instructions", min=1, help="Stop a guest that runs for longer.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def parse_settings(pairs: list[str] | None, flag: str = "--set") -> dict[str, str]:
    settings: dict[str, str] = {}
    for pair in pairs or ():
        key, equals, value = (part.strip() for part in pair.partition("="))
        if not equals:
            raise InputError(f"{flag} takes KEY=VALUE, such as mul=comb, not {pair!r}.")
        if settings.setdefault(key, value) != value:
            raise InputError(f"{flag} gives {key} two values: {settings[key]!r} and {value!r}.")
    return settings
