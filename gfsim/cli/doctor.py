"""`gfsim doctor`."""

from collections.abc import Callable
from functools import partial

from gfsim.support.errors import GfsimError, RunError


def command() -> None:
    """Check the compilers and engines, and build what they need once."""
    from gfsim.support.paths import cache_folder

    required: dict[str, Callable[[], str]] = {
        "host compiler": partial(_compiler, native=True),
        "RISC-V compiler": partial(_compiler, native=False),
        "builtin": partial(_engine, "builtin"),
        "native": partial(_engine, "native"),
        "cache": lambda: str(cache_folder()),
    }
    broken = [name for name, probe in required.items() if not _report(name, probe, "PROBLEM")]
    _report("gem5", partial(_engine, "gem5"), "optional")
    _report("rtl", partial(_engine, "rtl"), "optional")
    for name in ("multipliers", "cell library", "Ibex synthesis"):
        _report(name, partial(_hardware, name), "optional")
    if broken:
        raise RunError(f"not ready: {', '.join(broken)}.")


def _report(name: str, probe: Callable[[], str], verdict_on_failure: str) -> bool:
    try:
        print(f"{name:17}{'ok':10}{probe()}")
    except GfsimError as error:
        print(f"{name:17}{verdict_on_failure:10}{error}")
        return False
    return True


def _compiler(native: bool) -> str:
    """Its version, once it has built a program with gfsim's runtime."""
    from gfsim.build.compiling import build, header_folder
    from gfsim.build.toolchain import compiler_version
    from gfsim.engines import load_engine
    from gfsim.model.sources import TranslationUnit
    from gfsim.model.target import Target, host_target

    target = host_target() if native else Target(32, native=False, features=frozenset())
    platform = load_engine("native" if native else "builtin").platform
    toolchain = platform.toolchain(target)
    source = header_folder({"probe.c": "#include <string.h>\nint main(void) { return 0; }\n"})
    build([TranslationUnit(source / "probe.c"), *platform.runtime(toolchain)], toolchain)
    return compiler_version(toolchain.compiler)


def _hardware(need: str) -> str:
    """The tools of `gfsim hardware`."""
    from gfsim.tools.hardware import delay, liberty, mapping, synthesis, verification

    yosys = synthesis.short_yosys_version()
    if need == "multipliers":
        return f"{yosys} and {verification.find_simulator()}"
    if need == "cell library":
        return f"{delay.sta_version()} and {liberty.default_liberty()}"
    mapping.require_system_verilog()
    return yosys


def _engine(name: str) -> str:
    from gfsim.engines import load_engine

    engine = load_engine(name)
    engine.prepare()
    return engine.diagnose()
