"""Between the number that a form stores for an input, and the value that the steps see."""

from umpire.engine import codes
from umpire_host.compiler.ir import Reg, Ticked, Value
from umpire_host.compiler.model import Node, Plain, Variable, Wrong
from umpire_host.compiler.steps.builder import Builder
from umpire_host.compiler.steps.values import as_type
from umpire_host.faults import suggest

_TICKS_AT_A_TIME = 5  # One list holds the sum of every choice among so many.


def received(builder: Builder, asked: Variable, reg: Reg) -> Value:
    """The value of an input or an answer."""
    if asked.ticks:
        return Value(Plain.NUMBER, _sum_of_ticks(builder, asked, reg), ticked=Ticked(asked, reg))
    if asked.numbers:
        return Value(Plain.NUMBER, builder.pick(asked.numbers, reg))
    return builder.typed(asked.type, reg)


def handed(builder: Builder, asked: Variable, node: Node) -> Value:
    """The value that `use` gives to an input."""
    if not asked.ticks:
        return as_type(builder, node, Plain.NUMBER if asked.numbers else asked.type)
    return received(builder, asked, stored(builder, asked, node))


def stored(builder: Builder, asked: Variable, node: Node) -> Reg:
    """What a form would store for this value. It is out of range if the form has no such value."""
    if asked.ticks:
        ticked = builder.value(node).ticked
        if not ticked or list(ticked.asked.ticks) != list(asked.ticks):
            raise Wrong(f"{asked.name} is a list of ticks. Give it an input that has the same ticks.")
        return ticked.bits
    return place_of(builder, asked, handed(builder, asked, node).reg)


def place_of(builder: Builder, asked: Variable, value: Reg) -> Reg:
    """A choice among numbers is stored as its place in the list."""
    if not asked.numbers:
        return value
    place = builder.variable(-1)
    for at, number in enumerate(asked.numbers):
        with builder.when(codes.EQUAL, value, number):
            builder.move(place, at)
    return place


def tick(builder: Builder, ticked: Ticked, name: str) -> Value:
    names = list(ticked.asked.ticks)
    if name not in names:
        raise Wrong(f"{ticked.asked.name} has no tick '{name}'. {suggest(name, names)}")
    return Value(Plain.FLAG, bit(builder, ticked.bits, names.index(name)))


def bit(builder: Builder, bits: Reg, number: int) -> Reg:
    shifted = builder.compute(codes.DIVIDE, bits, 1 << number) if number else bits
    return builder.compute(codes.REMAINDER, shifted, 2)


def _sum_of_ticks(builder: Builder, asked: Variable, bits: Reg) -> Reg:
    worths = [each.worth for each in asked.ticks.values()]
    total = None
    for first in range(0, len(worths), _TICKS_AT_A_TIME):
        sums = [0]
        for worth in worths[first : first + _TICKS_AT_A_TIME]:
            sums += [each + worth for each in sums]
        choice = builder.compute(codes.DIVIDE, bits, 1 << first) if first else bits
        if first + _TICKS_AT_A_TIME < len(worths):
            choice = builder.compute(codes.REMAINDER, choice, len(sums))
        part = builder.pick(sums, choice)
        total = builder.compute(codes.ADD, total, part) if total else part
    assert total
    return total
