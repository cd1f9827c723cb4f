"""Finds what an action reveals to one side. The pack has no mark for that, so this reads the listing."""

from unittest.mock import patch

from umpire.engine.machine import Machine
from umpire.engine.run import run
from umpire_host.compiler import ir


class Watched(list):
    """Registers that note each (side, value) of a `reveal(value, side)`."""

    def __init__(self, registers, listing):
        super().__init__(registers)
        self.told = []
        at = listing.registers
        steps = (step for step in listing.origins if isinstance(step, ir.Move | ir.Say) and step.to)
        self.sides = {at[step.dest]: (step.to.constant, at.get(step.to)) for step in steps}

    def __setitem__(self, register, value):
        super().__setitem__(register, value)
        self.note(register, value)

    def note(self, register, value):
        if register in self.sides:
            constant, side = self.sides[register]
            self.told.append((constant if side is None else self[side], register, value))

    def told_to(self, side):
        """A side that no step reads is not worked out, and may be any."""
        return [each for each in self.told if side >= 0 and each[0] in (side, None)]


def confided(scenario, number, inputs, state, dice, side):
    """Run an action, and return all that it reveals to this side alone."""
    machines = []

    class Noting(Machine):
        def __init__(self, *arguments):
            super().__init__(*arguments)
            self.registers = Watched(self.registers, scenario.listings[number])
            machines.append(self)

        def _keep(self, register, phrase):
            super()._keep(register, phrase)
            self.registers.note(register, phrase)

    with patch("umpire.engine.run.Machine", Noting):
        run(scenario.pack, scenario.pack.action(number), inputs, state, dice)
    return machines[0].registers.told_to(side)
