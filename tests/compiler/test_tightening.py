"""Shortening an action's loops changes nothing that it does."""

import random

from tests.support.programs import clean_program
from tests.support.scenarios import action, compiled
from umpire.engine.events import Throw
from umpire.engine.machine import Machine
from umpire.engine.run import run
from umpire_host.compiler.packing import tightening
from umpire_host.playing import binding

NEVER = 10**9


class Dice:
    def __init__(self, seed):
        self.random = random.Random(seed)

    def select(self, place, audience):
        pass

    def roll(self, count, faces):
        return self.random.choices(faces, k=count)


def played(scenario, seed):
    """All that one use gives, apart from the numbers of the pack's items."""
    pack, listing = scenario.pack, scenario.listings[scenario.number("go")]
    inputs = [seed % 7, seed % 5, *[2] * 500]  # Answers follow.
    outcome = run(
        pack, pack.action(scenario.number("go")), inputs, binding.state_of(scenario, {}), Dice(seed)
    )
    events = [
        (each.style, each.audience, each.faces if isinstance(each, Throw) else pack.expand(each.phrase))
        for each in outcome.public + outcome.secret
    ]
    x = outcome.registers and outcome.registers[listing.registers[listing.program.outputs["x"].reg]]
    return events, outcome.changes, outcome.refusal, outcome.hinted, outcome.revealed, x


def test_generated_actions_do_the_same_with_their_loops_shortened(monkeypatch):
    changed = 0
    for seed in range(20):
        monkeypatch.setattr(tightening, "_LONG_STEPS", NEVER)
        if not (found := clean_program(seed, secrets=seed % 2, reveals=seed % 2)):
            continue
        monkeypatch.setattr(tightening, "_LONG_STEPS", 0)
        plain, tight = found[0], compiled(found[1])
        changed += plain.data != tight.data
        assert [played(tight, each) for each in range(8)] == [played(plain, each) for each in range(8)], (
            found[1]
        )
    assert changed > 4


def test_a_value_that_no_lap_changes_is_worked_out_once():
    scenario = compiled(action("x = 0\nrepeat 500: x += n * n - 1", ask='{ n = "0..9" }'))
    machine = Machine(scenario.pack, scenario.pack.action(scenario.number("go")), [3], [])
    machine.advance()
    assert machine.steps < 500 * 3 + 10  # A lap counts, adds and goes back.
    assert 4000 in machine.registers
