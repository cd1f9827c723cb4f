"""The dice that the device throws agree with the odds, for every notation."""

from collections import Counter
from fractions import Fraction

import pytest

from tests.support.enumeration import enumerated
from tests.support.games import binomial
from umpire.engine.run import run
from umpire.engine.stream import Seed, Stream
from umpire_host.api import Game
from umpire_host.compiler import load
from umpire_host.compiler.solving.budget import OverBudget
from umpire_host.odds import exact_odds
from umpire_host.odds.free_dice import compile_dice
from umpire_host.playing import binding

SMALL = [
    *("D3", "2d6+1", "D6x10", "D100", "D%", "D66", "AvD", "3AvD", "0D6", "0D6kh1", "0D6 4+"),
    *("D1", "2D[-1, 0, 0, 2]", "3D4 2- reroll fails"),
    *("4D6kh3", "2D6kl1", "3D4kh5", "3D4kh0", "3AvDkl2", "D6!", "2D3!2", "2D3!kh1", "2D[1, 3, 3]!2"),
    *("4D6 4+", "3D6 2-", "3D6 7+", "3D6 1+", "3D4 3+ reroll 1s", "3D4 3+ reroll fails"),
    *("2D6 reroll 1s", "3D3kh2 reroll 1s", "2D3!2 4+ reroll fails", "2D3!1 reroll 3s", "2AvD 4+ reroll 3s"),
    *("(D3)D4", "D(2D3)", "2D6 - D4", "max(D6, D8)", "(D3)D3 (D3)+", "(D3)D4kh2"),
]  # fmt: skip


def odds_of(notation):
    scenario = compile_dice(notation)
    return exact_odds(scenario, "dice", {}, binding.state_of(scenario, {}), 1)["total"]


@pytest.mark.parametrize("notation", SMALL)
def test_a_small_pool_equals_every_throw_of_the_engine(notation):
    scenario = compile_dice(notation)
    assert odds_of(notation) == enumerated(scenario, "dice", {}, binding.state_of(scenario, {}))[0]["total"]


@pytest.mark.parametrize(
    ("roll", "readings"),
    [
        ("3D6 4+", "count(r, 1) * 10 + count(r, 6) * 100"),
        ("4D4", "highest(r, 2) * 100 + lowest(r) * 10000"),
        ("4D4kh1", "highest(r, 3) * 100"),
        ("4D4kl3", "lowest(r, 2) * 100 + count(r, 2-) * 10000"),
        ("2D3!2 3+ reroll 1s", "total(r) * 10 + lowest(r) * 1000"),
        ("3D4kh2", "highest(r, n) * 100 + count(r, n+) * 10000"),
    ],
)
def test_several_readings_of_one_pool_are_taken_together(scenario_file, roll, readings):
    scenario = load(scenario_file(f"n = D3 - 1\nr = {roll}\nmixed = r + {readings}"))
    state = binding.state_of(scenario, {})
    assert exact_odds(scenario, "act", {}, state, 1) == enumerated(scenario, "act", {}, state)[0]


def test_large_pools_equal_their_formulas():
    assert odds_of("500D6 5+") == binomial(500, Fraction(1, 3))
    assert odds_of("60D6 4+ reroll 1s") == binomial(60, Fraction(1, 2) + Fraction(1, 12))
    assert odds_of("60D6 3+ reroll fails") == binomial(60, 1 - Fraction(1, 9))
    assert odds_of("2D1000kh1") == {k: Fraction(2 * k - 1, 1000**2) for k in range(1, 1001)}
    assert odds_of("D6!")[60] == Fraction(1, 6**10)


def test_a_die_of_many_faces_does_not_exhaust_the_stack():
    assert odds_of("2D1000kl0") == {0: 1}
    with pytest.raises(OverBudget):
        odds_of("3D1000kl2")


def test_a_chain_is_one_binomial(scenario_file):
    path = scenario_file(
        "hits = 60D6 3+\nwounds = hits D6 4+\nsaves = wounds D6 5+\nunsaved = wounds - saves"
    )
    odds = Game(path).odds("act")
    assert odds["wounds"] == binomial(60, Fraction(1, 3))
    assert odds["unsaved"] == binomial(60, Fraction(2, 9))


def distance(notation, odds, trials=3000):
    """The Kolmogorov-Smirnov statistic of the real stream's totals, scaled by the root of the trials."""
    scenario = compile_dice(notation)
    number, seed = scenario.number("dice"), Seed(b"a fixed seed", "")
    listing, state = scenario.listings[number], binding.state_of(scenario, {})
    total, action = listing.registers[listing.program.outputs["total"].reg], scenario.pack.action(number)
    seen = Counter(
        run(scenario.pack, action, (), state, Stream(seed, "dice", use)).registers[total]
        for use in range(trials)
    )
    gap = widest = 0
    for value in sorted(seen.keys() | odds.keys()):
        gap += seen[value] / trials - float(odds.get(value, 0))
        widest = max(widest, abs(gap))
    return widest * trials**0.5


ONE_IN_A_THOUSAND = 1.95


@pytest.mark.parametrize(
    "notation",
    [
        "60D6 4+ reroll 1s",
        "40D10 7+ reroll fails",
        "50D6",
        "20D6kh10",
        "12D6!",
        "30AvD",
        "3D300",
        "(30D6 3+)D6 5+",
    ],
)
def test_a_large_pool_from_the_real_stream_follows_the_odds(notation):
    assert distance(notation, odds_of(notation)) < ONE_IN_A_THOUSAND


def test_the_statistical_test_notices_a_missing_reroll():
    assert distance("60D6 4+", odds_of("60D6 4+ reroll 1s")) > ONE_IN_A_THOUSAND
