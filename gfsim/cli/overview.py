"""The list of commands in `gfsim --help`."""

from typing import Any

from typer.core import TyperGroup

_GROUPS = {
    "Measure": ("run", "sweep", "suggest", "hardware", "bench"),
    "Understand": ("annotate", "compare", "plot", "report"),
    "Check": ("check", "leak"),
    "Make files of your own": ("new", "build", "export", "library"),
    "Set up": ("doctor", "list", "gem5", "cache"),
}


class GroupedCommands(TyperGroup):
    # Click's classes come from another module in each version of Typer.
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        """Each has the whole first sentence of its help, where Click would cut it to a line."""
        width = max(map(len, self.commands))
        for title, names in _GROUPS.items():
            rows = [(name.ljust(width), self._summary(name)) for name in names]
            with formatter.section(title):
                formatter.write_dl(rows)

    def _summary(self, name: str) -> str:
        return self.commands[name].get_short_help_str(limit=200)
