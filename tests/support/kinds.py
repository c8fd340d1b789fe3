"""An extension with every kind of instruction."""

from pathlib import Path

KINDS = Path(__file__).parents[1] / "isa" / "data" / "xkinds.toml"
