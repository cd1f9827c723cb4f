"""Plain dice for whatever a scenario does not cover. They need no pack."""

from micropython import const

from umpire.engine import codes
from umpire.engine.events import Line, Outcome, Throw, Wanted
from umpire.engine.formats import NamedTuple
from umpire.engine.pack import Action
from umpire.engine.pools import OutOfDice, read
from umpire.game.records import FREE_DICE

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from umpire.engine.pools import Dice

# Saved games hold an index into this: add new sizes at the end.
SIDES = (2, 3, 4, 6, 8, 10, 12, 20, 100)

Input = NamedTuple("Input", [("label", str), ("low", int), ("high", int), ("start", int)])
COUNT = Input("Dice", 1, 60, 2)
SIZE = Input("Size", 0, len(SIDES) - 1, SIDES.index(6))
ADD = Input("Add", -50, 50, 0)
TARGET = Input("Count from", 0, 100, 0)
INPUTS = (COUNT, SIZE, ADD, TARGET)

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


def resolve(inputs: "Sequence[int]", dice: "Dice") -> Outcome:
    count, size, add, target = inputs
    sides = SIDES[size]
    outcome = Outcome()
    try:
        pool = dice.roll(count, range(1, sides + 1))
    except OutOfDice as short:
        outcome.wanted = Wanted(short.missing, short.faces, codes.PUBLIC, _NO_ITEM, _NO_ITEM)
        return outcome
    reading = codes.AT_LEAST if target else codes.SUM
    notation = b"%dD%d" % (count, sides)
    if target:
        notation += b" %d+" % target
    if add:
        notation += b" %+d" % add
    outcome.public = [
        Line(codes.VERDICT, codes.PUBLIC, b"%d" % (read(pool, reading, target) + add)),
        Throw(codes.DICE, codes.PUBLIC, _NO_ITEM, codes.PUBLIC, sides, reading, target, pool),
        Line(codes.LINE, codes.PUBLIC, notation),
    ]
    return outcome


ACTION = FreeDice()
