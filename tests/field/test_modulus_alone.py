"""A workload needs no curve: it can stand on a modulus, and bring options of its own."""

from pathlib import Path

from gfsim.crypto.binary import field
from gfsim.engines.base import Job
from gfsim.model.options import Choice, Layer, Option
from gfsim.model.point import Point
from gfsim.model.workload import Trial, Workload
from gfsim.runs.plan import resolve_for
from gfsim.runs.programs import program_of
from gfsim.runs.user_files import UserFiles
from support.field import DRIVER, cases, compare

# GCM's, which no shipped curve has.
POLY = (128, 7, 2, 1, 0)


class OverAModulus(Workload, Layer):
    name = summary = "modulus"
    options = (Option("flavour", "", (Choice("plain"), Choice("rich"))),)

    def parameters(self, curve):
        return field.Field(POLY)

    def layers(self, parameters):
        return [field.FIELD, self]

    def units(self, options, context):
        return [field.unit(DRIVER, options, context)]

    def trial(self, options, context, seed):
        return Trial()


def test_a_field_is_built_from_its_modulus_alone():
    point = Point("modulus", "B-233", "mlagf", settings={"flavour": "RICH"})
    plan = resolve_for(OverAModulus(), point, UserFiles(Path()))
    assert (plan.identity["curve"], plan.identity["settings"]) == (None, {"flavour": "rich"})
    stdin, expected = cases(POLY)
    run = plan.engine.execute(Job(program_of(plan).path, plan.isa, plan.machine, stdin))
    compare(POLY, run.stdout, expected)
