"""Tables 3.2 to 3.5 and 4.2 to 4.4 of Aranha's thesis for this host, beside his figures."""

from gfsim.analysis.report import Section
from gfsim.analysis.results import Results
from gfsim.analysis.studies.aranha import multiplier, shuffles


def sections(results: Results) -> list[Section]:
    return [
        Section(
            "Chapter 3: byte shuffles",
            [
                "This host's figures are ticks of its time-stamp counter, the least of many warm "
                "passes and three seeds. Each call of an operation waits for the one before, but "
                "for inversions. Aranha's are mean cycles on a Core i7 860, the newest of his "
                "three processors. The hosts are far apart, so compare the "
                "rows of a table with each other, and not its two sides.",
                *shuffles.tables(results),
            ],
        ),
        Section(
            "Chapter 4: the carry-less multiplier",
            [
                "Both sides use 128-bit registers and López-Dahab coordinates. Aranha's figures "
                "are for a Core i5 660 and Intel's compiler.",
                *multiplier.tables(results),
            ],
        ),
        Section(
            "Where a second core pays",
            [
                "The second thread is already waiting when a product starts. The times include "
                "handing it its work and waiting for its result, but not starting it. Where the "
                "host was too busy to give each thread a processor, the figure is left out.",
                *multiplier.thread_tables(results),
            ],
        ),
    ]
