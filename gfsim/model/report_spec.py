"""The [report] table of an experiment file: which figures and tables are wanted."""

import pkgutil
from collections import Counter
from numbers import Real
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from gfsim.model.point import setting_text
from gfsim.support.errors import InputError, choose
from gfsim.support.files import FileModel, flatten, listed
from gfsim.support.paths import PACKAGE

Kind = Literal["bars", "mix", "profile", "cpi", "line", "heatmap", "pareto"]
Width = Literal["ieee-single", "ieee-double", "acm-single", "acm-double"]
RELATIVE_METRICS = ("speedup", "saving", "ratio")


def study_names() -> list[str]:
    modules = pkgutil.iter_modules([str(PACKAGE / "analysis" / "studies")])
    return [module.name.replace("_", "-") for module in modules]


def _study(name: str) -> str:
    try:
        return choose("study", name, study_names())
    except InputError as error:
        raise ValueError(str(error)) from error


def _text(value: object) -> object:
    return setting_text(value) if isinstance(value, Real | Path) else value


def _dotted(table: object) -> object:
    return flatten(table) if isinstance(table, dict) else table


Text = Annotated[str, BeforeValidator(_text)]
Texts = Annotated[list[Text], BeforeValidator(listed)]
Baseline = Annotated[dict[str, Text], BeforeValidator(_dotted)]


class Selection(FileModel):
    """The numbers behind a figure or a table."""

    # The stem of the files.
    name: str = Field("", pattern=r"^(\w[\w.-]{0,99})?$")
    title: str = ""
    where: Annotated[dict[str, Texts], BeforeValidator(_dotted)] = {}
    # The axes to take a geometric mean over.
    mean: Texts = []
    baseline: Baseline | None = None
    # What "speedup", "saving" and "ratio" compare.
    of: str = "cycles"


class FigureSpec(Selection):
    kind: Kind = "bars"
    metric: str = "cycles"
    x: Texts = []
    series: Texts = []
    panels: Texts = []
    width: Width = "ieee-single"
    log: bool = False


class TableSpec(Selection):
    metric: Texts = Field(["cycles"], min_length=1)
    rows: Texts = []
    columns: Texts = []
    # Whether `sweep` and `report` also print it.
    print: bool = False


class ReportSpec(FileModel):
    title: str = ""
    description: str = ""
    baseline: Baseline | None = None
    study: Annotated[str, AfterValidator(_study)] | None = None
    figure: Annotated[list[FigureSpec], BeforeValidator(listed)] = []
    table: Annotated[list[TableSpec], BeforeValidator(listed)] = []

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        for items in (self.figure, self.table):
            for name, count in Counter(item.name.casefold() for item in items).items():
                if name and count > 1:
                    raise ValueError(f"the name {name!r} is given twice.")
        return self
