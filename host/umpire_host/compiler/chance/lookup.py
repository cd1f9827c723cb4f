"""Stores a table of percents in little room, as steps that look one up.

Each axis takes one list, which leads from where the earlier axes have got to on to the next list.
Equal rows are stored once, at every level, and the last list holds two percents in each number.
"""

from collections.abc import Callable, Sequence
from itertools import chain

from umpire.engine import codes
from umpire_host.compiler import ir
from umpire_host.compiler.chance.axes import Axis
from umpire_host.compiler.chance.limits import MOST_BYTES, Untabled
from umpire_host.compiler.ir import Reg

_PAIR = 101  # The second of two percents counts this many times.
_NUMBER_BYTES = 2


def lookup(axes: list[Axis], percents: list[int], constant: Callable[[int], Reg]) -> tuple[ir.Block, Reg]:
    """`percents` has the last axis running fastest. Return the steps, and the register of their answer."""
    steps: ir.Block = []

    def compute(op: int, left: Reg, right: Reg) -> Reg:
        steps.append(ir.Compute(op, dest := Reg(), left, right))
        return dest

    def pick(values: Sequence[int], index: Reg) -> Reg:
        steps.append(ir.Pick(dest := Reg(), values, index))
        return dest

    maps, percents = _merged(axes, percents)
    if not maps:
        return steps, constant(percents[0])
    lists = _lists([max(cases) + 1 for _, cases in maps], percents)
    last = lists[-1]
    pairs = [low + _PAIR * high for low, high in zip(last[::2], [*last[1::2], 0], strict=False)]
    size = _NUMBER_BYTES * sum(map(len, [pairs, *lists[:-1], *(cases for _, cases in maps)]))
    if size > MOST_BYTES:
        cause = f"its table would take {size:,} bytes, over the limit of {MOST_BYTES:,}"
        raise Untabled(f"{cause}. Narrow the ranges of what reaches the dice.")
    at = None
    for (axis, cases), before in zip(maps, [[], *lists], strict=False):
        # A pick stops at the ends of its list, so a value that this way never set does no harm.
        case = pick(cases, compute(codes.SUBTRACT, axis.root, constant(axis.low)) if axis.low else axis.root)
        at = compute(codes.ADD, pick(before, at), case) if at else case
    assert at
    pair = pick(pairs, compute(codes.DIVIDE, at, constant(2)))
    scale = pick([1, _PAIR], compute(codes.REMAINDER, at, constant(2)))
    return steps, compute(codes.REMAINDER, compute(codes.DIVIDE, pair, scale), constant(_PAIR))


def _merged(axes: list[Axis], percents: list[int]) -> tuple[list[tuple[Axis, list[int]]], list[int]]:
    """Merge the cases that give the same percents. Return each axis that still matters, with its cases."""
    maps: list[tuple[Axis, list[int]]] = []
    for axis in reversed(axes):
        slices = _slices(percents, len(axis.cases))
        distinct = {each: at for at, each in enumerate(dict.fromkeys(slices))}
        percents = list(chain(*distinct))
        if len(distinct) > 1:
            maps.insert(0, (axis, [distinct[slices[case]] for case in axis.case_of]))
    # Rows along the longest axis are the fewest, and the likeliest to repeat.
    while maps and max(maps[-1][1]) < max(max(cases) for _, cases in maps):
        percents = list(chain(*_slices(percents, max(maps[-1][1]) + 1)))
        maps.insert(0, maps.pop())
    return maps, percents


def _slices(numbers: list[int], size: int) -> list[tuple[int, ...]]:
    """One for each case of the last axis. Joined up again, they make that axis the first."""
    return [tuple(numbers[case::size]) for case in range(size)]


def _lists(sizes: list[int], numbers: list[int]) -> list[list[int]]:
    lists: list[list[int]] = []
    for size in reversed(sizes):
        rows = [tuple(numbers[at : at + size]) for at in range(0, len(numbers), size)]
        starts = {row: size * at for at, row in enumerate(dict.fromkeys(rows))}
        lists.insert(0, list(chain(*starts)))
        numbers = [starts[row] for row in rows]
    return lists
