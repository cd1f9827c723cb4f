"""A player's choice of dice to reroll, as the host makes it: by the policy, or as it is told."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from tests.support.scenarios import HEAD, action, compiled, faults, game, play
from tests.support.symbols import DIE, FACES, SKIRMISH
from tools.bench.chance import every_input, percent, shown
from umpire_host.api import UmpireError
from umpire_host.playing.binding import state_of
from umpire_host.reports.sheet.page import sheet


@pytest.mark.parametrize(
    ("dice", "first", "marked"),
    [
        ("4D6 5+ reroll any 2", [4, 1, 6, 2], "4 (1) 6 (2)"),
        ("4D6 2- reroll any 2", [4, 1, 6, 3], "(4) 1 (6) 3"),
        ("4D6 reroll any 4", [4, 3, 6, 2], "4 (3) 6 (2)"),
        ("3D3 reroll any 3", [1, 2, 3], "(1) 2 3"),
        ("3AvD reroll any 3", [3, 4, 2], "(3) 4 (2)"),
        ("4D6 reroll any 1 prefer 4+", [4, 1, 6, 2], "4 1 (6) 2"),
        ("4D6 reroll any 3 prefer 1s", [1, 2, 1, 2], "(1) 2 (1) 2"),
        ("4D6 reroll any (1 + 1) prefer [6, 1]", [1, 1, 6, 2], "(1) 1 (6) 2"),
        ("3 D(battle) reroll any 3", ["flag", "blank", "hit"], "flag (blank) hit"),
        ("3 D(battle) hit+ reroll any 1", ["flag", "blank", "hit"], "flag (blank) hit"),
        ("3 D(battle) reroll any 2 prefer [flag, blank]", ["blank", "blank", "flag"], "(blank) blank (flag)"),
        ("2D6 reroll any 0", [1, 1], "1 1"),
    ],
)
def test_the_policy_picks(dice, first, marked):
    result = play(f"x = {dice}", first + first[:1] * marked.count("("), DIE)
    assert result.public[0].endswith(f": {marked}")


def worked_out(faces, count, most, wanted, score):
    """Every first throw, and for each every throw of the dice that the order `wanted` gives up."""
    odds = Counter()
    for first in product(faces, repeat=count):
        gone = sorted((face for face in first if face in wanted), key=wanted.index)[:most]
        kept = list((Counter(first) - Counter(gone)).elements())
        for again in product(faces, repeat=len(gone)):
            odds[score(kept + list(again))] += Fraction(1, len(faces) ** (count + len(gone)))
    return dict(odds)


D4 = [1, 2, 3, 4]


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ("n = 4D4 3+ reroll any 2", (D4, 4, 2, [1, 2], lambda pool: sum(face >= 3 for face in pool))),
        ("n = 3D4 reroll any 5", (D4, 3, 5, [1, 2], sum)),
        ("n = 4D4kh2 reroll any 1", (D4, 4, 1, [1, 2], lambda pool: sum(sorted(pool)[2:]))),
        ("n = 3D4kl1 reroll any 2 prefer 2+", (D4, 3, 2, [4, 3, 2], min)),
        ("n = 3D4 reroll any 2 prefer [2, 4, 1, 3]", (D4, 3, 2, [2, 4, 1, 3], sum)),
        (
            "p = 3D4 reroll any 1\nn = p - lowest(p) + count(p, 4)",
            (D4, 3, 1, [1, 2], lambda pool: sum(pool) - min(pool) + pool.count(4)),
        ),
        (
            "p = 3 D(battle) reroll any 2 prefer [flag, blank]\n"
            "n = count(p, hit) + 2 * count(p, crit) - count(p, flag)",
            (
                FACES,
                3,
                2,
                ["flag", "blank"],
                lambda p: p.count("hit") + 2 * p.count("crit") - p.count("flag"),
            ),
        ),
    ],
)
def test_the_odds_are_those_of_every_throw_under_the_policy(steps, expected):
    assert game(action(steps, DIE, gives='["n"]')).odds("go") == {"n": worked_out(*expected)}


@pytest.mark.parametrize(
    "steps",
    ["n = dice D4 3+ reroll any most", "p = dice D(four) reroll any most prefer [a, b]\nn = count(p, c+)"],
)
def test_the_chance_on_the_form_assumes_the_policy(steps):
    world, ask = 'dice.four.faces = ["a", "b", "c", "d"]', '{ dice = "1..3", most = "0..3" }'
    scenario = compiled(action(steps, world, ask=ask, chance='"n >= 2"'))
    for dice, most in every_input(scenario, "go"):
        chance = worked_out(D4, dice, most, [1, 2], lambda pool: sum(face >= 3 for face in pool) >= 2)
        expected = percent(chance.get(True, Fraction(0)))
        assert shown(scenario, "go", (dice, most), state_of(scenario, {})) == expected


def test_the_odds_follow_a_limit_and_a_target_that_were_rolled():
    steps = "need = D3 + 1\nmost = D2 - 1\nn = 2D4 need+ reroll any most"
    expected = Counter()
    for need, most in product((2, 3, 4), (0, 1)):
        odds = worked_out(D4, 2, most, D4[: need - 1], lambda pool, need=need: sum(x >= need for x in pool))
        expected.update({n: chance / 6 for n, chance in odds.items()})
    assert game(action(steps, gives='["n"]')).odds("go") == {"n": dict(expected)}


@pytest.mark.parametrize(
    ("reroll", "again", "hits"),
    [("hit,flag", ["crit", "blank"], 1), (["Blank"], ["hit"], 2), ("none", [], 1)],
)
def test_the_choice_can_be_given(reroll, again, hits):
    result = game(SKIRMISH).roll(
        "aimed", {"dice": 3, "reroll": reroll}, dice=["blank", "hit", "flag", *again]
    )
    assert (result.outputs, result.unused_dice) == ({"hits": hits}, [])


def test_roll_takes_a_choice_for_each_pause(umpire, tmp_path):
    (path := tmp_path / "skirmish.toml").write_text(HEAD + SKIRMISH)
    out = umpire("roll", path, "duel", "reroll=6/none", "--dice", "3, 6,1,4, 5, 1,2").out
    assert "blows 3D6 3+: (6) 1 4" in out and "2 WOUNDS" in out


@pytest.mark.parametrize(
    ("reroll", "words"),
    [("blank,hit,flag", "limit here is 2"), ("hit,hit", "more often"), ("hti", "Did you mean 'hit'")],
)
def test_a_choice_that_the_dice_do_not_allow_is_refused(reroll, words):
    with pytest.raises(UmpireError, match=words):
        game(SKIRMISH).roll("aimed", {"dice": 3, "reroll": reroll}, dice=["blank", "hit", "flag"] * 2)


def test_odds_state_their_policy_and_take_no_other(umpire, tmp_path):
    (path := tmp_path / "skirmish.toml").write_text(HEAD + SKIRMISH)
    assert "Rerolling hits: flag or worse" in umpire("odds", path, "aimed").out
    assert "Rerolling hits: flag or worse" in sheet(compiled(SKIRMISH), players=True)
    assert "'prefer'" in umpire("odds", path, "aimed", "reroll=flag").err


@pytest.mark.parametrize(
    "steps",
    [
        "secret n = 3D6 reroll any 1",
        "n = cover D6 reroll any 1",
        "n = 3D6 reroll any cover",
        "n = 3D6 reroll any 1 prefer (cover)-",
        "if cover > 1: n = 3D6 reroll any 1",
        "n = 3D6 reroll any 1\nbroken = reveal(n > cover)",
    ],
)
def test_nobody_picks_among_dice_that_tell_a_secret(steps):
    [(line, message)] = faults(action(steps, 'counters.cover = { range = "0..3", secret = true }'))
    assert "reroll any" in line and "a player picks" in message


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        ("n = 25D6 reroll any 1", "limit of 24"),
        ("n = 2D6! reroll any 1", "explode"),
        ("n = 2D6 reroll up to 1", "'reroll any 2'"),
        ("n = 2D6 reroll any", "'reroll any 2'"),
        ("n = 2D6 reroll any 1 prefer 1", "'prefer 1-2'"),
        ("n = 2 D(battle) reroll any 1 prefer [blnk]", "Did you mean 'blank'"),
    ],
)
def test_a_misuse_is_named(steps, words):
    [(_, message)] = faults(action(steps, DIE))
    assert words in message


def test_the_new_words_are_still_names():
    steps = "any = 2\nprefer = any + 1\ndice = any D6 prefer+\nmore = prefer D(any) any+ reroll (any - 1)-"
    assert play(steps, [3, 2, 2, 2, 2]).outputs == {"any": 2, "prefer": 3, "dice": 1, "more": 3}
