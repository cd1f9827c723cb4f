"""Plain dice for whatever a scenario does not cover. They need no pack."""

from micropython import const

from umpire.engine import codes
from umpire.engine.events import Line, Outcome, Throw, Wanted
from umpire.engine.formats import NamedTuple
from umpire.engine.pack import Action
from umpire.engine.pools import Die, OutOfDice, read, throw
from umpire.game.records import FREE_DICE

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from umpire.engine.pools import Dice

_D66 = const(66)
_AVERAGE = const(0)
_FAILS = const(-1)
# Saved games hold an index into this: add new sizes at the end.
SIDES = (2, 3, 4, 6, 8, 10, 12, 20, 100, _D66, _AVERAGE)
LISTED = 0  # The `die` of a throw of D66 or average dice. No pack lists their faces, so the inputs say which.

Input = NamedTuple("Input", [("label", str), ("low", int), ("high", int), ("start", int)])
COUNT = Input("Dice", 1, 60, 2)
SIZE = Input("Size", 0, len(SIDES) - 1, SIDES.index(6))
ADD = Input("Add", -50, 50, 0)
TARGET = Input("Need", 0, 100, 0)
KEEP = Input("Keep", -9, 9, 0)  # Below 0, it keeps the lowest.
REROLL = Input("Reroll", _FAILS, 5, 0)  # The faces up to this
INPUTS = (COUNT, SIZE, ADD, TARGET, KEEP, REROLL)

_NO_ITEM = const(0)


class FreeDice(Action):
    def __init__(self) -> None:
        self.number = FREE_DICE
        self.name = ":dice"
        self.title = "Free dice"
        self.audience = codes.PUBLIC
        self.marks = 0
        self.rules = lambda pack, action, inputs, state, dice: resolve(inputs, dice)
        self.notes = self.presets = _NO_ITEM

    def operands(self, operation: int) -> "Iterator[Sequence[int]]":
        """As if its code were one roll."""
        if operation == codes.ROLL:
            yield ()

    def guide(self) -> None:
        return None

    def input_count(self) -> int:
        return len(INPUTS)


def faces_of(size: int) -> "Sequence[int]":
    if SIDES[size] == _D66:
        return [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]
    return range(1, SIDES[size] + 1) if SIDES[size] else (2, 3, 3, 4, 4, 5)


def label(size: int) -> str:
    return "D%d" % SIDES[size] if SIDES[size] else "AvD"


def resolve(inputs: "Sequence[int]", dice: "Dice") -> Outcome:
    """Firmware 1.0 had only the first four inputs, and added to a count of dice, not to each die."""
    count, size, add, need, keep, reroll = (list(inputs) + [0, 0])[: len(INPUTS)]
    each = add if need and len(inputs) == len(INPUTS) else 0
    faces = faces_of(size)
    if SIDES[size] == _D66:
        count = 1
    kept = codes.HIGHEST if keep > 0 else codes.LOWEST if keep else codes.SUM
    reading, target = (codes.AT_LEAST, need - each) if need else (kept, abs(keep))
    again = target - 1 if reroll == _FAILS and need else max(0, reroll)  # The highest face to reroll
    outcome = Outcome()

    def note(style: int, rolled: "list[int]") -> None:
        die = len(faces) if isinstance(faces, range) else LISTED
        outcome.public.append(
            Throw(style, codes.PUBLIC, _NO_ITEM, codes.PUBLIC, die, reading, target, rolled)
        )

    try:
        pool = throw(dice, count, Die(faces, codes.AT_MOST, again, 0), note)
    except OutOfDice as short:
        outcome.wanted = Wanted(short.missing, short.faces, codes.PUBLIC, _NO_ITEM, _NO_ITEM)
        return outcome
    notation = "%d%s" % (count, label(size))
    if keep:
        pool = sorted(pool, reverse=keep > 0)[: abs(keep)]
        notation += " %s %d" % ("high" if keep > 0 else "low", abs(keep))
    if each:
        notation += " %+d each, need" % each
    if need:
        notation += " %d+" % need
    if add != each:
        notation += " %+d" % add
    outcome.public.insert(
        0, Line(codes.VERDICT, codes.PUBLIC, b"%d" % (read(pool, reading, target) + add - each))
    )
    outcome.public.append(Line(codes.LINE, codes.PUBLIC, notation.encode()))
    return outcome


ACTION = FreeDice()
