"""What a form knows: only, follows, ticks and preview, and the steps caution and then."""

import json
from fractions import Fraction
from itertools import combinations

import pytest

from tests.support.scenarios import HEAD, action, faults, game, play, table
from umpire_host.api import Refused, UmpireError

WORLD = """
sides = ["Blue", "Red"]
counters.active = { type = "side", start = "Red" }
counters.plan = { range = "0..3", secret = "Blue" }
counters.fate = { range = "0..3", secret = true }
[rosters.unit]
fields.men = "0..13"
fields.present = { type = "yes/no", start = true }
fields.harm = { range = "0..3", secret = "owner" }
units.B1 = { side = "Blue", men = 4 }
units.B2 = { side = "Blue", men = 5 }
units.R1 = { side = "Red", men = 0 }
units.R2 = { side = "Red", men = 7 }
units.R3 = { side = "Red", men = 13 }
"""
SHOOT = (
    WORLD
    + """
[actions.go]
ask.firer = { type = "unit", only = "firer.side == active and firer.men > 0" }
ask.target = { type = "unit", only = "target.side != firer.side" }
ask.shots = { range = "1..12", follows = "firer.men", start = 2 }
gives = ["firer", "target", "shots"]
steps = "show 'Bang'"
"""
)
TICKS = {"long_range": 1, "soft_cover": 1, "hard_cover": 2, "point_blank": -1, "a": 4, "b": -8, "c": 0}
MODS = "{ mods = { ticks = { " + ", ".join(f"{name} = {worth}" for name, worth in TICKS.items()) + " } } }"


@pytest.mark.parametrize(
    ("state", "given", "settled"),
    [
        ({}, {}, ("R2", "B1", 7)),
        ({"active": "Blue"}, {}, ("B1", "R1", 4)),
        ({"active": "Blue"}, {"firer": "B2"}, ("B2", "R1", 5)),
        ({"B1.present": "no"}, {}, ("R2", "B2", 7)),
        ({}, {"shots": 1, "target": "B2"}, ("R2", "B2", 1)),
        ({}, {"firer": "R3"}, ("R3", "B1", 2)),  # 13 men are out of the line's range.
    ],
)
def test_an_input_that_is_left_out_is_the_first_that_fits_or_what_it_follows(state, given, settled):
    assert tuple(game(SHOOT, **state).roll("go", given).outputs.values()) == settled


@pytest.mark.parametrize("ask", ["roll", "odds"])
@pytest.mark.parametrize(
    ("state", "given", "said"),
    [
        ({}, {"firer": "B1"}, "firer takes only .* B1 does not. Choose from: R2, R3"),
        ({}, {"target": "R3"}, "target takes only .* R3 does not. Choose from: B1, B2"),
        ({"B1.present": "no"}, {"target": "B1"}, "B1 does not. Choose from: B2"),
        ({"R2.men": 0, "R3.men": 0}, {}, "firer takes only .* nothing does now"),
    ],
)
def test_a_value_that_is_not_offered_is_refused(ask, state, given, said):
    with pytest.raises(Refused, match=said):
        getattr(game(SHOOT, **state), ask)("go", given)


def test_a_choice_of_numbers_follows_by_its_number():
    ask = '{ n = "1..3", reach = { choices = [6, 12, 18], follows = "6 * n + (n == 3)" } }'
    played = game(action("x = reach", ask=ask))
    assert [played.roll("go", {"n": n}).outputs["x"] for n in (1, 2, 3)] == [6, 12, 6]


def test_ticks_add_up_in_every_combination():
    played = game(action("sum = mods + 0\ncover = mods.soft_cover or mods.hard_cover\nc = mods.c", ask=MODS))
    for count in range(len(TICKS) + 1):
        for ticked in combinations(TICKS, count):
            cover = "soft_cover" in ticked or "hard_cover" in ticked
            wanted = {"sum": sum(TICKS[name] for name in ticked), "cover": cover, "c": "c" in ticked}
            assert played.roll("go", {"mods": ",".join(ticked)}).outputs == wanted


def test_ticks_are_written_as_people_write_them():
    played = game(action("hit = D6 >= 3 + mods", ask=MODS))
    for written in (
        "Long range, soft_cover",
        ["soft_cover", "long_range"],
        "long_range,soft_cover,long_range",
    ):
        assert played.odds("go", {"mods": written})["hit"][1] == Fraction(2, 6)
    assert played.odds("go")["hit"][1] == played.odds("go", {"mods": "none"})["hit"][1] == Fraction(4, 6)
    with pytest.raises(UmpireError, match="Did you mean 'soft_cover'"):
        played.roll("go", {"mods": "sof_cover"})


def test_ticks_are_handed_on_whole():
    inner = f"[actions.inner]\nask = {MODS}\nsteps = 'x = mods + 10 * mods.a'\n"
    result = game(inner + action("x = use inner(mods = mods)\nthen inner(mods = mods)", ask=MODS)).roll(
        "go", {"mods": "a,point_blank"}
    )
    assert (result.outputs, result.then) == ({"x": 13}, "Inner (Mods: +3 (Point blank, A))")


def test_a_form_has_twelve_inputs():
    ask = "{ " + ", ".join(f'n{at} = "0..{at + 1}"' for at in range(12)) + " }"
    played = game(action("x = " + " + ".join(f"n{at}" for at in range(12)), ask=ask))
    assert played.roll("go", {f"n{at}": at + 1 for at in range(12)}).outputs == {"x": 78}


CAUTIOUS = action('if n > 1: caution "Only one, not {n}."\nx = n D6', ask='{ n = "1..3" }')


def test_a_caution_warns_and_goes_on(umpire, tmp_path, caplog):
    played = game(CAUTIOUS)
    result = played.roll("go", {"n": 2}, dice=[3, 4])
    assert (result.outputs, result.cautions, result.public) == (
        {"x": 7},
        ["Only one, not 2."],
        ["x 2D6: 3 4"],
    )
    assert played.roll("go").cautions == []
    assert played.odds("go", {"n": 2})["x"][7] == Fraction(1, 6)
    assert caplog.messages == ["warning: Only one, not 2."]
    (tmp_path / "a.toml").write_text(HEAD + CAUTIOUS)
    for command in ("roll", "odds"):
        ran = umpire(command, tmp_path / "a.toml", "go", "n=3", "--json")
        assert (ran.code, ran.err, list(json.loads(ran.out))) == (0, "warning: Only one, not 3.\n", ["x"])


def test_then_runs_nothing_and_the_last_one_counts():
    world = 'counters.n = "0..9"\n[actions.more]\nask.by_ = "1..6"\noffered = false\nsteps = "n += by_"\n'
    played = game(
        world
        + table("luck", "1-6 | fine", roll="D6")
        + action("then luck\nx = D6\nif x > 3: then more(by_ = x)")
    )
    assert [played.roll("go", dice=[face]).then for face in (2, 5)] == ["Luck", "More (By : 5)"]
    assert played["n"] == 0


def test_the_new_words_are_still_names():
    steps = "then = 1\ncaution = 2\nthen += caution\nonly = then\nif only > 2: caution = only + then"
    assert play(steps).outputs == {"then": 3, "caution": 6, "only": 3}


@pytest.mark.parametrize(
    ("keys", "steps", "said"),
    [
        ({"ask": '{ a = { range = "1..3", only = "a < b" }, b = "1..3" }'}, "x = a", "'b' is not yet known"),
        ({"ask": '{ a = { range = "1..3", follows = "a + 1" } }'}, "x = a", "'a' is not yet known"),
        ({"ask": '{ a = { range = "1..3", follows = "D3" } }'}, "x = a", "cannot roll"),
        ({"ask": '{ a = { range = "1..3", follows = "active" } }'}, "x = a", "needs a number"),
        ({"ask": "{ a = { ticks = { b = 1 }, start = 1 } }"}, "x = a", "takes no start"),
        ({"ask": "{ a = { ticks = {} } }"}, "x = 1", "limit of 15 ticks"),
        ({"ask": MODS}, "x = mods.sof_cover", "Did you mean 'soft_cover'"),
        ({"preview": "'active = Blue'"}, "x = 1", "cannot roll, change"),
        ({"preview": "'refuse \"No\"'"}, "x = 1", "cannot roll, change"),
        ({"preview": "'show \"{6 / unit[B1].men}\"'"}, "x = 1", "division by zero"),
        ({}, 'x = D6\ncaution "Late"', "after dice may have been rolled"),
        ({}, 'repeat 2:\n    caution "Late"\n    x = D6', "after dice may have been rolled"),
        ({}, 'x = ask "Sure?"\ncaution "Late"', "after a question"),
        ({}, 'if reveal(fate > 1): caution "Fated"', "after a secret may have been revealed"),
        ({}, "then goo", "Did you mean 'go'"),
        ({}, "then go(n = 1)", "has no input 'n'"),
        ({}, "caution careful", "needs quotes"),
    ],
)
def test_a_mistake_is_named(keys, steps, said):
    assert any(said in message for _, message in faults(action(steps, WORLD, **keys)))


def test_a_caution_may_follow_dice_that_ended_the_action():
    assert faults(action('if n == 1:\n    x = D6\n    stop\ncaution "Two"', ask='{ n = "1..2" }')) == []


@pytest.mark.parametrize(
    ("secret", "knows"), [("false", []), ('"Red"', []), ('"Blue"', ["plan"]), ("true", ["plan", "fate"])]
)
@pytest.mark.parametrize("name", ["plan", "fate"])
@pytest.mark.parametrize(
    ("keys", "steps"),
    [
        ({"ask": '{ n = { range = "0..3", only = "n <= NAME" } }'}, "x = 1"),
        ({"ask": '{ n = { range = "0..3", follows = "NAME" } }'}, "x = 1"),
        ({"ask": '{ n = { range = "0..3", follows = "reveal(NAME)" } }'}, "x = 1"),
        ({"preview": "'if NAME > 1: show \"Yes\"'"}, "x = 1"),
        ({}, 'if NAME > 1: caution "No"'),
        ({}, 'caution "It is {NAME}"'),
        ({"ask": '{ n = "0..3" }'}, "then go(n = NAME)"),
        ({}, "if NAME > 1: then go"),
    ],
)
def test_a_form_tells_only_what_its_audience_may_know(keys, steps, name, secret, knows):
    found = faults(action(steps, WORLD, secret=secret, **keys).replace("NAME", name))
    assert [("secret" in message) for _, message in found] == ([] if name in knows else [True])


def test_a_secret_input_is_not_handed_to_an_open_form():
    other = '[actions.other]\nask.n = "0..3"\nsteps = "x = n"\n'
    [(_, message)] = faults(action("then other(n = n)", WORLD + other, secret='"Blue"', ask='{ n = "0..3" }'))
    assert "a secret reaches public output" in message


def test_a_question_with_bare_braces_still_compiles():
    [(_, message)] = faults(action('x = ask "Take {it}?"'))
    assert message.startswith("warning: this question will show its braces")


@pytest.mark.parametrize(("chosen", "fitting"), [("A", "A 1, A 3"), ("B", "B 1"), ("C", "C 1, C 3, C 4")])
def test_a_unit_is_chosen_within_a_group_that_was_chosen_above(chosen, fitting):
    text = """
        rosters.unit.group = "platoon"
        rosters.unit.fields.lost = "yes/no"
        rosters.unit.groups = { A.members = 3, B.members = 2, C.members = 4 }
        [actions.go]
        ask.within = "platoon"
        ask.who = { type = "unit", only = "who.group == within and not who.lost" }
        gives = ["who"]
        steps = "show 'Here'"
    """
    played = game(text)
    played[f"{chosen} 2.lost"] = 1
    assert played.roll("go", {"within": chosen}).outputs == {"who": f"{chosen} 1"}
    with pytest.raises(Refused, match=rf"Choose from: {fitting}\.$"):
        played.roll("go", {"within": chosen, "who": f"{chosen} 2"})
