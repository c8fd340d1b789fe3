"""The command line: a thin layer over the Python API, with one module a command."""

import gc
import os
import signal
import sys
from contextlib import suppress
from typing import Annotated

import typer

from gfsim.cli import (
    annotate,
    bench,
    build,
    cache,
    check,
    compare,
    doctor,
    export,
    gem5,
    hardware,
    leak,
    library,
    listing,
    new,
    plot,
    report,
    run,
    suggest,
    sweep,
)
from gfsim.cli.overview import GroupedCommands
from gfsim.support.errors import GfsimError

app = typer.Typer(
    cls=GroupedCommands,
    help="What does this instruction buy on this core, and why?",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command("run")(run.command)
app.command("sweep")(sweep.command)
app.command("report")(report.command)
app.command("plot")(plot.command)
app.command("new")(new.command)
app.command("build")(build.command)
app.command("export")(export.command)
app.command("check")(check.command)
app.command("annotate")(annotate.command)
app.command("compare")(compare.command)
app.command("leak")(leak.command)
app.command("suggest")(suggest.command)
app.command("hardware")(hardware.command)
app.command("bench")(bench.command)
app.command("library")(library.command)
app.command("list")(listing.command)
app.command("doctor")(doctor.command)
app.command("cache")(cache.command)
app.add_typer(gem5.app, name="gem5")


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"gfsim {version('gfsim')}")
        raise typer.Exit


@app.callback()
def _own_options(
    _version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_show_version, is_eager=True, help="Show the version and exit."
        ),
    ] = False,
) -> None:
    """Options that come before any command."""


class _Stopped(BaseException):
    """By a signal. No `except Exception` on the way out may take it for a failed point."""


def _stop(number: int, _frame: object) -> None:
    raise _Stopped(number)


def _pause(_number: int, _frame: object) -> None:
    """Ctrl-Z reaches only the terminal's own process group, and the simulators have another."""
    from gfsim.support.warden import signal_all

    signal_all(signal.SIGSTOP)
    os.kill(os.getpid(), signal.SIGSTOP)
    signal_all(signal.SIGCONT)


def main() -> None:
    signal.signal(signal.SIGTSTP, _pause)
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        # As under nohup.
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _stop)
    # Searching the imported modules for garbage would take a sixth of a cached run.
    gc.freeze()
    try:
        app()
    except _Stopped as stopped:
        from gfsim.support.warden import clear_up

        clear_up()
        with suppress(OSError):
            sys.stdout.flush()
        # Python's own exit would wait for every thread.
        os._exit(128 + stopped.args[0])
    except GfsimError as error:
        print(f"gfsim: {error}", file=sys.stderr)
        sys.exit(error.exit_status)
    except OSError as error:
        print(f"gfsim: {error}", file=sys.stderr)
        sys.exit(1)
