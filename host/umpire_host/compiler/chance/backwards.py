"""Works out the chance for every case of a table at once, from the end of the late steps back to their start.

What follows a roll is worked out once for each state, as a list over all the axes that are still to be asked
for. So the chance of a wound is shared by every number of attacks that can lead to it.
"""

from dataclasses import dataclass, field
from functools import lru_cache
from math import lcm, prod
from operator import mul
from typing import NamedTuple

from umpire.engine import codes
from umpire.engine.machine import LimitError
from umpire_host.compiler.chance.limits import MOST_WORK
from umpire_host.compiler.solving.budget import Budget, product_work
from umpire_host.compiler.solving.pools import Pools, Spread
from umpire_host.compiler.solving.runner import STATE_WORK, Runner
from umpire_host.compiler.solving.slicing import Slice
from umpire_host.faults import unhandled

_State = tuple[int, tuple[int, ...]]  # The address after a roll, and the values that are live before it
_FAILS: _State = (0, (0,))
_HOLDS: _State = (0, (1,))


class _Chances(NamedTuple):
    """Weights out of `total`, with the last axis running fastest. They repeat along any earlier axis."""

    weights: list[int]
    total: int

    def stretched(self, length: int) -> list[int]:
        return self.weights * (length // len(self.weights))


def percents(cut: Slice, sizes: list[int]) -> list[int]:
    """Rounded half up, but 0 and 100 only where the answer is certain. `sizes` are those of the axes."""
    budget = Budget(MOST_WORK)
    runner = Runner(cut, (), (), Pools(budget), budget)
    return list(_percents(_Problem(runner.items, tuple(sizes), runner, budget)))


@dataclass(frozen=True)
class _Problem:
    """Equal problems have equal answers, so a scenario that is saved again need not wait for its tables."""

    items: tuple[bytes, ...]
    sizes: tuple[int, ...]
    runner: Runner = field(compare=False)
    budget: Budget = field(compare=False)


@lru_cache(maxsize=32)
def _percents(problem: _Problem) -> bytes:
    found = _Solver(problem.runner, problem.sizes, problem.budget).solve()
    total = found.total
    rounded = {
        weight: min(max(1, (200 * weight + total) // (2 * total)), 99) for weight in set(found.weights)
    } | {0: 0, total: 100}
    return bytes(rounded[weight] for weight in found.stretched(prod(problem.sizes)))


class _Solver:
    def __init__(self, runner: Runner, sizes: tuple[int, ...], budget: Budget) -> None:
        self._runner, self._sizes, self._budget = runner, sizes, budget
        self._chances = {_FAILS: _Chances([0], 1), _HOLDS: _Chances([1], 1)}
        self._leads: dict[
            _State, dict[tuple[int, ...], _State]
        ] = {}  # By what outlasts a roll, then by result

    def solve(self) -> _Chances:
        first = self._advance(0)
        waiting, thrown = [first], {}
        while waiting:
            if (state := waiting[-1]) in self._chances:
                waiting.pop()
            elif state not in thrown:
                thrown[state] = self._throw(state)
                waiting += [each for each in thrown[state][1] if each not in self._chances]
            else:
                self._chances[state] = self._combined(state, *thrown.pop(state))
        return self._chances[first]

    def _advance(self, at: int) -> _State:
        machine = self._runner.machine
        machine.at, machine.steps = at, 0
        try:
            op, _, _ = machine.advance()
        except LimitError:  # The checker has proved that no game comes to such a case.
            self._budget.spend(codes.MAX_STEPS)
            return _FAILS
        self._budget.spend(STATE_WORK + machine.steps)
        if op == codes.END:
            return _HOLDS if machine.registers[self._runner.output[0]] else _FAILS
        if op != codes.ROLL:
            unhandled("halt", op)
        return machine.at, tuple([machine.registers[each] for each in self._runner.halts[machine.at].before])

    def _throw(self, state: _State) -> tuple[Spread, list[_State]]:
        """How a roll can come out, and the state that each way leads to."""
        at, values = state
        halt, r = self._runner.halts[at], self._runner.machine.registers
        try:
            carried, spread = self._runner.throw(halt, values)
        except LimitError:  # Likewise
            return Spread([((), 1)], 1), [_FAILS]
        leads = self._leads.setdefault((at, carried), {})
        for results, _ in spread.ways:
            if results not in leads:
                for register, value in zip(halt.carried + halt.results, carried + results, strict=True):
                    r[register] = value
                leads[results] = self._advance(at)
        return spread, [leads[results] for results, _ in spread.ways]

    def _combined(self, state: _State, spread: Spread, following: list[_State]) -> _Chances:
        parts = [self._chances[each] for each in following]
        total = lcm(*{part.total for part in parts})
        if axis := self._runner.halts[state[0]].step.caption:
            length, weights = prod(self._sizes[int(axis) + 1 :]), []
            self._budget.spend(len(parts) * (STATE_WORK + length))
            by_case = dict(zip(spread.ways, parts, strict=True))
            for _, part in sorted(by_case.items()):  # They are set side by side, not added up.
                scale = total // part.total
                weights += [weight * scale for weight in part.weights] * (length // len(part.weights))
            return _Chances(weights, total)
        length = max(len(part.weights) for part in parts)
        self._budget.spend(len(parts) * (4 + length // 2) * product_work(total, spread.total))
        scales = [ways * (total // part.total) for (_, ways), part in zip(spread.ways, parts, strict=True)]
        columns = zip(*[part.stretched(length) for part in parts], strict=True)
        return _Chances([sum(map(mul, scales, column)) for column in columns], total * spread.total)
