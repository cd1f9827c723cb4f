"""A secret form stays open with no key held. With side codes, one unlock serves a side's whole move."""

import random

import pytest

from tests.support.rig import Rig, flash_with, playing
from umpire.ui import lights
from umpire_host.faults import UmpireError
from umpire_host.sim.shortcuts import go_home

CODES = {"Blue": "up up down down left", "Red": "right left right left up"}
SCENARIO = """
sides = ["Blue", "Red"]
counters.mines = { range = "0..9", start = 7, secret = true }
counters.landing = { range = "0..9", sealed = "Red" }

[rosters.unit]
fields.zone = { range = "1..99", secret = "owner" }
fields.fuel = { range = "0..9", secret = "owner", start = 3 }
units.Ant = { side = "Blue", zone = 11 }
units.Bee = { side = "Blue", zone = 22 }
units.Cat = { side = "Red", zone = 77 }
units.Dog = { side = "Red", zone = 88, fuel = 0 }

[actions.move]
secret = "owner"
ask.who = "unit"
ask.zone = "1..99"
presets."Cat out".who = "Cat"
preview = 'show "From {who.zone}"'
steps = '''
if who.fuel == 0: caution "{who} is dry."
who.zone = zone
whisper "ZONE {zone}"
if zone == 23: then refuel(who = who)
'''

[actions.refuel]
secret = "owner"
ask.who = "unit"
ask.donor = { type = "unit", only = "donor.side == who.side and donor != who and donor.fuel > 0" }
steps = '''
who.fuel += 1
verdict "REFUELLED"
whisper "Has {who.fuel}"
then shoot
'''

[actions.order]
secret = "Red"
ask.beach = { range = "1..9", start = 4 }
steps = "landing = beach"

[actions.lay]
secret = true
ask.n = "1..9"
steps = "mines = n"

[actions.shoot]
ask.n = "1..2"
steps = 'verdict "{n D6}"'

[actions.probe]
steps = '''
caution "It is too early."
if reveal(mines > 5): refuse "Mined."
'''

[due.reports]
at = "end"
steps = '''
for u in unit: whisper "{u} in {u.zone}"
'''
"""
SECRETS = {"Blue": ("11", "22"), "Red": ("77", "88")}


@pytest.fixture
def umpired():
    return playing(SCENARIO)


@pytest.fixture
def rig():
    rig = Rig(flash_with(SCENARIO))
    rig.pilot.start("Test", side_codes=",".join(CODES.values()))
    return rig


def unlock(rig, side):
    rig.pilot.unlock(side, CODES[side])


def shows(rig, side):
    return any(map(rig.pilot.sees, SECRETS[side]))


def is_locked(rig):
    return (
        rig.lights != lights.OPEN
        and not rig.pilot.sees("OPEN")
        and not any(shows(rig, each) for each in CODES)
    )


def offered(pilot, presses=4):
    names = set()
    for _ in range(presses):
        pilot.nudge(1)
        names.add(pilot.line.rpartition("<")[2].removesuffix(">"))
    return names


def test_an_umpire_taps_peek_and_works_through_a_form_with_one_hand(umpired):
    pilot = umpired.pilot
    pilot.open("Move")
    pilot.confirm()  # As in a double tap
    assert is_locked(umpired)
    pilot.open_secret_form()
    assert umpired.lights == lights.OPEN and offered(pilot) == {"Ant", "Bee", "Cat", "Dog"}
    pilot.submit({"Who": "Cat", "Zone": 78})
    assert pilot.sees("ZONE 78") and pilot.sees("OPEN")
    pilot.back_to_form()
    pilot.expect("From 78")


@pytest.mark.parametrize("keys", ["peek", "back", "wait:30000", "go go", "go back", "peek+ wait:600 peek-"])
def test_the_umpires_form_locks_on_peek_on_leaving_and_when_idle(umpired, keys):
    umpired.pilot.open("Move")
    umpired.pilot.open_secret_form()
    umpired.pilot.keys(keys)
    assert is_locked(umpired)
    umpired.pilot.open("Move")
    assert is_locked(umpired)


@pytest.mark.parametrize("keys", ["peek+ wait:300 peek-", "peek+ down peek-"])
def test_peek_that_is_held_still_locks_as_it_is_let_go(umpired, keys):
    umpired.pilot.open("Move")
    umpired.pilot.keys(keys)
    assert is_locked(umpired)


def test_one_code_serves_several_forms_their_results_and_an_undo(rig):
    pilot = rig.pilot
    unlock(rig, "Red")
    assert rig.text[0].startswith("RED ONLY") and not pilot.sees("Shoot") and not pilot.sees("Lay")
    pilot.choose("Move")
    assert offered(pilot) == {"Cat", "Dog"}
    pilot.submit({"Zone": 79})
    pilot.expect("ZONE 79")
    pilot.confirm()
    pilot.wait(25_000)
    pilot.choose("Order")
    pilot.submit()
    pilot.undo()
    pilot.choose("Units", "Unit")
    assert pilot.sees("79") and not shows(rig, "Blue") and rig.game.snapshot.undone == 1


@pytest.mark.parametrize(
    "end",
    [
        lambda rig: rig.pilot.keys("back back"),
        lambda rig: rig.pilot.lock(),
        lambda rig: rig.pilot.wait(30_000),
        lambda rig: rig.pilot.leave() or rig.pilot.choose("Lock and hand over"),
        lambda rig: rig.power_on(),
        lambda rig: setattr(rig, "millivolts", rig.battery_low_mv - 50) or rig.pilot.wait(6000),
    ],
    ids=["back", "peek", "idle", "lock", "power", "notice"],
)
def test_each_way_of_ending_a_move_needs_the_code_again(rig, end):
    unlock(rig, "Red")
    rig.pilot.choose("Move")
    end(rig)
    assert is_locked(rig)
    rig.pilot.open("Move")
    assert is_locked(rig)
    rig.pilot.ask_to_peek()
    rig.pilot.expect("Hand over")


def test_a_form_that_locked_is_as_it_was_for_its_side_and_new_for_the_other(rig):
    pilot = rig.pilot
    pilot.open("Move")
    unlock(rig, "Blue")
    fresh = rig.frame
    pilot.lock()
    unlock(rig, "Red")
    pilot.fill({"Who": "Dog", "Zone": 86})
    half_done = rig.frame
    pilot.wait(30_000)
    unlock(rig, "Red")
    assert rig.frame == half_done
    pilot.lock()
    unlock(rig, "Blue")
    assert rig.frame == fresh


def test_a_preset_cannot_open_another_sides_unit(rig):
    unlock(rig, "Blue")
    rig.pilot.choose("Move")
    rig.pilot.select("Preset")
    rig.pilot.nudge(1)
    assert not shows(rig, "Red")
    rig.pilot.confirm()
    assert rig.pilot.sees("Refused") and rig.game.log.count == 1


def test_then_stays_within_the_move_and_locks_at_an_open_form(rig):
    pilot = rig.pilot
    unlock(rig, "Blue")
    pilot.choose("Move")
    pilot.submit({"Who": "Bee", "Zone": 23})
    pilot.confirm()
    assert pilot.sees("Bee") and pilot.line.endswith("<Ant>")
    pilot.submit()
    pilot.expect("Has 4")
    pilot.confirm()
    assert pilot.sees("REFUELLED") and pilot.sees("OPEN")
    pilot.confirm()
    assert rig.text[0] == "Shoot" and is_locked(rig)
    pilot.leave()
    pilot.expect("Turn 1")


def test_an_owners_caution_is_its_sides_alone(rig):
    unlock(rig, "Red")
    rig.pilot.choose("Move")
    rig.pilot.submit({"Who": "Dog"})
    assert rig.pilot.sees("Dog is dry") and rig.lights == lights.OPEN
    rig.pilot.wait(30_000)
    assert not rig.pilot.sees("dry")
    unlock(rig, "Red")
    rig.pilot.submit()
    rig.pilot.overrule()
    rig.pilot.menu("Log")
    assert rig.pilot.line == "2 Move"


def test_a_caution_comes_before_a_refusal_that_tells_a_secret(umpired):
    """Otherwise the caution alone would say that there are few mines, and leave no entry."""
    umpired.pilot.open("Probe")
    assert umpired.pilot.sees("too early") and umpired.game.log.count == 1
    umpired.pilot.overrule()
    assert umpired.pilot.sees("Mined") and umpired.game.log.count == 2


def test_each_side_finds_its_reports_after_the_others_move(rig):
    pilot = rig.pilot
    pilot.next_phase()
    unlock(rig, "Blue")
    pilot.confirm()  # It keeps the result open.
    assert shows(rig, "Blue") and not shows(rig, "Red")
    pilot.confirm()
    pilot.choose("Move")
    pilot.submit()
    pilot.home()
    unlock(rig, "Red")
    pilot.choose("Reports")
    assert shows(rig, "Red") and not shows(rig, "Blue")


def test_a_code_that_was_left_cannot_be_kept_open_later(rig):
    rig.pilot.next_phase()
    unlock(rig, "Blue")
    rig.pilot.wait(6000)
    rig.pilot.confirm()
    assert is_locked(rig)


def test_undo_does_not_say_whose_form_it_was_and_takes_that_sides_code(rig):
    pilot, asked = rig.pilot, []
    for side, other in (("Blue", "Red"), ("Red", "Blue")):
        unlock(rig, side)
        pilot.choose("Move")
        pilot.submit()
        pilot.home()
        undone = rig.game.snapshot.undone
        pilot.undo()
        asked.append(rig.frame)
        pilot.identify(other, CODES[other])
        assert pilot.sees("not yours") and rig.game.snapshot.undone == undone
        pilot.keys("go go")
        pilot.identify(side, CODES[side])
        assert rig.game.snapshot.undone == undone + 1 and is_locked(rig)
    assert asked[0] == asked[1]


def test_it_locks_before_it_is_passed_for_another_sides_code(rig):
    unlock(rig, "Red")
    rig.pilot.choose("Order")
    rig.pilot.submit()
    rig.pilot.home()
    unlock(rig, "Blue")
    rig.pilot.undo()
    assert rig.text[0].startswith("Red") and is_locked(rig)
    rig.pilot.keys("back back")
    rig.pilot.expect("Turn 1")


def test_a_computers_question_locks_it(rig):
    def answer():
        assert is_locked(rig)
        rig.pilot.choose("No")

    unlock(rig, "Red")
    rig.pilot.choose("Move")
    with pytest.raises(UmpireError):
        rig.client().download_log(secrets=True, waiting=answer)
    assert is_locked(rig)


def test_what_an_owners_form_sets_cannot_be_changed_by_hand(rig):
    unlock(rig, "Blue")
    rig.pilot.choose("Units", "Unit", "Ant")
    rig.pilot.nudge(1)
    rig.pilot.expect("This is a sealed")


@pytest.mark.parametrize("seed", range(6))
def test_whatever_is_pressed_a_secret_shows_only_with_the_white_lights_and_to_its_side(rig, seed):
    chance = random.Random(seed)
    keys = [
        "up",
        "down",
        "down",
        "left",
        "go",
        "go",
        "go",
        "back",
        "peek",
        "wait:31000",
        "back+ wait:800 back-",
    ]

    def watch():
        assert rig.app.shell.screen_name() != "Fault"
        assert not shows(rig, "Blue")

    rig.pilot.next_phase()
    for _ in range(5):
        go_home(rig.app)
        rig.pilot.wait(10)
        unlock(rig, "Red")
        for _ in range(30):
            if rig.app.shell.screen_name() in ("Sides", "CodeEntry", "Menu", "GameScreen"):
                assert is_locked(rig) or rig.app.shell.screen_name() != "GameScreen"
                break
            rig.pilot.keys(chance.choice(keys))
            watch()
            assert rig.lights == lights.OPEN or not shows(rig, "Red")


def test_a_reopened_order_shows_what_was_sealed_until_that_is_undone(rig):
    pilot = rig.pilot
    unlock(rig, "Red")
    pilot.choose("Order")
    assert pilot.line.endswith("<4>")
    pilot.submit({"Beach": 7})
    rig.power_on()
    pilot.open("Order")
    unlock(rig, "Red")
    assert pilot.line.endswith("<7>")
    pilot.undo()
    pilot.choose("Order")
    assert pilot.line.endswith("<4>")


def test_the_umpires_form_shows_what_it_set_only_to_an_umpire(rig, umpired):
    for each in (rig, umpired):
        each.pilot.open("Lay")
    unlock(rig, "Blue")
    umpired.pilot.open_secret_form()
    assert rig.pilot.line.endswith("<1>") and umpired.pilot.line.endswith("<7>")


def test_an_order_that_is_worked_out_from_its_inputs_shows_them_again():
    rig = playing("mtzensk")
    rig.open("bridge_order")
    rig.pilot.open_secret_form()
    rig.pilot.fill({"23 Oct site": 5, "24 Oct site": 9, "West": "24 Oct"})
    rig.pilot.select("23 Oct site")
    filled = rig.frame
    rig.pilot.submit()
    sealed = list(rig.game.state)
    rig.power_on()
    rig.open("bridge_order")
    rig.pilot.open_secret_form()
    assert rig.frame == filled
    rig.pilot.submit()
    assert list(rig.game.state) == sealed


def test_an_umpire_types_secret_dice_with_one_hand_and_the_result_is_locked():
    rig = playing("catastrophic-kill")
    rig.pilot.roll("Hit effect", {"Real dice": "yes"})
    rig.pilot.open_secret_form()
    rig.pilot.type_dice(4, 5)
    assert "HIT" in rig.text and rig.pilot.sees("PEEK") and rig.lights != lights.OPEN
