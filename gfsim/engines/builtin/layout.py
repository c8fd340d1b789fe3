"""Where a program, its heap and its stack lie in the guest's memory."""

from dataclasses import dataclass

from gfsim.build.elf import ADDRESS_LIMIT, Program

PAGE = 4096
_HEAP = 128 << 20
_MAPPINGS = 256 << 20
_STACK = 8 << 20
# Unless the program is in the way. Moving it would change the cache sets that it falls in.
_STACK_TOP = 0x2000_0000 - PAGE
# No plausible frame jumps this gap below the stack.
_GUARD = 64 << 20
# What a bare program can use beyond its last byte, and where Spike's memory begins.
_SPARE_RAM = 256 << 20
_SPIKE_RAM = 0x8000_0000


@dataclass(frozen=True)
class Layout:
    # From the start. The heap and the mappings come on request.
    mapped: list[range]
    executable: list[range]
    read_only: list[range]
    heap: range
    process_stack: range
    mappings: range
    # The stack that the program uses in place of the process's, where that is known.
    own_stack: range | None


def lay_out(program: Program, runs_data: bool) -> Layout:
    """With `runs_data`, a bare program can execute all of its RAM."""
    images = [
        range(each.load_address, each.load_address + each.file_size) for each in program.segments
    ]
    mapped = [*(each.span for each in program.segments), *filter(None, images)]
    end = _whole_pages(max(span.stop for span in mapped))
    heap = range(end, end + _HEAP)
    constants = [each.span for each in program.segments if not each.writable]
    executable, read_only = list(program.code), [*program.code, *constants]
    own_stack, used = program.stack, heap.stop
    if program.is_bare:
        top = program.landmarks.get("__stack", 0)
        top *= top <= ADDRESS_LIMIT
        ram = range(_ram_start(program, end), max(end + _SPARE_RAM, _whole_pages(top)))
        mapped.append(ram)
        executable += [ram] if runs_data else []
        read_only = [span for span in constants if span.stop <= ram.start]
        own_stack, used = own_stack or range(ram.start, top) or None, ram.stop
    stack_top = max(_STACK_TOP, used + _GUARD + _STACK)
    stack = range(stack_top - _STACK, stack_top)
    mappings = range(stack_top + PAGE, stack_top + PAGE + _MAPPINGS)
    return Layout([*mapped, stack], executable, read_only, heap, stack, mappings, own_stack)


def _ram_start(program: Program, end: int) -> int:
    """All below is flash."""
    starts = [each.address for each in program.segments if each.writable]
    if any(each.address >= _SPIKE_RAM for each in program.segments):
        starts.append(_SPIKE_RAM)
    return min(starts, default=end)


def _whole_pages(size: int) -> int:
    return -(-size // PAGE) * PAGE
