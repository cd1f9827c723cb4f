"""A field chosen by a word, and values against their limits."""

from fractions import Fraction

import pytest

from tests.support.scenarios import action, faults, game, table

MECHS = """
sides = ["Blue", "Red"]
[rosters.mech]
fields.head = { range = "0..9", start = 3 }
fields.torso = { range = "0..9", start = 8 }
fields.left_arm = { range = "0..9", start = 5 }
fields.gun = { states = ["sound", "jammed", "gone"] }
fields.legs = { states = ["sound", "lame"] }
fields.core = { range = "0..9", start = 4, secret = "owner" }
fields.tons = { range = "20..99", fixed = true }
units.Ajax = { side = "Blue" }
units.Brute = { side = "Red", torso = 9 }
"""
PLACES = table("location", "1 | Head\n2-4 | Torso\n5 | Left arm\n6 | -", roll="D6")
PARTS = table("part", "1-3 | Gun\n4-6 | Legs", roll="D6")


def hit(steps, tables=PLACES, name="target"):
    return action(steps, MECHS + tables, ask=f'{{ {name} = "mech" }}')


@pytest.mark.parametrize("name", ["target", "mech"])
@pytest.mark.parametrize(
    ("face", "left"), [(1, (1, 9, 5)), (2, (3, 7, 5)), (4, (3, 7, 5)), (5, (3, 9, 3)), (6, (3, 9, 5))]
)
def test_damage_goes_to_the_field_that_the_roll_names(name, face, left):
    steps = f"{name}[roll location] -= D3\na = {name}.head\nb = {name}.torso\nc = {name}.left_arm"
    result = game(hit(steps, name=name)).roll("go", {name: "Brute"}, dice=[face, 2])
    assert (result.outputs["a"], result.outputs["b"], result.outputs["c"]) == left
    assert result.unused_dice == []


def test_the_odds_follow_the_word():
    rules = game(hit("where = roll location\ntarget[where] -= 4\nleft = target[where]"))
    odds = rules.odds("go", {"target": "Ajax"})["left"]
    assert odds == {0: Fraction(2, 6), 1: Fraction(1, 6), 4: Fraction(3, 6)}


@pytest.mark.parametrize(("face", "state"), [(1, "gone"), (6, "lame")])
def test_each_field_steps_along_its_own_states(face, state):
    rules = game(hit("where = roll part\ntarget[where] += 2\nnow = target[where]", PARTS))
    assert rules.roll("go", dice=[face]).outputs["now"] == state


def test_a_roster_and_a_table_keep_their_meaning_beside_a_unit_of_the_same_name():
    assert game(hit('n = mech["Brute"].torso + mech[head]', "", "mech")).roll("go").outputs["n"] == 9 + 3
    weights = table("target", "mech | tons\nAjax | 20\nBrute | 80")
    assert game(hit("n = target[target]", weights)).roll("go", {"target": "Brute"}).outputs["n"] == 80


def test_a_value_is_shown_against_its_first_or_its_highest():
    rules = game(hit('target.torso -= 2\nshow "{target.torso:start} {target.torso:max} {turn:max}"', ""))
    assert rules.roll("go", {"target": "Ajax"}).public == ["6/8 6/9 1/9999"]
    assert rules.roll("go", {"target": "Brute"}).public == ["7/9 7/9 1/9999"]


@pytest.mark.parametrize(
    ("steps", "rows", "message"),
    [
        ("target[roll t] -= 1", "1-3 | Head\n4-6 | Torzo", "'Torzo' is not one of the fields of target"),
        ("target[roll t] -= 1", "1-3 | Head\n4-6 | Tons", "'tons' is fixed"),
        ("n = target[roll t]", "1-3 | Head\n4-6 | Gun", "Give them all one type"),
        ("n = target[roll t]", "1-3 | Gun\n4-6 | -", "no state to read"),
        ("n = target[roll t]", "1-3 | 1\n4-6 | 2", "takes one word that names a field"),
        ('show "{target[roll t]}"', "1-3 | Head\n4-6 | Core", "a secret reaches public output"),
        ("secret w = roll t\ntarget[w] -= 1", "1-3 | Head\n4-6 | Head ", "a secret reaches 'head'"),
        ('n = roll t\nshow "{n:max}"', "1-3 | 1\n4-6 | 2", ":max is for a counter or a field"),
    ],
)
def test_faults(steps, rows, message):
    [(_, found)] = faults(hit(steps, table("t", rows, roll="D6")))
    assert message in found
