"""Slicing and merging change no answer: generated actions are checked against every throw of the engine."""

import os
import random
from collections import Counter
from pathlib import Path

import pytest

from tests.support.enumeration import enumerated
from tests.support.scenarios import action, compiled
from umpire_host.compiler.scenario import compile_text
from umpire_host.odds import exact_odds
from umpire_host.playing import binding

HEAD = '''
format = 1
title = "Generated"
counters = { p = "0..3", q = "0..2" }
bags.pot.tokens = { 1 = 1, 2 = 2 }
rosters.unit = { fields.hp = "0..3", units = { A = { hp = 1 }, B = { hp = 2 } } }
tables.chart = { roll = "D2 + q", rows = "roll | n\\n<=1 | 0\\n2 | D2\\n3+ | 3" }
[actions.part]
ask.n = "0..3"
gives = ["got"]
steps = """
got = n
if D2 == 1: stop
q += 1
if n > p: stop
got = q
"""
[actions.act]
ask = { who = "unit", size = "1..2" }
gives = ["a", "b", "c"]
'''
CELLS = ["p", "q", "a.hp", "b.hp", "pot.1", "pot.2"]
# Each way of getting a number, with the most branches that it makes.
RANDOM = {
    "D2": 2, "D3": 3, "(min(2, max(0, a)))D2": 4, "(2D2 2+)": 4, "draw pot": 3, "(roll chart).n": 4,
    "(use part(n = p))": 2,
}  # fmt: skip
PLAIN = ["a", "b", "c", "p", "q", "who.hp", 'unit["A"].hp', "size", "1", "2", "count(u in unit if u.hp > 1)"]


class Writer:
    """`room` bounds the ways that the dice can fall, so that they can all be played."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.room = 40

    def term(self, times):
        text = self.random.choice(list(RANDOM))
        if self.random.random() < 0.5 and RANDOM[text] ** times <= self.room:
            self.room //= RANDOM[text] ** times
            return text
        return self.random.choice(PLAIN)

    def number(self, times):
        form = self.random.choice(["{}", "({}) + ({})", "({}) - ({})", "max({}, {})"])
        terms = [self.term(times) for _ in range(form.count("{"))]
        return f"({form.format(*terms)}) % 4"

    def test(self, times):
        form = self.random.choice(["{}", "{}", "{} and {}", "{} or {}"])
        return form.format(
            *(f"({self.term(times)}) > {self.random.randrange(2)}" for _ in range(form.count("{")))
        )

    def block(self, depth, times):
        return ["  " + line for _ in range(self.random.randint(1, 2)) for line in self.step(depth + 1, times)]

    def step(self, depth, times):
        kind = self.random.randrange(14 if depth < 3 else 7)
        if kind < 6:
            target = self.random.choice(["a", "b", "c", "a", "p", "q", "who.hp", 'unit["B"].hp'])
            return [f"{target} {self.random.choice(['=', '+='])} {self.number(times)}"]
        if kind == 6:
            return [self.random.choice([f"if {self.test(times)}: stop", 'show "{a}"', 'b = ask "N?" 0..3'])]
        if kind < 10:
            otherwise = ["else:", *self.block(depth, times)] if kind == 9 else []
            return [f"if {self.test(times)}:", *self.block(depth, times), *otherwise]
        opening = [
            "repeat min(2, max(0, b)):",
            f"repeat 2 while {self.test(2 * times)}:" if kind == 11 else "",
            "repeat 2:",
            f"for u{depth} in unit:",
        ][kind - 10]
        own = [f"  u{depth}.hp = {self.number(2 * times)}"] if kind == 13 else []
        return [opening, *own, *self.block(depth, 2 * times)]

    def scenario(self):
        lines = ["a = 0", "b = 1", "c = q"]
        if self.random.random() < 0.4:
            lines += ["p += 1", 'if p + q > 3: refuse "Worn out."']
        lines += [line for _ in range(self.random.randint(2, 5)) for line in self.step(0, 1)]
        return HEAD + "steps = '''\n" + "\n".join(lines) + "\n'''"


@pytest.mark.parametrize("seed", range(int(os.environ.get("ODDS_PROGRAMS", 150))))
def test_a_generated_action_equals_every_throw_of_the_engine(seed):
    text = Writer(seed).scenario()
    scenario = compile_text(text, Path("generated"))
    state, repeat = binding.state_of(scenario, {}), 1 + seed % 3
    given = {"who": "AB"[seed % 2], "size": 2} | dict.fromkeys(binding.questions(scenario.programs["act"]), 3)
    odds = exact_odds(scenario, "act", given, state, repeat)
    outputs, states = enumerated(scenario, "act", given, state, repeat, answer=3)
    assert {name: odds.pop(name) for name in "abc"} == outputs, text
    for name in CELLS if repeat > 1 else ():
        cell, ends = binding.cell_of(scenario, name, binding.state_of(scenario, {}))[1], Counter()
        for end, chance in states.items():
            ends[end[cell]] += chance
        assert odds.pop(name, {state[cell]: 1}) == ends, text
    assert not odds


@pytest.mark.parametrize("n", [-2, 0, 3])
@pytest.mark.parametrize(
    "steps",
    [
        "saved = n D3 2+\nx = n - saved",
        "pool = n D3 2+ reroll 1s\nx = 2 * pool - 3 * count(pool, 3) + n + 5",
        "some = D3\nsaved = (n - some) D2 2+\nrest = some + 1\nx = n - saved\nx = x * rest",
        "x = D2\nrepeat 2: x -= (min(2, x)) D[-1, 0, 2]",
        "pool = (min(n, 2)) D2!1\nx = pool + count(pool, 2+)\nx = x * pool",
    ],
)
def test_a_sum_that_is_folded_into_a_die_equals_every_throw_of_the_engine(steps, n):
    scenario = compiled(action(steps, ask='{ n = "-2..3" }', gives='["x"]'))
    state = binding.state_of(scenario, {})
    assert exact_odds(scenario, "go", {"n": n}, state) == enumerated(scenario, "go", {"n": n}, state)[0]
