"""The rules that real cores need, each with a count that follows by hand from its field."""

import pytest

from gfsim.model.machine import load_machine
from gfsim.support.errors import InputError
from support.guest import EXIT, run

# With no cache or predictor, fetch by words, and every unit's latency as on xscale.
BY_WORDS = {"fetch.width": "4"}
PLAIN = BY_WORDS | {"predictor": "none"}
PENALTY = 5


def measure(body, fields, before="", machine="xscale-ideal"):
    text = f"""
        .option norvc; la s0, data; {before}; .rept 8; nop; .endr
        .balign 32
        gfsim_region_begin
        {body}
        gfsim_region_end
        {EXIT}
        .bss; .balign 4096; data: .skip 65536
    """
    return run(
        text,
        "c+zbc+mlagf",
        machine,
        (PLAIN if "predictor.counters" not in fields else BY_WORDS) | fields,
    )


def stalls(*arguments, **keywords):
    causes = measure(*arguments, **keywords).stalls
    return {cause: cycles for cause, cycles in causes.items() if cycles and cause != "issue"}


def test_an_instruction_has_its_own_latency_and_its_unit_keeps_the_rest():
    body = "mulh a0, a1, a1; mul a0, a0, a0; add a0, a0, a0"
    assert stalls(body, {"latencies.mulh": "7"}) == {"dependency": 6 + 2}


def test_a_compressed_instruction_has_its_expansions_latency():
    body = ".option rvc; c.lwsp a0, 0(sp); c.mv a1, a0; c.addi a1, 1; c.nop"
    assert stalls(body, {"latencies.lw": "4", "latencies.add": "3"}) == {
        "load_use": 3,
        "dependency": 2,
    }


def test_a_mnemonic_may_be_spelt_with_dots_in_a_file(tmp_path):
    text = 'extends = "xscale"\n[Latencies]\nfadd.s = 2\n"FMUL.S" = 3\nfsub_s = 4'
    (path := tmp_path / "mine.toml").write_text(text)
    machine = load_machine(path, {"latencies.fadd_s": "5"})
    assert machine.latencies == {"fadd_s": 5, "fmul_s": 3, "fsub_s": 4}
    with pytest.raises(InputError, match=r"write latencies\.fadd_s"):
        load_machine(path, {"latencies.fadd.s": "5"})


def test_a_misspelt_mnemonic_is_noted():
    notes = measure("nop", {"latencies.mulhh": "2", "latencies.ror": "2"}).notes
    assert [note for note in notes if "latencies" in note] == [
        "latencies.mulhh: this ISA has no such instruction."
    ]


def test_an_older_unit_keeps_a_name_that_a_table_now_has(tmp_path):
    (path := tmp_path / "mine.toml").write_text('extends = "xscale"\nunits.division.latency = 2')
    assert load_machine(path, {"division.latency": "3"}).units["division"].latency == 3


@pytest.mark.parametrize(
    ("fields", "lost"),
    [
        ({"mul.blocks": "all"}, 2 + 2),
        ({"core.blocks": "all"}, 2 + 2),
        ({"mul.blocks": "others"}, 2),
        ({"core.blocks": "all", "mul.blocks": "nothing"}, 0),
    ],
)
def test_a_unit_blocks_independent_instructions(fields, lost):
    result = measure("mul a0, a1, a1; mul a2, a1, a1; nop", fields)
    assert (result.cycles, result.stalls["unit"]) == (3 + lost, lost)


@pytest.mark.parametrize(("product", "further"), [("mulgf", 1), ("mlagf", 2)])
def test_a_blocking_unit_reads_and_works_and_writes_in_turn(product, further):
    body = f"{product} a0, a1, a2, a3; add a4, a1, a0"
    assert stalls(body, {"gf.blocks": "all"}) == {"ports": further, "unit": 2}


@pytest.mark.parametrize(
    ("machine", "skips", "operation", "a", "b", "latency"),
    [
        ("xscale", "nothing", "div", 100, 7, 70),
        ("xscale", "nothing", "rem", 100, 0, 2),
        ("xscale", "divisor", "divu", 100, 7, 70 - 3),
        ("xscale", "divisor", "divu", 100, -1, 70 - 32),
        ("xscale", "divisor", "div", 100, -8, 70 - 4),
        ("xscale", "quotient", "remu", 100, 7, 70 - 32 + (7 - 3)),
        ("xscale", "quotient", "divu", 1, 100, 70 - 32 - 1),
        ("rv64", "quotient", "divu", -1, 7, 70 - 64 + (64 - 3)),
        ("rv64", "quotient", "divuw", -1, 7, 70 - 64 + (32 - 3)),
    ],
)
def test_operands_shorten_a_division(machine, skips, operation, a, b, latency):
    fields = {"div.latency": "70", "division.skips": skips, "division.by_zero": "2"}
    fields |= {"icache": "none"}
    # The result replaces the divisor, which must be read first.
    body = f"{operation} a1, a0, a1; add a1, a1, a1"
    assert stalls(body, fields, f"li a0, {a}; li a1, {b}", machine) == {"dependency": latency - 1}


def test_jumps_and_branches_have_their_own_penalties():
    body = "j 1f; 1: j 2f; 2: beqz x0, 3f; 3: bnez x0, 4f; 4: nop"
    assert stalls(body, {"core.jump_penalty": "1"}) == {"branch": 1 + 1 + PENALTY}


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("mv a1, a0", {"dependency": 1}),
        ("mv a1, a0; nop", {}),
        ("lw a1, 0(s0)", {"load_use": 2}),
        ("lw a1, 0(s0); nop", {"load_use": 1}),
    ],
)
def test_an_early_jump_needs_its_register_a_cycle_sooner(source, expected):
    fields = {"core.early_jumps": "true", "core.jump_penalty": "0"}
    assert stalls(f"{source}; jr a1; 1: nop", fields, "la a0, 1f; sw a0, 0(s0)") == expected


@pytest.mark.parametrize(
    ("target", "width", "lost"),
    [("nop; .2byte 1", 4, 1), (".2byte 1; nop", 4, 0), ("nop; .2byte 1", 16, 0)],
)
def test_a_target_across_two_words_takes_two_fetches(target, width, lost):
    result = measure(
        f"j 1f; .2byte 1; 1: {target}; .rept 20; nop; .endr", {"fetch.width": str(width)}
    )
    assert (result.cycles, result.stalls["fetch"]) == (23 + PENALTY + lost, lost)


def predicting(**changes):
    sizes = {"counters": 16, "btb_entries": 1, "btb_ways": 1, "return_stack": 0} | changes
    return {f"predictor.{key}": str(value) for key, value in sizes.items()}


@pytest.mark.parametrize(("queue", "lost"), [(0, 3), (2, 1), (3, 0)])
def test_the_fetch_queue_hides_the_turn_to_a_decoded_target(queue, lost):
    fields = predicting(decodes_targets="true") | {"fetch.queue": str(queue), "div.blocks": "all"}
    # The division lets the queue fill, and each jump then takes a word out of it.
    result = measure("div a0, a0, a0; j 1f; 1: j 2f; 2: j 3f; 3: nop", fields)
    assert (result.stalls["fetch"], result.stalls["branch"]) == (lost, 0)


@pytest.mark.parametrize(("granule", "wrong"), [(4, 2), (8, 10)])
def test_branches_in_one_granule_share_a_counter(granule, wrong):
    # One is never taken, and one always, so a shared counter never reaches "taken".
    body = "nop; 1: bnez x0, 2f; beqz x0, 2f; 2: addi a0, a0, -1; bnez a0, 1b"
    fields = predicting(decodes_targets="true", granule=granule)
    # The loop's own branch is wrong twice at first, and once at the end.
    assert measure(body, fields, "li a0, 10").predictor.mispredictions == wrong + 3


@pytest.mark.parametrize(
    ("access", "lost"),
    [("lw a0, 4", 0), ("lw a0, 1", 1), ("sw a0, 2", 1), ("lh a0, 1", 0), ("lh a0, 3", 1)],
)
def test_an_access_across_two_words_takes_another_cycle(access, lost):
    result = measure(f"{access}(s0); add a1, a0, a0", {"core.access_width": "4"})
    assert (result.stalls["unit"], result.stalls["load_use"]) == (lost, access[0] == "l")


@pytest.mark.parametrize(
    ("body", "lost"),
    [
        ("li a0, 1; li a0, 2", 1),
        ("li a0, 1; nop; li a0, 2", 0),
        ("nop; nop", 0),
        # The first li retires with the product, four cycles after that issued.
        ("mul a1, a2, a2; li a0, 1; li a0, 2", 2),
    ],
)
def test_a_register_is_written_again_only_after_retirement(body, lost):
    assert sum(stalls(body, {"core.retire_delay": "1"}).values()) == lost


SMALL_CACHE = {"dcache.size": "1 KiB", "dcache.ways": "1"}
MISS = 24 + 8


@pytest.mark.parametrize(("allocates", "misses"), [("true", 2), ("false", 1)])
def test_a_store_need_not_bring_in_its_line(allocates, misses):
    fields = SMALL_CACHE | {"dcache.write_allocate": allocates}
    body = "sw a0, 0(s0); sw a0, 32(s0); lw a0, 0(s0)"
    assert stalls(body, fields) == {"dcache": misses * MISS}


def test_the_second_level_catches_what_the_first_has_lost():
    fields = SMALL_CACHE | {"l2.size": "2 KiB", "l2.ways": "1", "l2.latency": "6"}
    # All three share a line of the first level, and the first and the last one of the second.
    offsets = (-1024, 0, -1024, 0, 1024, 0, -1024)
    body = "; ".join(f"lw a0, {offset}(s1)" for offset in offsets)
    result = measure(body, fields, "addi s1, s0, 1024")
    assert result.stalls["dcache"] == 7 * 6 + 4 * MISS
    assert dict(result.outer_caches["l2"]) == {"accesses": 7, "misses": 4}


def test_the_second_level_serves_fetch_too():
    fields = {"icache.size": "32", "icache.ways": "1"}
    fields |= {"l2.size": "4 KiB", "l2.ways": "1", "l2.latency": "6"}
    # The marker's line and the next, twice each.
    body = "1: .rept 8; nop; .endr; addi a0, a0, -1; bnez a0, 1b"
    result = measure(body, fields, "li a0, 2")
    assert result.stalls["icache"] == 4 * 6 + 2 * MISS


def test_a_second_level_needs_a_first():
    with pytest.raises(InputError, match="l2: it serves"):
        load_machine("mcu", {"l2.size": "4 KiB", "l2.ways": "1", "l2.latency": "6"})
