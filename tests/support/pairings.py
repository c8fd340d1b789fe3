"""The pairing kernels as functions on the reference's values."""

from functools import reduce
from operator import add

from gfsim.model.point import Point
from gfsim.runs.plan import resolve
from gfsim.runs.runner import prepare
from gfsim.support.process import run_tool


def native_plan(workload, **settings):
    return resolve(Point(workload, engine="native", settings=settings))


def element(reference, coordinates):
    field = reference.basis[0].of
    return reduce(add, (field(c) * b for c, b in zip(coordinates, reference.basis, strict=True)))


def encoded(plan, p, q):
    size = plan.context.parameters.field_bytes
    return b"".join(c.to_bytes(size) for c in plan.workload.reference.point_coordinates(p, q))


def kernel_pairing(workload):
    plan = native_plan(workload)
    program = prepare(plan)

    def pair(p, q):
        words = run_tool([program], "the pairing", stdin=encoded(plan, p, q)).split()
        return element(plan.workload.reference, [int(word, 16) for word in words])

    return pair
