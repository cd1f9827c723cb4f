"""Exact odds. Each output is solved by itself, so that none multiplies another's states."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import TypeVar

from umpire.engine.machine import LimitError
from umpire_host.compiler import Scenario, ir
from umpire_host.compiler.solving.blending import blend
from umpire_host.compiler.solving.budget import Budget, product_work
from umpire_host.compiler.solving.pools import Pools
from umpire_host.compiler.solving.slicing import Slice, Slicer, cells_of
from umpire_host.compiler.solving.solver import Changes, Solver
from umpire_host.compiler.solving.specialising import specialised
from umpire_host.faults import Refused
from umpire_host.odds.question import Question
from umpire_host.playing.binding import Output, answer_to

Key = TypeVar("Key")


def exact_odds(
    scenario: Scenario,
    action: str,
    given_inputs: Mapping[str, object],
    state: list[int],
    repeat: int = 1,
    budget: Budget | None = None,
) -> dict[str, dict[Output, Fraction]]:
    """The outputs of the last of `repeat` uses and, after several, the state that they leave."""
    question = Question(scenario, action, given_inputs, state, repeat)
    for caution in question.cautions:
        logging.getLogger("umpire").warning("warning: %s", caution)
    return solve(question, budget or Budget())


def solve(question: Question, budget: Budget) -> dict[str, dict[Output, Fraction]]:
    program, repeat = question.program, question.repeat
    calculator = Calculator(program, question.inputs, question.given, question.state, budget)
    try:
        outputs = {name: calculator.output(value, repeat) for name, value in program.outputs.items()}
        return question.answer(outputs, calculator.cells(question.cells, repeat))
    except LimitError as error:
        raise Refused(f"{program.name} is refused: {error}") from None


class Calculator:
    def __init__(
        self,
        program: ir.Program,
        inputs: Sequence[int],
        answers: Mapping[str, object],
        state: Sequence[int],
        budget: Budget,
    ) -> None:
        self._program, self._inputs, self._state, self._budget = program, inputs, state, budget
        self._answer = partial(answer_to, given=answers)
        self._special = specialised(program, inputs, state)
        self._slicer = Slicer(self._special, self._answer, budget)
        self._pools = Pools(budget)
        self._followed: dict[frozenset[int], tuple[int, dict[Changes, int], int]] = {}

    def output(self, value: ir.Value, repeat: int = 1) -> dict[int | None, Fraction]:
        """The chance of each number that a register ends with. None stands for a refusal."""
        last = self._slicer.cut(value)
        if blend(last, self._pools):
            last = Slicer(last.program, self._answer, self._budget).cut(value)
        starts: tuple[dict[Changes, int], int] = ({(): 1}, 1)
        if repeat > 1 and last.cells:
            starts = self._follow(self._slicer.cut_for_repeats(last.cells), repeat - 1)
        endings, total = self._solver(last).use(*starts)
        return self._chances(((number, weight) for (number, _), weight in endings.items()), total)

    def depends_on_secret(self, value: ir.Value) -> bool:
        """Even a revealed result does: its odds would tell what the secrets start as."""
        cut = Slicer(self._program, self._answer, self._budget).cut(value)
        return any(step.secret for step in ir.walk(cut.program.body))

    def cells(self, wanted: Iterable[int], repeat: int) -> dict[int, dict[int, Fraction]]:
        """The final values of these cells."""
        found = {cell: {self._state[cell]: Fraction(1)} for cell in wanted}
        stores = (step for step in ir.walk(self._special.body) if isinstance(step, ir.Store))
        left = {cell for step in stores for cell in cells_of(step)}.intersection(found)
        while left:
            cut = self._slicer.cut_for_repeats(frozenset([min(left)]))
            weights, total = self._follow(cut, repeat)
            states = [(dict(changes), weight) for changes, weight in weights.items()]
            for cell in left & cut.cells:
                self._budget.spend(len(states))
                ends = ((changed.get(cell, self._state[cell]), weight) for changed, weight in states)
                found[cell] = self._chances(ends, total)
            left -= cut.cells
        return found

    def _follow(self, cut: Slice, uses: int) -> tuple[dict[Changes, int], int]:
        """The slice's cells after so many uses. It goes on from where an earlier call stopped."""
        done, weights, total = self._followed.get(cut.cells, (uses + 1, {}, 1))
        if done > uses:
            done, weights, total = 0, {(): 1}, 1
        solver = self._solver(cut)
        for _ in range(done, uses):
            endings, total = solver.use(weights, total)
            weights = _added((changes, weight) for (_, changes), weight in endings.items())
        self._followed[cut.cells] = (uses, weights, total)
        return weights, total

    def _solver(self, cut: Slice) -> Solver:
        return Solver(cut, self._inputs, self._state, self._pools, self._budget)

    def _chances(self, weights: Iterable[tuple[Key, int]], total: int) -> dict[Key, Fraction]:
        added = _added(weights)
        self._budget.spend(len(added) * 6 * product_work(total, total))
        return {key: Fraction(weight, total) for key, weight in added.items()}


def _added(weights: Iterable[tuple[Key, int]]) -> dict[Key, int]:
    added: defaultdict[Key, int] = defaultdict(int)
    for key, weight in weights:
        added[key] += weight
    return added
