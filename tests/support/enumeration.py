"""Odds found the slow way: the whole pack is played through `run`, on every possible face of every die."""

from collections import Counter, defaultdict
from fractions import Fraction

from umpire.engine.pools import TypedDice
from umpire.engine.run import run
from umpire_host.playing import binding


def outcomes(scenario, action, inputs, state, answer=0):
    """Yield each way that one use can end, with its chance. Every question gets `answer`."""
    pack = scenario.pack
    compiled = pack.action(scenario.number(action))
    waiting = [([], list(inputs), 1)]
    while waiting:
        script, values, ways = waiting.pop()
        outcome = run(pack, compiled, values, state, TypedDice(script))
        if outcome.wanted:
            faces = outcome.wanted[1]
            waiting += [([*script, face], values, ways * len(faces)) for face in faces]
        elif outcome.question:
            waiting.append((script, [*values, answer], ways))
        else:
            yield outcome, Fraction(1, ways)


def enumerated(scenario, action, given, state, repeat=1, answer=0):
    """Return the odds of the last use's outputs, and those of each final state."""
    listing = scenario.listings[scenario.number(action)]
    inputs = binding.inputs_of(scenario, scenario.listings.index(listing), given, state)
    states = {tuple(state): Fraction(1)}
    for _ in range(repeat):
        odds, after = defaultdict(Counter), Counter()
        for before, reached in states.items():
            for outcome, chance in outcomes(scenario, action, inputs, before, answer):
                changed = {cell: new for cell, _, new in outcome.changes}
                after[tuple(changed.get(cell, old) for cell, old in enumerate(before))] += reached * chance
                for name, value in listing.program.outputs.items():
                    shown = "(refused)"
                    if outcome.refusal is None:
                        shown = binding.output(value, outcome.registers[listing.registers[value.reg]])
                    odds[name][shown] += reached * chance
        states = after
    return {name: dict(chances) for name, chances in odds.items()}, states
