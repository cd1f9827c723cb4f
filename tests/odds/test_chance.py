"""The chance on a form: the exact odds, rounded, and resting on no secret."""

import os
import random
from fractions import Fraction
from math import comb
from pathlib import Path

import pytest

from tests.odds.test_programs import Writer
from tests.support.armies import LIST_RULES, LISTS, written
from tests.support.programs import clean_program
from tests.support.rig import playing
from tests.support.scenarios import action, compiled, faults, table
from tools.bench.chance import WAGERS, Wager, by_odds, every_input, percent, shown
from umpire_host.compiler import load
from umpire_host.compiler.scenario import compile_text
from umpire_host.compiler.solving.budget import OverBudget
from umpire_host.playing import binding

PROGRAMS = int(os.environ.get("ODDS_PROGRAMS", 30))
UNITS = """
sides = ["Blue", "Red"]
counters.fog = { range = "0..3", secret = true }
counters.plan = { range = "0..3", secret = "Blue" }
[rosters.unit]
fields.men = { range = "0..5", start = 3 }
fields.nerve = { range = "0..3", secret = "owner" }
units.A = { side = "Blue" }
units.B = { side = "Red", men = 1 }
"""


def chance_of(body, state=None, **given):
    scenario = compiled(body)
    assert scenario.warnings == []
    cells = binding.state_of(scenario, state or {})
    values = [each.parse(given[each.name]) for each in scenario.programs["go"].inputs]
    return shown(scenario, "go", values, cells)


def test_the_form_shows_it_and_follows_each_change():
    ask = '{ shots = "1..24", mods = { ticks = { long_range = 1, soft_cover = 1 } } }'
    pilot = playing(action("kills = shots D6 (3 + mods)+", ask=ask, chance='"kills > 0"')).pilot
    pilot.open("Go")
    assert pilot.text[-1].count("67%") == 1
    pilot.set("Shots", 2)
    pilot.expect("89%")
    pilot.set("Shots", 24)
    pilot.expect("99%")


@pytest.mark.parametrize(
    ("dice", "need", "least", "expected"),
    [
        (3, 4, 3, "13%"),
        (3, 4, 1, "88%"),
        (9, 6, 9, "1%"),
        (9, 2, 1, "99%"),
        (5, 1, 5, "100%"),
        (5, 9, 1, "0%"),
    ],
)
def test_halves_round_up_and_only_certainty_is_0_or_100(dice, need, least, expected):
    ask = '{ dice = "1..9", need = "-2..12", least = "1..9" }'
    body = action("hits = dice D6 need+", ask=ask, chance='"hits >= least"', gives='["hits"]')
    assert chance_of(body, dice=dice, need=need, least=least) == expected


def test_a_chain_of_pools_agrees_with_the_binomial_formula():
    ask = '{ n = "1..12", hit = "2..6", save = "2..7" }'
    steps = "hits = n D6 hit+ reroll fails\nkills = hits - hits D6 save+"
    scenario = compiled(action(steps, ask=ask, chance='"kills >= 2"'))
    state = binding.state_of(scenario, {})
    for n, hit, save in every_input(scenario, "go"):
        p = (1 - Fraction(hit - 1, 6) ** 2) * Fraction(save - 1, 6)
        exact = sum(comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(2, n + 1))
        assert shown(scenario, "go", (n, hit, save), state) == percent(Fraction(exact))


@pytest.mark.parametrize("game", WAGERS)
def test_a_bundled_action_agrees_with_its_odds(game):
    scenario, wager = load(game), WAGERS[game]
    state = binding.state_of(scenario, {})
    assert scenario.warnings == []
    for inputs in random.Random(game).sample(every_input(scenario, wager.action), 100):
        assert shown(scenario, wager.action, inputs, state) == by_odds(scenario, wager, inputs, state)


def test_none_is_shown_where_the_action_would_be_refused():
    body = action('if n > 3: refuse "Too far."\nhit = D6 > n', ask='{ n = "1..9000" }', chance='"hit"')
    assert [chance_of(body, n=n) for n in (3, 4, 9000)] == ["50%", "", ""]


def test_a_question_takes_its_default_answer():
    assert chance_of(action('more = ask "Push on?" 2..5\nx = D6 + more', chance='"x >= 7"')) == "33%"


def test_it_reads_the_state_as_the_action_leaves_it_even_if_two_inputs_are_one_unit():
    ask = '{ a = "unit", b = "unit" }'
    body = action("a.men -= 2\nb.men -= D4", UNITS, ask=ask, chance='"b.men == 0"')
    assert [chance_of(body, a=a, b="A") for a in "AB"] == ["100%", "50%"]
    assert chance_of(body, {"a.men": 5}, a="A", b="A") == "50%"


def test_a_loop_without_dice_may_replace_what_dice_gave():
    body = action("x = D6\nrepeat n: x = 1", ask='{ n = "0..2" }', chance='"x > 2"')
    assert [chance_of(body, n=n) for n in (0, 1)] == ["67%", "0%"]


def test_one_counter_is_not_taken_for_another():
    world = 'counters = { a = "0..6", b = "0..6" }'
    assert chance_of(action("a = 4\nb = 1\nx = D6 + a", world, chance='"x > 6"')) == "67%"


def test_named_faces_that_a_player_rerolls_agree_with_their_odds():
    world = 'dice.battle.faces = ["blank", "blank", "flag", "hit", "hit", "crit"]'
    steps = "pool = n D(battle) reroll any spare prefer [blank, flag]\nhits = count(pool, hit)"
    ask = '{ n = "1..4", spare = "0..2" }'
    scenario = compiled(action(steps, world, ask=ask, gives='["hits"]', chance='"hits >= 2"'))
    state, wager = binding.state_of(scenario, {}), Wager("go", "hits", lambda hits: hits >= 2)
    for inputs in every_input(scenario, "go"):
        assert shown(scenario, "go", inputs, state) == by_odds(scenario, wager, inputs, state) != ""


def test_units_of_a_chosen_list_are_read_from_their_slots(tmp_path):
    rules = """
[actions.go]
ask = { a = "unit", b = "unit" }
chance = "holds"
steps = "a.men -= 2\\nholds = D10 <= b.men"
"""
    scenario = load(written(tmp_path, LIST_RULES + rules, LISTS))
    state = binding.state_of(scenario, {"blue_list": "horse", "red_list": "palace"})
    lancers, hussars = (scenario.programs["go"].inputs[0].parse(name) for name in ("Lancers", "Hussars"))
    assert [shown(scenario, "go", (a, lancers), state) for a in (hussars, lancers)] == ["70%", "50%"]


def test_dice_may_choose_the_unit():
    steps = 'who = unit["A"] if D3 == 1 else unit["B"]\nheld = D6 <= who.men'
    assert chance_of(action(steps, UNITS, chance='"held"'), {"b.men": 4}) == "61%"  # 1/3 x 3/6 + 2/3 x 4/6


@pytest.mark.parametrize(
    ("steps", "keys", "name"),
    [
        ("x = reveal(D6 + fog)", {}, "'fog'"),
        ('if reveal(fog > 1): refuse "No."\nx = D6', {}, "'fog'"),
        ("x = reveal(D6 + plan)", {"secret": '"Red"'}, "'plan'"),
        ("x = reveal(D6 + b.nerve)", {"secret": '"owner"', "ask": '{ a = "unit", b = "unit" }'}, "'nerve'"),
        ("x = (roll doom).n", {}, "the table doom"),
    ],
)
def test_a_chance_that_rests_on_a_secret_is_an_error(steps, keys, name):
    world = UNITS + table("doom", "roll | n\n1-4 | 1\n5-6 | 9", roll="D6") + "secret = true\n"
    [(line, message)] = faults(action(steps, world, chance='"x > 3"', **keys))
    assert line.startswith("chance =") and f"depends on {name}" in message and "secret" in message


@pytest.mark.parametrize(
    ("steps", "keys", "given"),
    [
        ('x = D6 + 1\nwhisper "{x + fog}"', {}, {}),
        ("secret hidden = D6 + 1\nx = reveal(hidden)", {}, {}),
        ("x = D6 + plan", {"secret": '"Blue"'}, {}),
        ("x = D6 + fog", {"secret": "true"}, {}),
        ("x = D6 + a.nerve", {"secret": '"owner"', "ask": '{ a = "unit" }'}, {"a": "A"}),
    ],
)
def test_it_may_rest_on_what_the_forms_audience_knows(steps, keys, given):
    body = action(steps, UNITS, chance='"x > 3"', **keys)
    assert chance_of(body, {"fog": 1, "plan": 1, "a.nerve": 1}, **given) == "67%"


@pytest.mark.parametrize(
    ("chance", "words"),
    [
        ("kils > 0", "what go gives: kills"),
        ("spare > 0", "what go gives: kills"),
        ("kills > D6", "cannot roll"),
        ("6 / kills > 2", "division by zero"),
        ("kills >", ""),
        ("", ""),
    ],
)
def test_a_faulty_condition_is_reported_on_its_line(chance, words):
    [(line, message)] = faults(action("spare = 1\nkills = 3D6 4+", gives='["kills"]', chance=f'"{chance}"'))
    assert line.startswith("chance =") and words in message and not message.startswith("warning")


@pytest.mark.parametrize(
    ("steps", "top", "cause"),
    [
        ("x = D6 + a + b + c", 60, "216,000 cases"),
        ("x = (a * 100 + b * 100) / D6", 60, "runs from"),
        ("x = (D20 * a + D20 * b) % (c + 20)", 40, "too long"),
    ],
)
def test_a_table_that_is_too_large_is_a_warning_and_the_form_shows_none(steps, top, cause):
    body = action(steps, ask=f'{{ a = "1..{top}", b = "1..{top}", c = "1..{top}" }}', chance='"x > 9"')
    [(line, message)] = faults(body)
    assert line.startswith("chance =") and message.startswith("warning: the form of go will show no chance")
    assert cause in message
    scenario = compiled(body)
    assert shown(scenario, "go", (1, 1, 1), binding.state_of(scenario, {})) == ""


def test_a_released_scenario_may_call_something_chance():
    body = action("hit = D100 <= chance", ask='{ chance = "0..100" }', chance='"hit"')
    assert chance_of(body, chance=37) == "37%"


def agrees(scenario, wager, chance, text):
    """At random inputs and states. Return whether it has a table to try."""
    if any("no chance" in each.message for each in scenario.warnings):
        return False
    for inputs in chance.choices(every_input(scenario, wager.action), k=6):
        state = binding.state_of(scenario, {})
        for cells in (each for each in scenario.book.fields[3:] if not each.fixed and each.listed):
            for at in range(cells.size):
                state[cells.cell + at] = chance.randint(cells.variable.low, min(cells.variable.high, 9))
        try:
            assert shown(scenario, wager.action, inputs, state) == by_odds(scenario, wager, inputs, state), (
                text
            )
        except OverBudget:
            break
    return True


def test_generated_actions_with_state_and_stops_agree_with_their_odds():
    tabled = 0
    for seed in range(PROGRAMS):
        output = "abc"[seed % 3]
        text = Writer(seed).scenario().replace("[actions.act]", f'[actions.act]\nchance = "{output} > 1"')
        wager = Wager("act", output, lambda value: value > 1)
        tabled += agrees(compile_text(text, Path("generated")), wager, random.Random(seed), text)
    assert tabled > 0.8 * PROGRAMS


def test_generated_actions_with_pools_and_tables_agree_with_their_odds():
    tabled = 0
    for seed in range(PROGRAMS):
        if found := clean_program(seed, secrets=False):
            text = found[1].replace("[actions.go]", '[actions.go]\nchance = "x > 2"')
            tabled += agrees(compiled(text), Wager("go", "x", lambda x: x > 2), random.Random(seed), text)
    assert tabled > 0.6 * PROGRAMS
