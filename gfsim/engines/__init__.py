"""The engines that run a program and measure it."""

from importlib import import_module

from gfsim.engines.base import Engine

ENGINE_NAMES = ("builtin", "gem5", "rtl", "native")


def load_engine(name: str) -> Engine:
    engine: Engine = import_module(f"gfsim.engines.{name}.engine").ENGINE
    return engine
