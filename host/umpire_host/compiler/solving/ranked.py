"""The readings of a pool that keeps its highest or lowest dice. icepool combines the dice."""

import sys
from collections.abc import Hashable, Mapping
from typing import Any

import icepool  # type: ignore[import-untyped]

from umpire.engine import codes
from umpire.engine.pools import read
from umpire_host.compiler.solving.budget import OUTCOME_WORK, Budget, product_work

_EVALUATION_WORK = 15


def ranked_ways(
    count: int, scores: Mapping[int, int], readings: tuple[tuple[int, int], ...], budget: Budget
) -> list[tuple[tuple[int, ...], int]]:
    """Each way that the readings can come out, with its weight. `scores` has the weights of one die."""
    found = _evaluated(count, icepool.Die(scores), readings, budget)
    return [((way,) if isinstance(way, int) else tuple(way), weight) for way, weight in found.items()]


def _evaluated(
    count: int, die: "icepool.Die[int]", readings: tuple[tuple[int, int], ...], budget: Budget
) -> "icepool.Die[Any]":
    longest = die.denominator() ** count
    if [kept for _, kept in readings] == [1]:
        budget.spend(len(die) * (OUTCOME_WORK + product_work(longest, longest)))
        return die.highest(count, 1) if readings[0][0] == codes.HIGHEST else die.lowest(count, 1)
    pool, size = die.pool(count), count
    if len({reading for reading, _ in readings}) == 1:
        # Told which dice matter, icepool passes over the rest.
        size = min(count, max(0, *(kept for _, kept in readings)))
        pool = pool.highest(size) if readings[0][0] == codes.HIGHEST else pool.lowest(size)
    price = _EVALUATION_WORK * len(readings) + product_work(longest, longest)
    budget.spend(len(die) * (3 * len(die) + count * (1 + size) * price // 2))
    depth = sys.getrecursionlimit()
    sys.setrecursionlimit(depth + len(die))  # icepool recurses once for each face.
    try:
        return _Ranked(readings, size, budget, price).evaluate(pool)
    finally:
        sys.setrecursionlimit(depth)


class _Ranked(icepool.MultisetEvaluator[int, Any]):  # type: ignore[misc]
    """Reads a pool face by face in sorted order. Its state is the dice seen, then each reading so far."""

    def __init__(self, readings: tuple[tuple[int, int], ...], size: int, budget: Budget, price: int) -> None:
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
            if reading in (codes.HIGHEST, codes.LOWEST):
                kept_come_first = (reading == codes.HIGHEST) == (order == icepool.Order.Descending)
                room = argument - seen if kept_come_first else seen + taken + argument - self._size
                taken = max(0, min(room, taken))
            values[at] += taken * read((outcome,), reading, argument)
        return (seen + counts[0], *values)

    def final_outcome(self, final_state: Any, *_: object, **__: object) -> Any:
        return final_state[1:]
