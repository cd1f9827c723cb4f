"""The joint distribution of a pool's readings. The engine throws one die, and the rest is arithmetic."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from math import gcd, lcm
from typing import NamedTuple

from umpire.engine import codes
from umpire.engine.pools import Die, OutOfDice, TypedDice, read, throw
from umpire_host.compiler.solving.budget import OUTCOME_WORK, Budget, product_work
from umpire_host.compiler.solving.picking import picked_ways
from umpire_host.faults import unhandled

Readings = tuple[tuple[int, int], ...]  # (reading, argument)

_KEEPS = (codes.HIGHEST, codes.LOWEST)
ADD_UP = (codes.SUM, codes.AT_LEAST, codes.AT_MOST, codes.EXACTLY)  # Die by die
_THROW_WORK = 25
_VECTOR_WORK = 4
_PLACE = 1 << 40  # Several readings are added up as the digits of one number in this base.


class Spread(NamedTuple):
    """Each way that the readings can come out, with a weight out of `total`."""

    ways: list[tuple[tuple[int, ...], int]]
    total: int


class Pools:
    """Remembers what it has worked out, since a chain asks for the same die at every count."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._dice: dict[Die, dict[int, int]] = {}
        self._sums: dict[tuple[Die, Readings], list[dict[int, int]]] = {}
        self._spreads: dict[tuple[int, Die, Readings], Spread] = {}
        self._picked: dict[tuple[int, Die, Readings, Readings], Spread] = {}

    def spread(self, count: int, die: Die, readings: Readings) -> Spread:
        key = (count, die, readings)
        if key not in self._spreads:
            self._spreads[key] = self._work_out(count, die, readings)
        return self._spreads[key]

    def picked(self, count: int, die: Die, policy: Readings, readings: Readings) -> Spread:
        """Where a player picks the dice to reroll, the policy stands in."""
        key = (count, die, policy, readings)
        if key not in self._picked:
            self._picked[key] = Spread(*picked_ways(count, die, policy, readings, self._budget))
        return self._picked[key]

    def _work_out(self, count: int, die: Die, readings: Readings) -> Spread:
        for reading, _ in readings:
            if reading not in _KEEPS + ADD_UP:
                unhandled("reading", reading)
        if not count:
            return Spread([(tuple(read((), *each) for each in readings), 1)], 1)
        if die not in self._dice:
            self._dice[die] = self._one(die)
        if any(reading in _KEEPS for reading, _ in readings):
            from umpire_host.compiler.solving.ranked import ranked_ways  # icepool is slow to import.

            ways = ranked_ways(count, self._dice[die], readings, self._budget)
        elif len(readings) == 1:
            ways = [((number,), weight) for number, weight in self._summed(count, die, readings).items()]
        else:
            found = self._summed(count, die, readings)
            ways = [(_digits(number, len(readings)), weight) for number, weight in found.items()]
        return Spread(ways, sum(weight for _, weight in ways))

    def _one(self, die: Die) -> dict[int, int]:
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
        return _lowest_terms(weights)

    def _summed(self, count: int, die: Die, readings: Readings) -> dict[int, int]:
        """A sum or a count of a pool is the sum of what each of its dice would read alone."""
        sums = self._sums.setdefault((die, readings), [])
        if not sums:
            weights: Counter[int] = Counter()
            for score, weight in self._dice[die].items():
                weights[sum(read((score,), *each) * _PLACE**at for at, each in enumerate(readings))] += weight
            sums.append(_lowest_terms(weights))
        one, price = sums[0], OUTCOME_WORK + _VECTOR_WORK * (len(readings) - 1)
        while len(sums) < count:
            rest, more = sums[-1], defaultdict[int, int](int)
            each = product_work(sum(one.values()), sum(rest.values()))
            self._budget.spend(len(rest) * (len(one) * each + price))
            for added, ways in one.items():
                for number, weight in rest.items():
                    more[number + added] += weight * ways
            sums.append(more)
        return sums[count - 1]


def _lowest_terms(weights: Mapping[int, int]) -> dict[int, int]:
    common = gcd(*weights.values())
    return {number: weight // common for number, weight in weights.items()}


def _digits(number: int, count: int) -> tuple[int, ...]:
    """A digit may be negative, as a face may."""
    digits = []
    for _ in range(count):
        number, digit = divmod(number + _PLACE // 2, _PLACE)
        digits.append(digit - _PLACE // 2)
    return tuple(digits)
