"""The Python API for testing a scenario (docs/api.md). Nothing else in the package is public."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from pathlib import Path

from umpire_host.compiler import Scenario, load
from umpire_host.faults import Refused, UmpireError
from umpire_host.playing.binding import Output
from umpire_host.playing.play import Play, Result

__all__ = ["Game", "Refused", "Result", "UmpireError"]


class Game:
    """A scenario in its starting state. `state` sets options, counters and fields by name."""

    def __init__(self, scenario: str | Path | Scenario, state: Mapping[str, object] | None = None) -> None:
        self._play = Play(scenario if isinstance(scenario, Scenario) else load(scenario), state or {})

    def __getitem__(self, name: str) -> int | str:
        return self._play.read(name)

    def __setitem__(self, name: str, value: object) -> None:
        self._play.write(name, value)

    def roll(
        self,
        action: str,
        inputs: Mapping[str, object] | None = None,
        *,
        dice: Sequence[int | str] | None = None,
    ) -> Result:
        """Resolve an action and keep its effects. Without `dice`, the faces are random."""
        return self._play.roll(action, inputs or {}, dice)

    def odds(
        self, action: str, inputs: Mapping[str, object] | None = None, *, repeat: int = 1
    ) -> dict[str, dict[Output, Fraction]]:
        """The exact chance of each value of each output, from the present state."""
        from umpire_host.odds import exact_odds  # Slow to import, and many tests only roll.

        return exact_odds(self._play.scenario, action, inputs or {}, self._play.state, repeat)
