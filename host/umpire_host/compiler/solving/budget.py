"""Counts work, so that a question gets the same answer or the same refusal on every computer."""

from umpire_host.faults import UmpireError

MOST_WORK = 6_000_000
"""In steps of the engine. Everything else is priced by how many of those take as long."""
OUTCOME_WORK = 7  # Of keeping one way that a pool can come out


class OverBudget(UmpireError):
    """The exact answer would take too long."""


class Budget:
    def __init__(self, most: int = MOST_WORK, whole: "Budget | None" = None) -> None:
        self.most = most
        self.spent = 0
        self._whole = whole

    def part(self) -> "Budget":
        """A budget for one of many questions, so that a hard one leaves work for the others."""
        return Budget(self.most // 4, self)

    def spend(self, work: int) -> None:
        self.spent += work
        if self.spent > self.most:
            raise OverBudget(
                f"the exact odds need more than the budget of {self.most:,} steps of work. "
                "Use fewer dice or repeats, or add --estimate for a simulation."
            )
        if self._whole:
            self._whole.spend(work)


def product_work(left: int, right: int) -> int:
    """The price of multiplying two such weights and adding up the result. Long numbers cost more."""
    return 1 + (left.bit_length() + 200) * (right.bit_length() + 200) // 150_000
