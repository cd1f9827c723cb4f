from fractions import Fraction
from math import comb

import pytest

from tests.support import campaigns
from tests.support.games import next_turn, shipped
from tests.support.logs import exported_by
from tests.support.rig import Rig, flash_with, load_dice
from umpire_host.api import Game, Refused

LEGS, ARMS, BODY = 1, 3, 5


def start(**state):
    return Game(shipped("scrap-walkers"), {name.replace("__", "."): value for name, value in state.items()})


def attack(game, faces, *more, **inputs):
    result = game.roll(
        "attack", {"target": "Magpie", "reroll": "none"} | inputs, dice=[*faces.split(), *more]
    )
    assert result.unused_dice == []
    return result


@pytest.mark.parametrize(
    ("face", "left"),
    [(1, (5, 2, 2)), (2, (5, 2, 2)), (3, (5, 0, 4)), (4, (5, 0, 4)), (5, (3, 2, 4)), (6, (3, 2, 4))],
)
def test_hits_and_crits_damage_the_rolled_part(face, left):
    game = start()
    attack(game, "hit miss crit miss", face)
    assert tuple(game[f"magpie.{part}"] for part in ("body", "arms", "legs")) == left


def test_cover_stops_one_hit_and_the_weapon_multiplies_the_rest():
    assert attack(start(), "hit miss miss miss", cover="yes").outputs["damage"] == 0
    assert attack(start(), "hit hit miss", LEGS, gun="Drill", cover="yes").outputs["damage"] == 3


def test_a_part_that_is_gone_passes_the_damage_to_the_body():
    game = start(magpie__arms=0)
    assert "1 TO BODY" in attack(game, "hit miss miss miss", ARMS).public
    assert game["magpie.body"] == 4


def test_a_wreck_wounds_its_pilot_and_teaches_the_firer():
    game = start()
    assert attack(game, "hit hit miss", BODY, gun="Drill").outputs["wrecked"] == 1
    assert [game[name] for name in ("magpie.present", "magpie.wounds", "old_bess.xp")] == [0, 1, 5]
    with pytest.raises(Refused):
        game.roll("attack", {"firer": "Canary", "target": "Magpie"})


@pytest.mark.parametrize(("wounds", "arms", "dice"), [(0, 4, 3), (1, 4, 2), (0, 0, 2), (2, 0, 1)])
def test_wounds_and_lost_arms_cost_dice_but_never_the_last(wounds, arms, dice):
    game = start(old_bess__wounds=wounds, old_bess__arms=arms)
    assert "MISS" in attack(game, "miss " * dice, gun="Drill").public


@pytest.mark.parametrize(("firer", "rerolls"), [("Canary", 1), ("Old Bess", 2)])
def test_the_odds_of_a_miss_with_the_pilots_rerolls(firer, rerolls):
    """Half of the faces miss, and the rivet gun has four dice."""
    odds = start().odds("attack", {"firer": firer})["damage"]
    assert odds[0] == Fraction(1, 2 ** (4 + rerolls))
    assert odds[4] == sum(Fraction(comb(4, missed), 2 ** (4 + missed)) for missed in range(rerolls + 1))


@pytest.mark.parametrize(
    "inputs",
    [{"firer": "Canary", "gun": "Drill"}, {"target": "Canary"}, {"firer": "Pit Pony", "gun": "Rivet gun"}],
)
def test_a_walker_uses_only_its_own_weapons_on_the_enemy(inputs):
    with pytest.raises(Refused):
        start().roll("attack", inputs)


def test_a_walker_acts_once_a_turn_and_may_heal_instead():
    game = start(canary__wounds=2)
    assert game.roll("patch", dice=[3]).outputs == {"healed": 0}
    with pytest.raises(Refused):
        game.roll("attack", {"firer": "Canary"})
    next_turn(game)
    game.roll("patch", dice=[4])
    assert game["canary.wounds"] == 1


@pytest.mark.parametrize(("who", "hurt"), [("Jackal", Fraction(3, 6)), ("Magpie", Fraction(2, 6))])
def test_experience_steadies_a_shaken_pilot(who, hurt):
    assert start().odds("shaken", {"who": who})["hurt"][1] == hurt


def test_those_still_standing_learn_from_the_game():
    game = start(miners_list="Deep crew", mole__present="no")
    for _ in range(5):
        game.roll("next")
    assert [game[f"{name}.xp"] for name in ("foreman", "mole", "gnat")] == [4, 1, 1]


def test_by_the_keys_from_the_lists_to_a_shaken_pilot(monkeypatch):
    rig = Rig(flash_with("scrap-walkers"))
    pilot = rig.pilot
    pilot.start("Scrap walkers", {"Miners": "Deep crew", "Raiders": "Wreckers"})
    pilot.expect("Miners 2 Raiders 2")
    pilot.open("Attack", {"Firer": "Mole", "Target": "Tin Duke", "With": "Drill"})
    pilot.expect("1 in, reroll 1")
    load_dice(monkeypatch, 0, 0, 0, 2, ARMS)  # Three misses, and then a crit
    pilot.confirm()
    pilot.confirm()
    pilot.expect("3 TO ARMS")
    pilot.read_on()
    pilot.confirm()
    pilot.expect("Shaken pilot")
    pilot.expect("Tin Duke")
    pilot.menu("Units", "Walkers", "Tin Duke")
    assert pilot.text[1:6] == [
        "Body 8/8",
        "Arms 1/4 Legs 4/4",
        "XP 2 Wounds 0/2",
        "Rivet gun 18 in",
        "Slag thrower 8 in",
    ]


def test_pilots_carry_on_and_the_survivors_are_an_army_file(umpire, tmp_path):
    scenario = shipped("scrap-walkers")
    rig = campaigns.device(scenario)
    pilot = rig.pilot
    pilot.start("Test", {"Miners": "Deep crew"})
    pilot.menu("Units", "Walkers", "Mole")
    pilot.confirm()
    pilot.submit({"Body": 2, "Experience": 4, "Wounds": 1})
    campaigns.end(rig)
    (tmp_path / "game.json").write_text(exported_by(rig.client()))
    rig.power_on()
    campaigns.carry_on(rig)
    assert campaigns.values(rig, "mole.xp", "mole.wounds", "mole.body", rules=scenario) == [4, 1, 9]

    rules, army = (tmp_path / path.name for path in scenario.sources)
    rules.write_bytes(scenario.sources[0].read_bytes())
    assert umpire("log", "--from", tmp_path / "game.json", "--survivors", army).code == 0
    assert umpire("check", rules).err == ""
    veterans = Game(rules)
    assert (veterans["mole.xp"], veterans["mole.wounds"]) == (4, 1)
    assert "MISS" in attack(veterans, "miss miss", firer="Mole", gun="Drill").public
