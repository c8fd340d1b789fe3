"""The basic blocks of a compiler's assembly, and the registers that are live after each.

Every doubt counts as a use: a line that is not understood ends its block and reads all registers.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from gfsim.build.substitution.statements import NAMES, SPELLINGS, Dialect, Statement, split

_ALL = frozenset(NAMES)
_RESERVED = frozenset(("zero", "sp", "gp", "tp"))
# A handler of an exception, or a longjmp, may look at these after any call.
_SAVED = frozenset(name for name in NAMES if name[0] == "s")
_RETURNED = _SAVED | {"ra", "a0", "a1"}

_LABEL = re.compile(r"([\w.$]+):\s*(.*)")
_LOCAL_NAME = re.compile(r"\.L[\w.$]*")
_SECTION = re.compile(r"(^|;\s*)\.(section|pushsection|popsection|previous|text|data|bss)\b")
_EMITS_NOTHING = re.compile(r"\.(loc|file|cfi_\w+)\b")
_BRANCH = re.compile(r"b(eq|ne|lt|ge|gt|le)[uz]?")
_HAND_WRITTEN_BEGINS = ("#APP", "# Start of file scope inline assembly")
_HAND_WRITTEN_ENDS = ("#NO_APP", "# End of file scope inline assembly")
# GCC ends each asm statement so.
_STATEMENT_ENDS = '# 0 "" 2'
_OPENS, _CLOSES = re.compile(r"\.(macro|rept?|ire?pc?|if\w*)\b"), re.compile(r"\.end(m|r|if)\b")


@dataclass
class Block:
    # Each with the index of its line.
    statements: list[tuple[int, Statement]] = field(default_factory=list)
    live_after: frozenset[str] = _ALL


class _Boundary(NamedTuple):
    """What lies between blocks. It is taken to write nothing, since it may not."""

    reads: frozenset[str] = frozenset()
    continues: bool = True
    target: str | None = None
    label: str | None = None


_UNKNOWN = _Boundary(_ALL)


class _Line(NamedTuple):
    number: int
    code: str
    # The comments above it, where GCC has described a call in them.
    call: str = ""


def reserved_registers(preprocessed: str, flags: str) -> frozenset[str]:
    """Those that a variable or a flag takes out of the calling convention."""
    labels = re.findall(r'asm(?:__)?\s*\(((?:\s*"[%#]?\w*")+)\s*\)', preprocessed)
    names = [re.sub(r"\W", "", each) for each in labels]
    names += re.findall(r"(?:-ffixed-|-fcall-saved-|\+reserve-)(\w+)", flags)
    spelt = (SPELLINGS.get(f"x{name}" if name.isdecimal() else name) for name in names)
    return frozenset(filter(None, spelt))


def find_blocks(lines: Sequence[str], dialect: Dialect, reserved: frozenset[str]) -> list[Block]:
    reserved |= _RESERVED
    pieces = list(_pieces(lines, _names_in_use(lines)))
    if _changes_meaning(pieces, dialect):
        return []
    items: list[Block | _Boundary] = []
    for piece in pieces:
        for number, item in _items(piece, dialect):
            if isinstance(item, Statement) and reserved.intersection(item.results):
                item = _Boundary(_sources(item))
            if isinstance(item, _Boundary):
                items.append(item)
            elif items and isinstance(items[-1], Block):
                items[-1].statements.append((number, item))
            else:
                items.append(Block([(number, item)]))
    _find_live(items, reserved)
    return [each for each in items if isinstance(each, Block)]


def _names_in_use(lines: Iterable[str]) -> set[str]:
    """Labels that only debugging information names must not end blocks, or -g would change code."""
    names: set[str] = set()
    is_debugging = False
    for line in map(str.strip, lines):
        if line.startswith("#"):
            continue
        if _SECTION.search(line):
            is_debugging = bool(re.fullmatch(r'\.section\s+"?\.debug_[^;]*', line))
        if not is_debugging and ".L" in line:
            label = _LABEL.match(line)
            names.update(_LOCAL_NAME.findall(label[2] if label else line))
    return names


def _pieces(lines: Sequence[str], in_use: set[str]) -> Iterator[_Line | list[_Line]]:
    """The compiler's own lines, and as a list those of each asm statement."""
    by_hand: list[_Line] | None = None
    call = ""
    for number, line in enumerate(map(str.strip, lines)):
        code = line.partition("#")[0].rstrip()
        if line in _HAND_WRITTEN_BEGINS:
            by_hand = by_hand or []
        elif by_hand is not None and line in (*_HAND_WRITTEN_ENDS, _STATEMENT_ENDS):
            yield by_hand
            by_hand = [] if line == _STATEMENT_ENDS else None
        elif line.startswith("#("):
            call = line if line.startswith("#(call_insn") else ""
        elif not code:
            call += line if call else ""
        elif not _is_remark(code, in_use):
            if by_hand is None:
                yield _Line(number, code, call)
            else:
                by_hand.append(_Line(number, code))
            call = ""
    yield by_hand or []


def _is_remark(code: str, in_use: set[str]) -> bool:
    if code.endswith(":") and _LOCAL_NAME.fullmatch(code[:-1]):
        return code[:-1] not in in_use
    return bool(_EMITS_NOTHING.match(code)) and ";" not in code


def _changes_meaning(pieces: Sequence[_Line | list[_Line]], dialect: Dialect) -> bool:
    """Whether inline assembly may repeat, hide or redefine the compiler's own lines."""
    used = {split(each.code)[0] for each in pieces if isinstance(each, _Line)}
    used |= dialect.forms.keys() - dialect.custom.keys()
    for piece in pieces:
        if isinstance(piece, list):
            text = "\n".join(line.code for line in piece).lower()
            if (
                len(_OPENS.findall(text)) != len(_CLOSES.findall(text))
                or text.count("/*") != text.count("*/")
                or used.intersection(re.findall(r"\.macro\s+([\w.]+)", text))
                or re.search(r"\.(include|purgem)\b", text)
            ):
                return True
    return False


def _items(
    piece: _Line | list[_Line], dialect: Dialect
) -> Iterator[tuple[int, Statement | _Boundary]]:
    if isinstance(piece, list):
        if piece:
            yield piece[0].number, _hand_written(piece, dialect)
    elif label := _LABEL.fullmatch(piece.code):
        yield piece.number, _Boundary(_ALL if label[2] else frozenset(), label=label[1])
    else:
        yield piece.number, dialect.read(piece.code) or _boundary(piece, dialect.xlen)


def _hand_written(lines: Sequence[_Line], dialect: Dialect) -> Statement | _Boundary:
    """An intrinsic is one instruction that C cannot say. The rest stays as its author wrote it."""
    if len(lines) > 1:
        return _UNKNOWN
    if dialect.is_marker(lines[0].code):
        return _Boundary(frozenset(("a0", "a1")))
    statement = dialect.read(lines[0].code)
    return statement if statement and statement.operation in dialect.beyond_base else _UNKNOWN


def _boundary(line: _Line, xlen: int) -> _Boundary:
    mnemonic, operands = split(line.code)
    if ";" in line.code:
        return _UNKNOWN
    if mnemonic in (".align", ".p2align", ".balign", "nop"):
        return _Boundary()
    if mnemonic == ".size":
        # Only a call that never returns comes last in a function.
        return _Boundary(continues=False)
    if line.call and mnemonic in ("call", "jalr", "tail", "jr") and len(operands) == 1:
        returns = mnemonic in ("call", "jalr")
        passed = _passed(line.call, xlen) | (_SAVED if returns else _SAVED | {"ra"})
        return _Boundary(passed, continues=returns)
    if (mnemonic, operands) in (("ret", []), ("jr", ["ra"])):
        return _Boundary(_RETURNED, continues=False)
    if mnemonic == "j" and len(operands) == 1:
        return _Boundary(continues=False, target=operands[0])
    if _BRANCH.fullmatch(mnemonic) and operands and all(r in SPELLINGS for r in operands[:-1]):
        return _Boundary(frozenset(SPELLINGS[r] for r in operands[:-1]), target=operands[-1])
    return _UNKNOWN


def _passed(call: str, xlen: int) -> frozenset[str]:
    """Every register that GCC's description of a call names, its arguments among them."""
    one_word = ("QI", "HI", "SI", "DI") if xlen == 64 else ("QI", "HI", "SI")
    names: set[str] = set()
    for mode, digits in re.findall(r"\(reg[/\w]*(?::(\w+))? (\d+)", call):
        number = int(digits)
        names.update(NAMES[number : number + (1 if mode in one_word else 8)])
    return frozenset(names)


def _sources(statement: Statement) -> frozenset[str]:
    return frozenset(each for each in statement.arguments if isinstance(each, str))


def _find_live(items: Sequence[Block | _Boundary], reserved: frozenset[str]) -> None:
    places = {
        each.label: n for n, each in enumerate(items) if isinstance(each, _Boundary) and each.label
    }
    effects = {n: _effect(each) for n, each in enumerate(items) if isinstance(each, Block)}
    # Before each item. The last entry is for the end of the file and for unknown targets.
    live: list[frozenset[str]] = [*(frozenset() for _ in items), _ALL]
    is_settled = False
    while not is_settled:
        before = list(live)
        for n, item in reversed(list(enumerate(items))):
            if isinstance(item, Block):
                read, written, unread = effects[n]
                item.live_after = live[n + 1] | reserved | unread
                live[n] = read | live[n + 1] - written
            else:
                live[n] = item.reads | live[n + 1] if item.continues else item.reads
                if item.target is not None:
                    live[n] |= live[places.get(item.target, -1)]
        is_settled = live == before


def _effect(block: Block) -> tuple[frozenset[str], frozenset[str], frozenset[str]]:
    """What it reads from before, what it writes, and what it writes and then does not read.

    A compiler has a reason for the last kind, such as to restore what a function must preserve.
    """
    read: set[str] = set()
    written: set[str] = set()
    unread: set[str] = set()
    for _, statement in block.statements:
        sources = _sources(statement)
        read |= sources - written
        unread = unread - sources | set(statement.results)
        written.update(statement.results)
    return frozenset(read), frozenset(written), frozenset(unread)
