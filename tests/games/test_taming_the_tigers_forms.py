"""What the forms of Taming the Tigers offer, warn of and lead to."""

import pytest

from tests.support.games import binomial, chances, next_turn, play, refusal, start
from tests.support.rig import load_dice, playing

# From the rulebook: the side, the lowest face that hits, and whether a save follows.
SHOTS = {
    "Pz to 6 in": ("German", 5, False),
    "Pz to 12 in": ("German", 6, False),
    "Tiger to 12 in": ("German", 5, False),
    "Tiger to 18 in": ("German", 6, False),
    "T-34, KV 12 in": ("Soviet", 6, False),
    "Any to 6 in": ("Soviet", 5, False),
    "At Tiger front": ("Soviet", 5, True),
    "At Tiger flank": ("Soviet", 5, False),
}


def during(phase):
    return start("taming-the-tigers", {"phase": phase})


@pytest.mark.parametrize("shot", SHOTS)
def test_each_shot_is_the_rulebooks_and_belongs_to_its_sides_phase(shot):
    side, need, saved = SHOTS[shot]
    inputs = {"how": shot, "firing": 3}
    kill = chances(f"1:{7 - need}/{12 if saved else 6}")[1]
    assert during(f"{side} shoot").odds("volley", inputs)["kills"] == binomial(3, kill)
    assert play(during(f"{side} shoot"), "volley", [1] * 3, **inputs).cautions == []
    assert play(during(f"{side} move"), "volley", [1] * 3, **inputs).cautions == [
        f"It is not the {side} shoot phase."
    ]
    enemy = "German" if side == "Soviet" else "Soviet"
    assert f"{shot} does not" in refusal(during(f"{enemy} shoot"), "volley", **inputs)


def test_six_tigers_have_six_shots_a_turn():
    game = during("German shoot")
    assert play(game, "volley", [1] * 5, how="Tiger to 18 in", firing=5).cautions == []
    assert play(game, "volley", [1] * 2, how="Tiger to 12 in", firing=2).cautions == [
        "1 Tiger left to fire this turn."
    ]
    next_turn(game)
    game["phase"] = "German shoot"
    assert play(game, "volley", [1] * 5, how="Tiger to 18 in").cautions == []  # As many as last time


@pytest.mark.parametrize(
    ("shot", "hit", "spared"),
    [
        ("Pz to 6 in", "29 TC T-70", "1 SS Pz IV"),
        ("Any to 6 in", "2 SS Pz III", "2 SS Tiger"),
        ("Any to 6 in", "1 SS Pz IV", "18 TC T-34"),
        ("At Tiger flank", "2 SS Tiger", "2 SS Pz III"),
    ],
)
def test_kills_lead_to_booking_them_among_the_tanks_that_were_shot_at(shot, hit, spared):
    game = during(f"{SHOTS[shot][0]} shoot")
    before = game[f"{hit}.left"]
    assert play(game, "volley", [5, 6, 1], how=shot, firing=3).then == "Losses"
    assert f"{spared} does not" in refusal(game, "book", type=spared)
    assert play(game, "book", type=hit).then == "Shoot"
    assert game[f"{hit}.left"] == before - 2


def test_kills_are_booked_type_by_type_and_lapse_with_the_phase():
    game = during("German shoot")
    play(game, "volley", [6] * 5)
    result = play(game, "book", type="2 Gds KV-1")
    assert (game["2 Gds KV-1.left"], result.then, result.public[-1]) == (0, "Losses", "2 more to book")
    play(game, "next")
    play(game, "next")
    play(game, "book")
    assert game["1 SS Tiger.left"] == 2


def test_air_strikes_lead_to_the_enemys_losses_and_keep_ones_own_ready():
    game = during("Air attacks")
    assert play(game, "air_control", [1, 1, 2, 3]).then == "Air strikes"
    result = play(game, "air_strike", [4, 6, 1])
    assert (result.cautions, result.then) == ([], "Losses")
    assert play(game, "book").then is None
    assert play(game, "book").then is None
    assert (game["1 SS Tiger.left"], game["2 Gds KV-1.left"]) == (1, 2)


def test_a_roll_whose_losses_only_the_table_knows_does_not_lead_to_booking_any():
    assert play(during("Artillery"), "barrages", [1] * 6).then is None
    assert play(during("Artillery"), "book").then is None
    assert play(during("Air attacks"), "air_strike", [1]).then is None


def test_strikes_that_nobody_won_draw_a_caution():
    game = during("Air attacks")
    assert play(game, "air_strike", [4]).cautions[0].startswith("Nobody has a strike left")
    play(game, "air_control", [2, 2, 1, 1])
    assert play(game, "air_strike", [2] * 3, strikes=3).cautions == [
        "German aircraft have only 2 strikes left."
    ]


@pytest.mark.parametrize(
    ("action", "phase", "dice"), [("barrages", "Artillery", 6), ("air_control", "Air attacks", 4)]
)
def test_a_roll_of_once_a_turn_draws_a_caution_at_other_times(action, phase, dice):
    assert phase in play(during("German move"), action, [1] * dice).cautions[0]
    game = during(phase)
    assert play(game, action, [1] * dice).cautions == []
    assert "been rolled" in play(game, action, [1] * dice).cautions[0]
    next_turn(game)
    game["phase"] = phase
    assert play(game, action, [1] * dice).cautions == []


def test_the_plain_shot_and_loss_take_either_side_in_any_phase():
    game = during("Soviet shoot")
    assert play(game, "shoot", [6], firer="tiger", range=18).outputs == {"kills": 1, "hits": 1, "saves": 0}
    play(game, "volley", [6, 6], how="Any to 6 in", firing=2)
    play(game, "lose")
    play(game, "lose", type="18 TC T-34")
    assert (game["1 SS Tiger.left"], game["18 TC T-34.left"]) == (2, 11)


def test_a_soviet_volley_is_aimed_rolled_and_booked_on_the_keys(monkeypatch):
    rig = playing("taming-the-tigers")
    pilot = rig.pilot
    while not pilot.sees("Soviet shoot"):
        pilot.next_phase()
    pilot.open("Shoot", {"Shot": "At Tiger front", "Tanks": 2})
    assert pilot.sees("need 5+") and pilot.sees("31%")  # 11 in 36
    load_dice(monkeypatch, 5, 1, 3)
    pilot.keys("go go go")
    assert pilot.sees("1 SS Tiger: 1 lost") and pilot.sees("GO Shoot")
