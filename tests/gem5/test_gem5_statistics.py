"""Reading stats.txt.

The sample is an excerpt, without the remarks, from a run on xscale. Its two regions are loops of 10
and 20 rounds, and each round loads from a new line.
"""

import pytest

from gfsim.engines.gem5.statistics import Counts, cache_misses, predictor_statistics
from gfsim.support.errors import RunError
from support.gem5 import DATA

SAMPLE = (DATA / "stats.txt").read_text()
MISSES = "system.icache.demandMshrMisses"


def test_regions_add_up():
    counts = Counts(SAMPLE, [MISSES])
    assert counts["system.cpu.numCycles"] == 424 + 689
    assert cache_misses(counts, "dcache") == 10 + 20
    assert cache_misses(counts, "icache") == 1


def test_each_loop_mispredicts_twice_to_learn_and_once_to_leave():
    predictor = predictor_statistics(Counts(SAMPLE, []))
    # Minor also settles one branch from beyond each region's edge.
    assert (predictor.branches, predictor.mispredictions) == (11 + 21, 3 + 3)


def test_a_fraction_is_not_read_as_its_whole_part():
    with pytest.raises(RunError, match="no count named"):
        Counts(SAMPLE, ["system.cpu.cpi"])["system.cpu.cpi"]


def test_an_absent_statistic_is_zero_only_if_gem5_said_that_it_omits_it():
    without = SAMPLE.replace(MISSES, "system.icache.renamed")
    assert cache_misses(Counts(without, [MISSES]), "icache") == 0
    with pytest.raises(RunError, match=f"no count named {MISSES}::total"):
        cache_misses(Counts(without, ["system.icache.renamed"]), "icache")


def test_a_renamed_element_is_not_zero():
    with pytest.raises(RunError, match="no count named"):
        cache_misses(Counts(SAMPLE.replace("::total", "::sum"), [MISSES]), "icache")
    with pytest.raises(RunError, match="committed_0::NoBranch"):
        predictor_statistics(Counts(SAMPLE.replace("NoBranch", "Other"), []))


@pytest.mark.parametrize("text", ["", SAMPLE[: len(SAMPLE) // 4], SAMPLE[:-80]])
def test_a_file_cut_short_is_refused(text):
    with pytest.raises(RunError, match="empty or cut short"):
        Counts(text, [])
