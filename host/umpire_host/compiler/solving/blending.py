"""Folds the adding and subtracting that follows a roll into its die.

`hits + crits` and `wounds - saves` are sums over the dice, as each reading is. A die whose faces are
those sums has one reading, so a pool of n such dice makes n states, not n squared.
"""

from collections import Counter
from dataclasses import replace
from itertools import takewhile

from umpire.engine import codes
from umpire.engine.pools import Die
from umpire_host.compiler import ir
from umpire_host.compiler.ir import Reg
from umpire_host.compiler.solving.pools import ADD_UP, Pools
from umpire_host.compiler.solving.slicing import Slice

# A value as multiples of others: of registers as they were before the roll, and of readings by number.
_Sum = Counter[Reg | int]

_ADDING = (codes.ADD, codes.SUBTRACT)


def blend(cut: Slice, pools: Pools) -> bool:
    """Change the slice's steps in place. True if any changed: it must then be cut again."""
    changed = False
    for block in [
        cut.program.body,
        *(each for step in ir.walk(cut.program.body) for each in ir.blocks(step)),
    ]:
        for at, step in reversed(list(enumerate(block))):
            if isinstance(step, ir.Roll) and (found := _blended(step, block[at + 1 :], cut, pools)):
                steps, replaced = found
                block[at : at + 1 + replaced], changed = steps, True
    return changed


def _blended(roll: ir.Roll, later: ir.Block, cut: Slice, pools: Pools) -> tuple[ir.Block, int] | None:
    """Steps that stand for the roll and for so many of those after it."""
    sums: dict[Reg, _Sum] = {dest: Counter([at]) for at, (_, _, dest) in enumerate(roll.readings)}
    best = None
    for count, step in enumerate(takewhile(_is_linear, later), 1):
        [dest] = ir.writes(step)
        sums[dest] = _sum(step, sums)
        if step in cut.after and len(live := [reg for reg in sums if reg in cut.after[step]]) == 1:
            best = count, live[0], sums[live[0]]
    if not best or (len(roll.readings) == 1 and not best[2][roll.count]):
        return None
    count, dest, terms = best
    faces = _faces(roll, terms, pools)
    if not faces or any(abs(times) > codes.MAX_CELL for times in terms.values()):
        return None
    constant, rest, total = cut.program.constant, Reg(mutable=True), Reg()
    steps: ir.Block = [ir.Move(rest, constant(0))]
    for term, times in terms.items():
        if isinstance(term, Reg):
            source, product = term, Reg()
            if term is roll.count:  # The faces stand for the count, unless it is below 0.
                steps.append(ir.Compute(codes.MIN, source := Reg(), term, constant(0)))
            steps.append(ir.Compute(codes.MULTIPLY, product, source, constant(times)))
            steps.append(ir.Compute(codes.ADD, rest, rest, product))
    none = constant(0)
    plain = replace(
        roll, sides=constant(len(faces)), faces=faces, reroll=(codes.NO_REROLL, none), explosions=0
    )
    plain.readings = [(codes.SUM, none, total)]
    return [*steps, plain, ir.Compute(codes.ADD, dest, total, rest)], count


def _is_linear(step: ir.Step) -> bool:
    if not isinstance(step, ir.Compute):
        return isinstance(step, ir.Move)
    scales = step.op == codes.MULTIPLY and (step.left.constant, step.right.constant) != (None, None)
    return scales or step.op in _ADDING


def _sum(step: ir.Step, sums: dict[Reg, _Sum]) -> _Sum:
    parts = [(reg, 1) for reg in ir.reads(step)]
    if isinstance(step, ir.Compute) and step.op == codes.SUBTRACT:
        parts = [(step.left, 1), (step.right, -1)]
    elif isinstance(step, ir.Compute) and step.op == codes.MULTIPLY:
        scaled, scale = (step.right, step.left) if step.right.constant is None else (step.left, step.right)
        parts = [(scaled, scale.constant or 0)]
    found: _Sum = Counter()
    for reg, factor in parts:
        for term, times in sums.get(reg, {reg: 1}).items():
            found[term] += factor * times
    return found


def _faces(roll: ir.Roll, terms: _Sum, pools: Pools) -> list[int] | None:
    """Each face as often as its weight. None if the die is not always the same, or too large to list."""
    sides, target = roll.sides.constant, roll.reroll[1].constant
    readings = [(kind, given.constant) for kind, given, _ in roll.readings if given.constant is not None]
    if not sides or target is None or len(readings) < len(roll.readings):
        return None
    if roll.policy or any(kind not in ADD_UP for kind, _ in readings):  # Picked dice depend on each other.
        return None
    die = Die(tuple(roll.faces or range(1, sides + 1)), roll.reroll[0], target, roll.explosions)
    one = pools.spread(1, die, tuple(readings))
    if one.total > codes.MAX_FACES:
        return None
    faces = []
    for values, weight in one.ways:
        faces += [terms[roll.count] + sum(terms[at] * value for at, value in enumerate(values))] * weight
    return faces if max(map(abs, faces)) <= codes.MAX_CELL else None
