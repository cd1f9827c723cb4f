"""Runs a slice on the engine's machine, branching at each roll and merging equal states."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from heapq import heappop, heappush
from math import lcm
from typing import Generic, TypeVar

from umpire.engine import codes
from umpire_host.compiler.solving.budget import Budget, product_work
from umpire_host.compiler.solving.pools import Pools
from umpire_host.compiler.solving.runner import STATE_WORK, Runner
from umpire_host.compiler.solving.slicing import Live, Slice
from umpire_host.faults import unhandled

Key = TypeVar("Key", bound=Hashable)
Changes = tuple[tuple[int, int], ...]  # (cell, value) for the live cells that differ from the state
Memory = tuple[tuple[int, ...], Changes]  # The live registers too
Ending = tuple[int | None, Changes]  # The output, or None if the use was refused


class Mass(Generic[Key]):
    """Chances as integer weights. Each total has a table of its own until they are read."""

    def __init__(self) -> None:
        self._tables: defaultdict[int, defaultdict[Key, int]] = defaultdict(lambda: defaultdict(int))

    def add(self, key: Key, weight: int, total: int) -> None:
        self._tables[total][key] += weight

    def merged(self, budget: Budget) -> tuple[dict[Key, int], int]:
        common = lcm(*self._tables)
        weights: defaultdict[Key, int] = defaultdict(int)
        for total, table in self._tables.items():
            scale = common // total
            budget.spend((len(table) + 2) * product_work(total, scale))
            for key, weight in table.items():
                weights[key] += weight * scale
        return weights, common


class Solver:
    def __init__(
        self, cut: Slice, inputs: Sequence[int], state: Sequence[int], pools: Pools, budget: Budget
    ) -> None:
        self._runner = Runner(cut, inputs, state, pools, budget)
        self._machine, self._halts, self._output = (
            self._runner.machine,
            self._runner.halts,
            self._runner.output,
        )
        self._fresh = self._machine.registers[:]
        self._cells = frozenset() if self._output else cut.cells
        self._budget = budget
        self._order: list[tuple[int, ...]] = []
        self._waiting: dict[tuple[int, ...], Mass[Memory]] = {}
        self._endings: Mass[Ending] = Mass()

    def use(self, starts: dict[Changes, int], total: int) -> tuple[dict[Ending, int], int]:
        """Resolve the action once from each of `starts`."""
        machine, self._endings = self._machine, Mass()
        for changes, weight in starts.items():
            machine.registers[:] = self._fresh
            self._advance(0, changes, weight, total)
        while self._order:
            place = heappop(self._order)
            self._branch(place[-1], *self._waiting.pop(place).merged(self._budget))
        return self._endings.merged(self._budget)

    def _advance(self, at: int, changes: Changes, weight: int, total: int) -> None:
        machine, r = self._machine, self._machine.registers
        machine.at, machine.steps, machine.changed = at, 0, dict(changes)
        op, _, _ = machine.advance()
        self._budget.spend(STATE_WORK + machine.steps + len(changes) + (total.bit_length() >> 9))
        if op == codes.REFUSE:
            # The checker allows no refusal after dice, so `changes` is as this use found it.
            self._endings.add((None, changes), weight, total)
        elif op == codes.END:
            value = r[self._output[0]] if self._output else 0
            self._endings.add((value, self._changes(self._cells)), weight, total)
        elif op == codes.ROLL:
            halt = self._halts[machine.at]
            # Loops count down, so every move leads to a later place: all ways in arrive before it is left.
            place = (*(n for address, counter in halt.loops for n in (address, -r[counter])), machine.at)
            if place not in self._waiting:
                self._waiting[place] = Mass()
                heappush(self._order, place)
            memory = (tuple([r[each] for each in halt.before]), self._changes(halt.cells))
            self._waiting[place].add(memory, weight, total)
        else:
            unhandled("halt", op)

    def _changes(self, live: Live) -> Changes:
        state, changed = self._machine.state, self._machine.changed
        return tuple(
            sorted([(cell, new) for cell, new in changed.items() if cell in live and new != state[cell]])
        )

    def _branch(self, at: int, weights: dict[Memory, int], total: int) -> None:
        halt, r = self._halts[at], self._machine.registers
        rolls = []
        for (values, changes), weight in weights.items():
            carried, spread = self._runner.throw(halt, values)
            self._budget.spend(len(spread.ways) * product_work(total, spread.total))
            rolls.append(((carried, changes), weight, spread))

        common = lcm(*{spread.total for _, _, spread in rolls})
        # Merging before the machine runs on makes a stage of a chain cost it n runs, not n squared.
        merged: defaultdict[Memory, defaultdict[tuple[int, ...], int]] = defaultdict(lambda: defaultdict(int))
        for memory, weight, spread in rolls:
            row, scaled = merged[memory], weight * (common // spread.total)
            for results, ways in spread.ways:
                row[results] += scaled * ways

        registers, total = halt.carried + halt.results, total * common
        for (values, changes), row in merged.items():
            self._budget.spend(len(row) * len(registers) // 2)
            for results, weight in row.items():
                for register, value in zip(registers, values + results, strict=True):
                    r[register] = value
                self._advance(at, changes, weight, total)
