"""Who may learn a value, and what the secrecy proof knows along one way through an action.

A value's label is the one audience that may learn it. A side is the register that holds its number,
so "this unit's owner" is as much a label as "Blue" is.
"""

from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from umpire_host.compiler import ir
from umpire_host.compiler.ir import Reg
from umpire_host.compiler.model import Variable


class Level(Enum):
    PUBLIC = "public"
    HIDDEN = "not public, though any side may be told"
    UMPIRE = "the umpire's alone"


Label = Level | Reg


class Taint(NamedTuple):
    """`rolls` holds the open rolls that the value was worked out from, and `inputs` the open inputs.

    It is `masked` if a secret went into it too, so that those inputs do not tell what it is.
    `side_rolls` holds the rolls whose faces one side sees.
    """

    label: Label = Level.PUBLIC
    rolls: frozenset[ir.Roll] = frozenset()
    inputs: frozenset[Variable] = frozenset()
    masked: bool = False
    side_rolls: frozenset[ir.Roll] = frozenset()

    def __or__(self, other: "Taint") -> "Taint":
        a, b = self.label, other.label
        return Taint(
            b if flows(a, b) else a if flows(b, a) else Level.UMPIRE,
            self.rolls | other.rolls,
            self.inputs | other.inputs,
            self.masked or other.masked,
            self.side_rolls | other.side_rolls,
        )


OPEN = Taint()
CONTROL = Reg()  # Stands for the conditions under which a step runs.


def flows(source: Label, target: Label) -> bool:
    if source is Level.HIDDEN:
        return target is not Level.PUBLIC
    return source is Level.PUBLIC or source is target or target is Level.UMPIRE


def may_be_one_side(first: Label, second: Label) -> bool:
    """Two units' owners are taken to be two sides, as when one fires at the other."""
    if not (isinstance(first, Reg) and isinstance(second, Reg)):
        return False
    return first is second or (first.constant is None) != (second.constant is None)


def from_source(label: Label) -> Taint:
    return Taint(label, masked=label is not Level.PUBLIC)


def entered(asked: Variable) -> Taint:
    return Taint(inputs=frozenset([asked]))


@dataclass
class Way:
    """Under a branch or a scope, `known` also keeps the conditions from before it."""

    known: dict[Reg | ir.Step, Taint] = field(default_factory=dict)
    same: dict[Reg, Reg] = field(default_factory=dict)  # Registers that here name the same side as another
    rolled: bool = False
    told: bool = False  # A secret may have been revealed to one side.
    ended: bool = False

    def fork(self) -> "Way":
        return Way(dict(self.known), dict(self.same), self.rolled, self.told, self.ended)

    def merge(self, other: "Way") -> None:
        if other.ended:
            return
        if self.ended:
            self.known, self.same = dict(other.known), dict(other.same)
            self.rolled = self.told = self.ended = False
        self.rolled |= other.rolled
        self.told |= other.told
        self.same = {reg: side for reg, side in self.same.items() if other.same.get(reg) is side}
        for reg, taint in other.known.items():
            if (mine := self.known.get(reg, OPEN)) is not taint:
                self.known[reg] = mine | taint

    def rename(self, side: Reg) -> None:
        """The register now names another side, so what the old one might learn goes to nobody."""
        self.known |= {
            key: each._replace(label=Level.UMPIRE) for key, each in self.known.items() if each.label is side
        }
