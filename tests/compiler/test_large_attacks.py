"""An attack of 120 dice, with its damage given out model by model and no cap."""

import random
from fractions import Fraction
from math import comb

import pytest

from tests.support import logs
from tests.support.scenarios import action, compiled, faults, game, table
from tools.bench.odds import CHARGE
from tools.pilot import Pilot
from umpire.engine import codes
from umpire.engine.events import Throw
from umpire.engine.run import run
from umpire.game.records import ROLL, Record
from umpire_host.compiler import load
from umpire_host.odds import exact_odds
from umpire_host.playing import binding

ARMS = table("arms", "weapon | dice | harm\nFlail | 200 | 1\nAxe | 2 | 60")
EMPTY_RECORD = len(Record(ROLL).encode(0, [], []))


class Loaded:
    """Each roll in the rules favours one end of the die."""

    def __init__(self, seed):
        self.random, self.ends = random.Random(seed), {}

    def select(self, place, audience):
        self.end = self.ends.setdefault(place, self.random.choice([0, -1, -1]))

    def roll(self, count, faces):
        return [faces[self.end]] * count


@pytest.fixture(scope="module")
def charge():
    return load(CHARGE)


def test_the_worst_dice_stay_within_the_limits_and_no_wound_is_dropped(charge):
    state, compiled_action = binding.state_of(charge, {}), charge.pack.action(charge.number("charge"))
    most_shrugs = 0
    for seed in range(360):
        outcome = run(charge.pack, compiled_action, [seed % 4, 20, seed % 3], state, Loaded(seed))
        record = Record(ROLL)
        record.changes = outcome.changes
        assert outcome.refusal is None
        assert len(record.encode(len(state), outcome.public, [])) - EMPTY_RECORD <= codes.MAX_RESULT_BYTES
        throws = [event for event in outcome.public if isinstance(event, Throw)]
        most_shrugs = max(most_shrugs, len(throws[-1].faces))
    assert most_shrugs == 20 * 6 * 2  # Every maul's every point of damage


def test_a_choice_is_checked_value_by_value():
    steps = "hits = (arms[weapon].dice) D6 4+\nx = (hits * arms[weapon].harm) D6 5+"
    assert faults(action(steps, ARMS, ask='{ weapon = "arms" }')) == []


def test_one_value_past_a_limit_is_still_an_error():
    steps = "hits = (arms[weapon].dice) D6 4+\nx = (hits * arms[weapon].harm * 3) D6 5+"
    [(line, message)] = faults(action(steps, ARMS, ask='{ weapon = "arms" }'))
    assert line.startswith("x =") and "over the limit of 500" in message


def test_another_fault_is_found_once_in_an_action_that_fits_value_by_value():
    steps = "hits = (arms[weapon].dice) D6 4+\nx = (hits * arms[weapon].harm) D6 5+\ny = 6 / hits"
    [(line, message)] = faults(action(steps, ARMS, ask='{ weapon = "arms" }'))
    assert line == "y = 6 / hits" and "division by zero" in message


@pytest.mark.parametrize(
    ("lap", "fits"),
    [
        ("x += D6", True),
        ("if x < 50: x += 2D6 5+", True),
        ("x += 2D6", False),
        ("x += D6 + D4", False),
        ('x += D6\n  show "{x}"', False),
        ("x = 2D6 (x)+", False),
        ("x += 2D6 5+ reroll 1s", False),
    ],
)
def test_only_throws_that_the_engine_joins_are_counted_as_one(lap, fits):
    found = faults(action(f"x = 0\nrepeat 200:\n  {lap}"))
    assert found == [] if fits else "1900 bytes" in found[0][1]


@pytest.mark.parametrize(("laps", "throws"), [(3, 3), (200, 1)])
def test_counted_throws_are_joined_only_where_they_would_not_fit_apart(laps, throws):
    scenario = compiled(action(f"x = 0\nrepeat {laps}: x += 2D6 5+"))
    state = binding.state_of(scenario, {})
    outcome = run(scenario.pack, scenario.pack.action(scenario.number("go")), [], state, Loaded(1))
    assert [len(throw.faces) for throw in outcome.public] == [2 * laps // throws] * throws


def test_joined_dice_are_counted_as_if_they_were_apart():
    result = game(action("x = 0\nrepeat 200: x += 2D6 5+")).roll("go", dice=[5, 1, 6, 6] * 100)
    assert result.outputs == {"x": 300}


def test_a_game_with_joined_throws_verifies_running_and_ended(umpire, tmp_path):
    device, _ = logs.begun(CHARGE.read_text(encoding="utf-8") + '[options]\nmist = "yes/no"\n')
    with device:
        Pilot(device).roll("Charge", {"Weapon": "Maul", "Target": "Trolls"})
        exports = [logs.exported(device)]
        logs.end(device)
        exports.append(logs.exported(device))
    (tmp_path / "running.json").write_text(exports[0], encoding="utf-8")
    (tmp_path / "ended.json").write_text(exports[1], encoding="utf-8")
    assert "the seed and the secrets are not in it" in umpire("verify", tmp_path / "running.json").err
    assert umpire("verify", tmp_path / "ended.json").code == 0


@pytest.mark.parametrize(
    ("weapon", "models", "fells"),
    [
        ("Maul", 20, Fraction(1, 2) * Fraction(1, 2)),  # It hits and wounds, and leaves no save.
        ("Spear", 5, Fraction(4, 6) * (Fraction(1, 6) + Fraction(2, 6) * Fraction(5, 6))),  # A 6 maims.
    ],
)
def test_its_odds_are_those_of_the_binomial_formula(charge, weapon, models, fells):
    dice, given = 6 * models, {"weapon": weapon, "models": models, "target": "Horde"}
    expected = {k: comb(dice, k) * fells**k * (1 - fells) ** (dice - k) for k in range(20)}
    odds = exact_odds(charge, "charge", given, binding.state_of(charge, {}))
    assert odds["slain"] == expected | {20: 1 - sum(expected.values())}
