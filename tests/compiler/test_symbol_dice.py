"""Dice with named faces, on the host."""

import json
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from tests.support.scenarios import HEAD, action, compiled, faults, game, play, table
from tests.support.symbols import DIE, FACES, SKIRMISH
from umpire_host.api import UmpireError
from umpire_host.reports.sheet.page import sheet

THROWN = ["hit", "blank", "crit", "flag", "hit"]


@pytest.mark.parametrize(
    ("reading", "count"),
    [("hit", 2), ('"crit"', 1), ("Blank", 1), ("hit+", 3), ("flag-", 2), ("hit if yes else flag", 2)],
)
def test_faces_are_counted_by_name(reading, count):
    assert play(f"pool = 5 D(battle)\nn = count(pool, {reading})", THROWN, DIE).outputs == {"n": count}


def test_a_throw_is_spelled_by_name():
    result = play("hits = 5 D(battle) hit+", THROWN, DIE)
    assert (result.outputs, result.public) == ({"hits": 3}, ["hits 5D(battle) hit+: hit blank crit flag hit"])


def test_a_face_and_a_die_keep_their_meaning_beside_values_of_the_same_name():
    steps = "battle = 5 D(battle)\nhit = count(battle, hit)\ncrit = count(battle, crit) + count(battle, hit)"
    assert play(steps, THROWN, DIE).outputs == {"hit": 2, "crit": 3}


def test_one_die_is_a_word():
    world = DIE + table("effects", "face | loss\nblank | 0\nflag | 0\nhit | 1\ncrit | 3")
    result = play('face = D(battle)\nloss = effects[face]\nshow "A {face}"', ["crit"], world)
    assert (result.outputs, result.public[-1]) == ({"face": "crit", "loss": 3}, "A crit")


def test_an_input_can_name_the_face_to_count():
    world = game(action("pool = 5 D(battle)\nn = count(pool, wanted)", DIE, **{"ask.wanted": '"battle"'}))
    assert [world.roll("go", {"wanted": each}, dice=THROWN).outputs["n"] for each in ("hit", "flag")] == [
        2,
        1,
    ]


@pytest.mark.parametrize(
    ("reroll", "again"), [("blank", ["hit"]), ("(flag)-", ["hit", "blank"]), ("fails", ["hit", "blank"])]
)
def test_named_faces_are_rerolled(reroll, again):
    assert play(f"n = 5 D(battle) hit+ reroll {reroll}", THROWN + again, DIE).outputs == {"n": 4}


def test_dice_with_the_same_pattern_keep_their_own_names():
    world = '[dice.a]\nfaces = ["miss", "hit"]\n[dice.b]\nfaces = ["open", "big shield"]\n'
    result = play("x = D(a)\ny = 2 D(b)\nz = D[0, 1]", ["hit", "big_shield", "Open", 1], world)
    assert result.public == ["x 1D(a): hit", "y 2D(b): big shield, open", "z 1D[0, 1]: 1"]


def test_the_odds_are_those_of_every_throw():
    steps = "pool = 4 D(battle)\nharm = count(pool, hit) + 2 * count(pool, crit)"
    harms = Counter(each.count("hit") + 2 * each.count("crit") for each in product(FACES, repeat=4))
    assert game(action(steps, DIE)).odds("go") == {"harm": {n: Fraction(harms[n], 6**4) for n in harms}}


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        ('pool = 4 D(battle)\nshow "{pool}"', "have no total"),
        ("n = 4 D(battle) + 1", "have no total"),
        ("pool = 4 D(battle)\nn = count(pool, hti)", "Did you mean 'hit'"),
        ("pool = 4 D(battle)\nn = count(pool, 3)", "not one of the faces of battle"),
        ("pool = 4 D(battle)\nn = highest(pool)", "adds up faces"),
        ("pool = 0\nif turn > 1: pool = 4 D(battle)\nn = count(pool, hit)", "0 D(battle)"),
        ("n = 4 D(batle)", "Did you mean 'battle'"),
        ("n = 4 D(battle)kh2", "cannot be added up"),
        ("n = D(battle)!", "cannot be added up"),
        ("n = 4 D(battle) reroll 1s", "not one of the faces"),
        ("n = battle", "is a die"),
    ],
)
def test_a_misuse_is_named(steps, words):
    [(_, message)] = faults(action(steps, DIE))
    assert words in message


@pytest.mark.parametrize(
    ("faces", "words"),
    [
        ('["hit", "Hit", "miss"]', "cannot tell"),
        ('["hit", ""]', "cannot name a face"),
        ('["hit"]', "needs different faces"),
        ("[]", "needs different faces"),
        ('["miss", "a very long name"]', "limit of 10"),
        ('"hit, miss"', "a list in [brackets]"),
    ],
)
def test_a_faulty_die_is_one_fault(faces, words):
    steps = "pool = 2 D(battle)\nn = count(pool, hit)"
    [(line, message)] = faults(action(steps, f"[dice.battle]\nfaces = {faces}\n"))
    assert line.startswith("faces") and words in message


@pytest.mark.parametrize(
    ("dice", "words"),
    [(["hti"], "Did you mean 'hit'"), ([3], r"not a face of D\(battle\)"), (["hit", "hit"], "face of a D6")],
)
def test_a_wrong_face_is_refused(dice, words):
    with pytest.raises(UmpireError, match=words):
        play("a = D(battle)\nb = D6", dice, DIE)


def test_roll_takes_and_shows_names(umpire, tmp_path):
    (path := tmp_path / "skirmish.toml").write_text(HEAD + SKIRMISH)
    asked = ("roll", path, "attack", "dice=2", "--dice", "hit, blank")
    assert "2D(battle) hit+: hit blank" in umpire(*asked).out
    assert json.loads(umpire(*asked, "--json").out) == {"hits": 1}


def test_the_sheet_lists_the_faces():
    assert "6 faces: blank ×2, flag, hit ×2, crit" in sheet(compiled(SKIRMISH), players=True)
