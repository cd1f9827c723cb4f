import json
import re
from decimal import Decimal
from fractions import Fraction

import pytest

from umpire_host.api import Game, Refused
from umpire_host.compiler import load
from umpire_host.compiler.solving.budget import Budget
from umpire_host.disk import bundled
from umpire_host.odds import exact_odds
from umpire_host.playing import binding

AMMO = 'counters.ammo = { range = "0..2", start = 2 }'
SHOOT = 'if ammo == 0: refuse "Empty."\nused = D2\nammo -= used'


def test_json_is_fractions_in_declared_order(umpire, scenario_file):
    steps = "sky = fog if D3 == 1 else clear\nsure = 1 == 1\nmove = half(D2)"
    path = scenario_file(steps, 'counters.sky = ["fog", "snow", "clear"]', 'gives = ["sky", "sure", "move"]')
    assert umpire("odds", path, "act", "--json").out == (
        '{"sky": {"fog": "1/3", "clear": "2/3"}, "sure": {"1": "1/1"}, "move": {"0.5": "1/2", "1": "1/2"}}\n'
    )


def test_the_chart_has_bars_chances_and_marks(umpire, scenario_file):
    path = scenario_file("hits = n D6 4+", action='ask.n = "1..4"\nhouse_rule = "We made it up."')
    assert umpire("odds", path, "act", "n=2").out.splitlines() == [
        "Act: n=2",
        "",
        "hits (mean 1.00)                                 at least",
        "  0  ███████████████                  25.0%  1/4     100%",
        "  1  ██████████████████████████████   50.0%  1/2    75.0%",
        "  2  ███████████████                  25.0%  1/4    25.0%",
        "",
        "House rule: We made it up.",
    ]


def test_a_long_chart_joins_its_tails_and_never_rounds_to_certainty(umpire):
    lines = umpire("dice", "200D6 4+", "--odds").out.splitlines()[3:]
    assert len(lines) < 60
    assert re.fullmatch(r" +0 to \d+ .* <0\.1% +100%", lines[0])
    assert lines[1].endswith(">99.9%")
    assert re.fullmatch(r" +\d+ to 200 .* <0\.1% +<0\.1%", lines[-1])


def test_questions_take_their_answer_like_an_input(umpire, scenario_file):
    path = scenario_file('total = D2\nagain = ask "Again?"\nif again: total += 2', action='gives = ["total"]')
    assert 'If asked "Again?": again=no' in umpire("odds", path, "act").out
    assert Game(path).odds("act", {"again": "yes"}) == {"total": {3: Fraction(1, 2), 4: Fraction(1, 2)}}


def test_repeats_follow_the_state(umpire, scenario_file):
    path = scenario_file("gain = D2 - 1\nfeet += gain", 'counters.feet = "0..9"', 'gives = ["gain"]')
    assert json.loads(umpire("odds", path, "act", "--repeat", 3, "--state", "feet=2", "--json").out) == {
        "gain": {"0": "1/2", "1": "1/2"},
        "feet": {"2": "1/8", "3": "3/8", "4": "3/8", "5": "1/8"},
    }


def test_a_later_refusal_is_a_value_and_the_first_is_an_error(umpire, scenario_file):
    path = scenario_file(SHOOT, AMMO, 'gives = ["used"]')
    assert json.loads(umpire("odds", path, "act", "--repeat", 2, "--json").out) == {
        "used": {"1": "1/4", "2": "1/4", "(refused)": "1/2"},
        "ammo": {"0": "1/1"},
    }
    assert "mean 1.50 if allowed" in umpire("odds", path, "act", "--repeat", 2).out
    assert "(refused)" in umpire("odds", path, "act", "--repeat", 3).out
    for more in ((), ("--estimate",)):
        ran = umpire("odds", path, "act", "--state", "ammo=0", "--json", *more)
        assert (ran.code, ran.out, ran.err) == (1, "", "act is refused: Empty.\n")


def test_a_fraction_of_thousands_of_digits_is_printed(umpire, scenario_file):
    path = scenario_file("if (2D1000 1-) > 0: struck = yes", 'counters.struck = "yes/no"', "gives = []")
    never = json.loads(umpire("odds", path, "act", "--repeat", 800, "--json").out)["struck"]["0"]
    assert [int(Decimal(part)) for part in never.split("/")] == [999**1600, 1000**1600]


def test_past_the_budget_it_offers_a_labelled_estimate(umpire):
    ran = umpire("dice", "30D1000", "--odds", "--json")
    assert (ran.code, ran.out) == (1, "")
    assert "budget of 6,000,000" in ran.err
    assert "--estimate" in ran.err
    shown = umpire("dice", "30D1000", "--odds", "--estimate").out
    assert "ESTIMATE from 10,000 simulated trials" in shown
    assert "/" not in shown
    assert abs(float(re.search(r"mean ~([\d.]+)", shown)[1]) - 30 * 500.5) < 60


def test_an_estimate_is_seeded_and_near_the_truth(umpire, scenario_file):
    call = (
        "odds",
        scenario_file(SHOOT, AMMO, 'gives = ["used"]'),
        "act",
        "--repeat",
        2,
        "--estimate",
        "--json",
    )
    ran = umpire(*call)
    assert ran.out == umpire(*call).out
    used = pytest.approx({"1": 0.25, "2": 0.25, "(refused)": 0.5}, abs=0.02)
    assert json.loads(ran.out) == {
        "estimate": True,
        "trials": 10000,
        "shares": {"used": used, "ammo": {"0": 1}},
    }


def work(path, given):
    scenario, budget = load(path), Budget()
    exact_odds(scenario, "act", given, binding.state_of(scenario, {}), 1, budget)
    return budget.spent


@pytest.mark.parametrize(
    "steps",
    [
        "hits = n D6 3+\nwounds = hits D6 4+\nunsaved = wounds D6 4-",
        "kills = 0\nrepeat n:\n  if D6 >= 3 and D6 >= 4: kills += D6 < 5",
        "kills = 0\nrepeat n D6 4+:\n  repeat D2: kills += D2 - 1",
    ],
)
def test_work_grows_with_the_square_of_the_dice(scenario_file, steps):
    path = scenario_file(steps, action='ask.n = "1..30"')
    assert work(path, {"n": 30}) < 4.5 * work(path, {"n": 15})


def test_dice_that_no_output_needs_cost_nothing(scenario_file):
    path = scenario_file('noise = 100D1000\nshow "{noise}"\nhit = D2', action='gives = ["hit"]')
    assert work(path, {}) < 2000


@pytest.mark.parametrize("path", bundled.scenario_paths(), ids=lambda path: path.stem)
def test_every_bundled_action_is_answered_or_refused_by_its_rules(path):
    scenario, answered = load(path), 0
    for action in scenario.programs:
        try:
            odds = Game(scenario).odds(action)
        except Refused:
            with pytest.raises(Refused):
                Game(scenario).roll(action)
        else:
            answered += 1
            assert all(sum(chances.values()) == 1 and all(chances.values()) for chances in odds.values())
    assert answered > 1


def test_sixty_attacks_and_their_damage_are_within_the_budget():
    game = Game("pool-skirmish", {"pending": 60})
    unsaved = game.odds("attack", {"attacks": 60, "hit": 3, "wound": 4, "save": 5, "reroll_ones": 1})[
        "unsaved"
    ]
    assert unsaved[60] == (Fraction(7, 9) * Fraction(1, 2) * Fraction(2, 3)) ** 60
    assert game.odds("damage", {"target": "Brutes"})["slain"] == {3: 1}


def test_free_dice_show_their_faces_and_total(umpire):
    thrown, total = umpire("dice", "4d6kh3", "+", "1").out.splitlines()
    faces = sorted(map(int, thrown.removeprefix("4D6: ").split()))
    assert (len(faces), total) == (4, f"Total: {sum(faces[1:]) + 1}")
    rolled = json.loads(umpire("dice", "10D6 4+", "--json").out)
    assert (len(rolled["faces"]), rolled["total"]) == (10, sum(face >= 4 for face in rolled["faces"]))
    assert json.loads(umpire("dice", "0D6", "--odds", "--json").out) == {"0": "1/1"}


@pytest.mark.parametrize(
    ("notation", "hint"),
    [
        *[(each, "10D6 4+") for each in ("10d6>4", "2D6 > 7", "10D6 >= 4", "3d6<3", "10D6 ≥4")],
        *[(each, "reroll 1s") for each in ("4d6r1", "4D6R", "4d6ro1", "10D6 4+ r1")],
        *[(each, "bare k") for each in ("4d6k3", "4D6 K3", "3AvDk1")],
        *[(each, "not dice") for each in ("", "7", "fish", "D6 + turn", "D6 # x", 'D6 + (ask "x")')],
        ("2D6 +", "ends too soon"),
        ("D6\nshow 'x'", "not expected"),
        ("D6\x1b", "Write dice such as"),
        ("501D6", "limit of 500"),
        ("D0", "0 faces"),
        ("D1001", "1000"),
        ("D6 / 0", "zero"),
    ],
)
def test_bad_dice_get_a_hint_without_a_file_or_line(umpire, notation, hint):
    ran = umpire("dice", notation)
    assert (ran.code, ran.out) == (1, "")
    assert hint in ran.err
    assert not re.match(r"\w+:", ran.err)


@pytest.mark.parametrize(
    ("words", "code", "remedy"),
    [
        (["shot"], 1, "Did you mean 'shoot'?"),
        (["shoot", "tank=2"], 1, "Did you mean 'tanks'?"),
        (["shoot", "tanks=25"], 1, "from 1 to 24"),
        (["shoot", "--repeat", "1001"], 1, "1 to 1,000 times"),
        (["shoot", "--repeat", "0"], 2, "--repeat"),
    ],
)
def test_a_bad_question_gets_a_remedy(umpire, words, code, remedy):
    ran = umpire("odds", "taming-the-tigers", *words)
    assert ran.code == code
    assert remedy in ran.err
