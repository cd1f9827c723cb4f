"""How large a table of chances may be."""

MOST_CASES = 100_000  # Before equal ones are merged
MOST_BYTES = 8192  # In the pack
MOST_WORK = 3_000_000  # As the budget of `umpire odds` counts it
MOST_STEPS = 5000  # Of the guide's, to find the chance
WIDEST_AXIS = 1000  # Each of its values takes an entry.
MOST_CELLS = 64  # Of a field whose every cell must be followed


class Untabled(Exception):
    """There can be no table. The message gives the cause and a remedy."""
