"""Rewrites a slice without stores, stops or scopes, and with one clause to a condition.

What the action would store is kept in registers, and a stop lowers a flag that guards the steps after it.
"""

from collections.abc import Collection
from typing import assert_never

from umpire.engine import codes
from umpire_host.compiler import ir
from umpire_host.compiler.chance.limits import MOST_CELLS, Untabled
from umpire_host.compiler.ir import Reg
from umpire_host.compiler.model import Field
from umpire_host.compiler.solving.rewriting import branch


def flattened(program: ir.Program, whole: Collection[Field]) -> ir.Block:
    """Every cell of the fields in `whole` is read first, since dice choose among them."""
    flattener = _Flattener(program, whole)
    return flattener.loads + flattener.block(program.body)


class _Flattener:
    def __init__(self, program: ir.Program, whole: Collection[Field]) -> None:
        self._constant, self._inputs = program.constant, program.registers
        self._going: dict[ir.Scope, Reg] = {}
        self._held: dict[Field, dict[Reg, Reg]] = {}  # By index: the register that stands for a cell
        self.loads: ir.Block = []
        uses = [step for step in ir.walk(program.body) if isinstance(step, ir.Load | ir.Store)]
        stored = {step.field for step in uses if isinstance(step, ir.Store)}
        for field in dict.fromkeys(step.field for step in uses):
            indexes = list(dict.fromkeys(step.index for step in uses if step.field is field))
            fixed = [index for index in indexes if index.constant is not None or index in self._inputs]
            if field in whole or (field in stored and fixed != indexes):
                if len(field.starts) > MOST_CELLS:
                    cause = f"it would have to follow '{field.variable.name}' of {len(field.starts)} units"
                    raise Untabled(f"{cause}. Read and set that field only for the action's inputs.")
                fixed = [self._constant(at) for at in range(len(field.starts))]
            self._held[field] = {index: Reg(mutable=True) for index in fixed}
            self.loads += [ir.Load(held, field, index, None) for index, held in self._held[field].items()]
        self._changing = stored.union(whole)

    def block(self, block: ir.Block) -> ir.Block:
        out: ir.Block = []
        for at, step in enumerate(block):
            rest = block[at + 1 :]
            if rest and isinstance(step, ir.If) and _stops(step.then):
                return out + self._step(ir.If(step.clauses, step.then, step.otherwise + rest))
            if rest and isinstance(step, ir.If) and _stops(step.otherwise):
                return out + self._step(ir.If(step.clauses, step.then + rest, step.otherwise))
            out += self._step(step)
            if rest and (guards := self._guards(step)):
                return out + self._step(ir.If(guards, rest))
        return out

    def _guards(self, step: ir.Step) -> list[ir.Clause]:
        """They hold unless the step has left a scope around it."""
        inner = list(ir.walk([step]))
        left = dict.fromkeys(each.scope for each in inner if isinstance(each, ir.Stop))
        return [ir.Clause([], self._going[scope]) for scope in left if scope not in inner]

    def _step(self, step: ir.Step) -> ir.Block:
        match step:
            case ir.If():
                return [ir.If(self._joined(step.clauses), self.block(step.then), self.block(step.otherwise))]
            case ir.Loop():
                clauses = self._joined(self._guards(step) + step.clauses)
                return [ir.Loop(step.counter, clauses, self.block(step.body))]
            case ir.Scope():
                going = self._going[step] = Reg(mutable=True)
                return [ir.Move(going, self._constant(1)), *self.block(step.body)]
            case ir.Stop():
                return [ir.Move(self._going[step.scope], self._constant(0))]
            case ir.Load():
                return self._load(step)
            case ir.Store():
                held = self._held[step.field]
                return [each for at in held for each in self._move_if(step, at, held[at], step.source)]
            case ir.Compute() | ir.Move() | ir.Pick() | ir.Band() | ir.Roll() | ir.Refuse():
                return [step]
            case ir.Say() | ir.Show() | ir.Ask():
                raise AssertionError("A slice has no phrases and no questions.")
            case _:
                assert_never(step)

    def _joined(self, clauses: list[ir.Clause]) -> list[ir.Clause]:
        flat = [ir.Clause(self.block(clause.body), clause.test) for clause in clauses]
        if len(flat) < 2:
            return flat
        holds = Reg(mutable=True)
        inner: ir.Step = ir.Move(holds, self._constant(1))
        for clause in reversed(flat):
            inner = ir.If([clause], [inner])
        return [ir.Clause([ir.Move(holds, self._constant(0)), inner], holds)]

    def _load(self, step: ir.Load) -> ir.Block:
        held = self._held[step.field]
        if step.index in held:
            return [ir.Move(step.dest, held[step.index])]
        if step.field not in self._changing:
            return [step]
        found = Reg(mutable=True)
        choices = [each for at in held for each in self._move_if(step, at, found, held[at])]
        return [ir.Move(found, next(iter(held.values()))), *choices, ir.Move(step.dest, found)]

    def _move_if(self, step: ir.Load | ir.Store, other: Reg, dest: Reg, source: Reg) -> ir.Block:
        """Move a value if the step's cell is that of `other`, as when a unit is both firer and target."""
        cells, index, move = step.field, step.index, ir.Move(dest, source)
        if index is other:
            return [move]
        if index.constant is not None and other.constant is not None:
            return [move] if cells.cell_of(index.constant) == cells.cell_of(other.constant) else []
        picks = [ir.Pick(Reg(), cells.slots, each) for each in (index, other) if cells.slots]
        left, right = [pick.dest for pick in picks] or (index, other)
        return [*picks, ir.Compute(codes.EQUAL, same := Reg(), left, right), branch(same, [move])]


def _stops(block: ir.Block) -> bool:
    return bool(block) and isinstance(block[-1], ir.Stop)
