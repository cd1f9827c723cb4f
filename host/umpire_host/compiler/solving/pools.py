"""The joint distribution of a pool's readings. The engine throws one die, and icepool combines them."""

import sys
from collections import Counter
from collections.abc import Hashable
from math import lcm
from typing import Any, NamedTuple

import icepool  # type: ignore[import-untyped]

from umpire.engine import codes
from umpire.engine.pools import Die, OutOfDice, TypedDice, read, throw
from umpire_host.compiler.solving.budget import Budget, product_work
from umpire_host.faults import unhandled

Readings = tuple[tuple[int, int], ...]  # (reading, argument)

_KEEPS = (codes.HIGHEST, codes.LOWEST)
_ADD_UP = (codes.SUM, codes.AT_LEAST, codes.AT_MOST, codes.EXACTLY)  # Die by die
_THROW_WORK = 25
_OUTCOME_WORK = 7
_VECTOR_WORK = 20
_EVALUATION_WORK = 15


class Spread(NamedTuple):
    """Each way that the readings can come out, with a weight out of `total`."""

    ways: list[tuple[tuple[int, ...], int]]
    total: int


class Pools:
    """Remembers what it has worked out, since a chain asks for the same die at every count."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._dice: dict[Die, icepool.Die[int]] = {}
        self._sums: dict[tuple[Die, Readings], list[icepool.Die[Any]]] = {}
        self._spreads: dict[tuple[int, Die, Readings], Spread] = {}

    def spread(self, count: int, die: Die, readings: Readings) -> Spread:
        key = (count, die, readings)
        if key not in self._spreads:
            self._spreads[key] = self._work_out(count, die, readings)
        return self._spreads[key]

    def _work_out(self, count: int, die: Die, readings: Readings) -> Spread:
        for reading, _ in readings:
            if reading not in _KEEPS + _ADD_UP:
                unhandled("reading", reading)
        if not count:
            return Spread([(tuple(read((), *each) for each in readings), 1)], 1)
        if die not in self._dice:
            self._dice[die] = self._one(die)
        if any(reading in _KEEPS for reading, _ in readings):
            found = self._ranked(count, self._dice[die], readings)
        else:
            found = self._summed(count, die, readings)
        ways = [((way,) if isinstance(way, int) else tuple(way), weight) for way, weight in found.items()]
        return Spread(ways, found.denominator())

    def _one(self, die: Die) -> "icepool.Die[int]":
        """Follow every way that the engine can throw one die, with its reroll and explosions."""
        faces = Counter(die.faces)
        ended: list[tuple[int, int, int]] = []
        waiting = [([face], ways, len(die.faces)) for face, ways in faces.items()]
        self._budget.spend(len(faces) * _THROW_WORK)
        while waiting:
            script, weight, total = waiting.pop()
            try:
                [score] = throw(TypedDice(script), 1, die, lambda style, rolled: None)
                ended.append((score, weight, total))
            except OutOfDice:
                self._budget.spend(len(faces) * (len(script) + 1) * _THROW_WORK // 2)
                total *= len(die.faces)
                waiting += [([*script, face], weight * ways, total) for face, ways in faces.items()]
        common = lcm(*{total for _, _, total in ended})
        weights: Counter[int] = Counter()
        for score, weight, total in ended:
            weights[score] += weight * (common // total)
        return icepool.Die(weights).simplify()

    def _summed(self, count: int, die: Die, readings: Readings) -> "icepool.Die[Any]":
        """A sum or a count of a pool is the sum of what each of its dice would read alone."""
        sums = self._sums.setdefault((die, readings), [])
        if not sums:
            weights: Counter[Any] = Counter()
            for score, weight in self._dice[die].items():
                alone = [read((score,), *each) for each in readings]
                weights[icepool.Vector(alone) if len(alone) > 1 else alone[0]] += weight
            sums.append(icepool.Die(weights).simplify())
        price = _VECTOR_WORK if len(readings) > 1 else 0
        while len(sums) < count:
            one, rest = sums[0], sums[-1]
            each = price + product_work(one.denominator(), rest.denominator())
            self._budget.spend(len(rest) * (len(one) * each + _OUTCOME_WORK + price))
            sums.append(rest + one)
        return sums[count - 1]

    def _ranked(self, count: int, die: "icepool.Die[int]", readings: Readings) -> "icepool.Die[Any]":
        longest = die.denominator() ** count
        if [kept for _, kept in readings] == [1]:
            self._budget.spend(len(die) * (_OUTCOME_WORK + product_work(longest, longest)))
            return die.highest(count, 1) if readings[0][0] == codes.HIGHEST else die.lowest(count, 1)
        pool, size = die.pool(count), count
        if len({reading for reading, _ in readings}) == 1:
            # Told which dice matter, icepool passes over the rest.
            size = min(count, max(0, *(kept for _, kept in readings)))
            pool = pool.highest(size) if readings[0][0] == codes.HIGHEST else pool.lowest(size)
        price = _EVALUATION_WORK * len(readings) + product_work(longest, longest)
        self._budget.spend(len(die) * (3 * len(die) + count * (1 + size) * price // 2))
        depth = sys.getrecursionlimit()
        sys.setrecursionlimit(depth + len(die))  # icepool recurses once for each face.
        try:
            return _Ranked(readings, size, self._budget, price).evaluate(pool)
        finally:
            sys.setrecursionlimit(depth)


class _Ranked(icepool.MultisetEvaluator[int, Any]):  # type: ignore[misc]
    """Reads a pool face by face in sorted order. Its state is the dice seen, then each reading so far."""

    def __init__(self, readings: Readings, size: int, budget: Budget, price: int) -> None:
        self._readings = readings
        self._size = size
        self._budget = budget
        self._price = price

    def initial_state(self, *_: object, **__: object) -> Hashable:
        return (0,) * (1 + len(self._readings))

    def next_state(self, state: Any, order: icepool.Order, outcome: int, /, *counts: int) -> Hashable:
        self._budget.spend(self._price)
        seen, *values = state
        for at, (reading, argument) in enumerate(self._readings):
            taken = counts[0]
            if reading in _KEEPS:
                kept_come_first = (reading == codes.HIGHEST) == (order == icepool.Order.Descending)
                room = argument - seen if kept_come_first else seen + taken + argument - self._size
                taken = max(0, min(room, taken))
            values[at] += taken * read((outcome,), reading, argument)
        return (seen + counts[0], *values)

    def final_outcome(self, final_state: Any, *_: object, **__: object) -> Any:
        return final_state[1:]
