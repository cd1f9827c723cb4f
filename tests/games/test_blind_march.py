import pytest

from tests.support.games import chances, next_turn, play, refusal, shipped, start
from tests.support.rig import playing
from umpire.engine.pools import TypedDice
from umpire.engine.run import run
from umpire_host.playing.binding import state_of
from umpire_host.playing.spelling import spell

BLUE, RED, UMPIRE = 0, 1, -2


def placed(**columns):
    """Columns that stand still at these squares."""
    state = {}
    for column, (x, y) in columns.items():
        state |= {f"{column}.{name}": at for name, at in (("x", x), ("to_x", x), ("y", y), ("to_y", y))}
    return state


def reports(state, dice=()):
    """What each audience hears as a turn ends."""
    scenario = shipped("blind-march")
    pack = scenario.pack
    outcome = run(pack, pack.action(scenario.number("next")), [], state_of(scenario, state), TypedDice(dice))
    assert not outcome.public and not outcome.wanted
    return {
        audience: [spell(pack, event) for event in outcome.secret if event.audience == audience]
        for audience in (BLUE, RED, UMPIRE)
    }


@pytest.mark.parametrize(("face", "rows"), [(1, [1, 2, 3, 3]), (2, [1, 2, 3, 3]), (3, [2, 3, 3, 3])])
def test_a_column_marches_a_square_a_turn_and_a_late_order_costs_one(face, rows):
    game, reached = start("blind-march"), []
    assert play(game, "march", [face], who="Blue Van", x=3, y=3).public == []
    for _ in rows:
        next_turn(game)
        reached.append(game["blue_van.y"])
    assert (reached, game["blue_van.x"]) == (rows, 3)


def test_the_same_order_again_needs_no_courier():
    play(start("blind-march"), "march", who="Red Main", x=4, y=7)


def test_each_side_hears_where_its_own_columns_are_whether_they_moved_or_not():
    heard = reports({"blue_van.to_y": 5, "red_main.to_x": 1})
    assert heard == {
        BLUE: ["Blue Van at 2,2", "Blue Main at 4,1", "Blue Rear at 6,1"],
        RED: ["Red Van at 6,7", "Red Main at 3,7", "Red Rear at 2,7"],
        UMPIRE: [],
    }


def test_an_order_leads_to_a_column_that_has_none():
    rig = playing("blind-march")
    pilot = rig.pilot
    pilot.open("March orders")
    pilot.open_secret_form()
    pilot.fill({"Column": "Red Main"})
    for column in ("Red Van", "Red Rear", "Red Rear"):
        pilot.keys("go go")
        assert rig.text[1] == f"Column  {column}"


@pytest.mark.parametrize(
    ("square", "seen"), [((5, 5), True), ((4, 3), True), ((6, 4), False), ((2, 3), False)]
)
def test_columns_see_each_other_from_the_next_square(square, seen):
    heard = reports(placed(blue_main=(4, 4), red_van=square))
    assert heard[BLUE][3:] == ["Blue Main sees 3 at {},{}".format(*square)] * seen
    assert heard[RED][3:] == ["Red Van sees 6 at 4,4"] * seen


def test_a_lost_column_neither_sees_nor_is_seen_nor_takes_orders():
    state = placed(blue_main=(4, 4), red_van=(4, 5)) | {"red_van.men": 0}
    heard = reports(state)
    assert (heard[BLUE][3:], heard[RED]) == ([], ["Red Main at 4,7", "Red Rear at 2,7"])
    for action in ("march", "scout"):
        assert refusal(start("blind-march", state), action, who="Red Van") == "Red Van is no more."


def test_a_fight_tells_each_side_its_own_losses_and_neither_the_dice():
    heard = reports(placed(blue_main=(4, 4), red_van=(4, 4)), [5, 4, 1, 6, 6, 5, 5, 1, 2])
    assert heard[BLUE][4:] == ["Blue Main loses 1, has 5"]
    assert heard[RED][4:] == ["Red Van loses 3, has 0"]
    assert len(heard[UMPIRE]) == 2


@pytest.mark.parametrize(("row", "face", "guess"), [(3, 1, 0), (3, 3, 1), (4, 1, 11), (4, 2, 12), (4, 3, 13)])
def test_scouts_count_the_enemy_within_three_squares_once_a_turn(row, face, guess):
    game = start("blind-march", placed(blue_main=(4, row)))
    assert f"ABOUT {guess}" in play(game, "scout", [face], who="Blue Main").secret
    assert refusal(game, "scout", who="Blue Van") == "Your scouts are out already."
    play(game, "scout", [1], who="Red Van")
    next_turn(game)
    play(game, "scout", [1], who="Blue Van")


def test_the_scouts_count_is_one_out_either_way_as_often_as_it_is_right():
    game = start("blind-march", placed(blue_main=(4, 4)))
    assert game.odds("scout", {"who": "Blue Main"})["guess"] == chances("11:1/3 12:1/3 13:1/3")


def test_the_last_turn_tells_everyone_who_holds_the_river():
    game = start("blind-march", placed(blue_main=(1, 4), blue_van=(2, 4), red_van=(7, 4)) | {"turn": 8})
    assert play(game, "next").public[:2] == ["Blue: 9 on the river", "Red: 3 on the river"]
