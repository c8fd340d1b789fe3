import pytest

from gfsim.model.options import Choice, Conflict, Context, Layer, Option, resolve_options
from gfsim.model.target import Target
from gfsim.support.errors import Inapplicable, InputError


class Toy(Layer):
    options = (
        Option("scalar", "", (Choice("naf", constant_time=False), Choice("ladder"), Choice("tau"))),
        Option(
            "coords",
            "",
            (Choice("affine", constant_time=False), Choice("jacobian"), Choice("x-only")),
        ),
        Option("lazy", "", (Choice("on"), Choice("off"))),
    )

    def preset(self, name, context):
        return {"scalar": "ladder", "coords": "x-only", "lazy": "on"}

    def conflicts(self, options, context):
        if (options["scalar"] == "ladder") != (options["coords"] == "x-only"):
            yield Conflict(("coords", "scalar"), "only the ladder works on x alone")
        if options["coords"] == "affine" and options["lazy"] == "on":
            yield Conflict(("lazy", "coords"), "nothing to delay")
        if options["scalar"] == "tau" and context.target.word_bits == 32:
            yield Conflict(("scalar",), "tau needs 64 bits")

    def units(self, options, context):
        return []


def resolved(preset="constant-time", word_bits=32, **explicit):
    context = Context(None, Target(word_bits, False, frozenset()))
    return tuple(resolve_options([Toy()], preset, explicit, context).values())


def test_a_setting_displaces_only_what_conflicts_with_it():
    assert resolved(lazy="off") == ("ladder", "x-only", "off")
    assert resolved(scalar="naf") == ("naf", "jacobian", "on")
    assert resolved(coords="affine") == ("naf", "affine", "off")


def test_displacement_stays_constant_time_where_it_can():
    assert resolved(word_bits=64, coords="jacobian")[0] == "tau"
    assert resolved("fastest", word_bits=64, coords="jacobian")[0] == "naf"


def test_explicit_conflicts_are_refused_with_the_reason():
    with pytest.raises(Inapplicable, match="only the ladder"):
        resolved(scalar="naf", coords="x-only")
    with pytest.raises(Inapplicable, match="needs 64 bits"):
        resolved(scalar="tau")


def test_values_are_read_in_any_spelling():
    assert resolved(coords="X_Only", lazy="False") == ("ladder", "x-only", "off")


def test_an_unknown_value_gets_the_nearest_and_all_choices():
    with pytest.raises(
        InputError, match=r"Did you mean 'ladder'\? Valid choices: naf, ladder, tau"
    ):
        resolved(scalar="lader")
