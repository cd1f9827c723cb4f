"""Nobody learns a revealed secret without the log saying so, and real dice tell no secret."""

import json

import pytest

from tests.support.rig import playing
from tests.support.scenarios import action
from umpire_host.reports.log.document import export
from umpire_host.reports.log.json_file import write_json
from umpire_host.sim.shortcuts import go_home

GUNS = 'sides = ["Blue", "Red"]\ncounters.guns = { range = "0..9", start = 3, secret = "Red" }\n'
ASSAULT = action("n = reveal(guns)\nhits = n D6 4+\nverdict '{hits} HITS'", GUNS)
TYPED = {"Real dice": "yes"}


@pytest.fixture
def kinds(umpire, tmp_path):
    def of(rig):
        """Check the log before and after ending the game, and return its entries after the first."""
        running = rig.client().download_log()
        (path := tmp_path / "public.json").write_text(
            write_json(export(running.pack, running.header, running.records))
        )
        assert umpire("log", "--from", path, "-o", tmp_path / "public.html").code == 0
        go_home(rig.app)
        rig.advance(10)
        rig.pilot.leave()
        rig.pilot.choose("End game", "Yes, end it")
        log = rig.client().download_log()
        (path := tmp_path / "log.json").write_text(write_json(export(log.pack, log.header, log.records)))
        assert umpire("verify", path).code == 0
        assert umpire("log", "--from", path, "-o", tmp_path / "log.html").code == 0
        return [entry["kind"] for entry in json.loads(path.read_text())["entries"]][1:-1]

    return of


def test_a_prompt_that_tells_a_revealed_secret_is_logged_before_it_shows(kinds):
    rig = playing(ASSAULT)
    counts = []
    rig.open("go")
    rig.pilot.fill(TYPED)
    rig.on_frame = lambda: counts.append(rig.game.log.count)
    rig.pilot.submit()
    assert rig.pilot.sees("Die 1 of 3") and counts == [2]
    rig.pilot.leave()
    rig.pilot.submit({"Real dice": "no"})
    rig.pilot.expect("Finish the open roll")
    rig.power_on()
    assert "REAL DICE" in rig.text and rig.pilot.sees("GO type")
    rig.pilot.confirm()
    rig.pilot.type_dice(4, 1, 6)
    assert "2 HITS" in rig.text
    assert kinds(rig) == ["real_dice", "roll"]


def test_giving_up_such_a_roll_takes_an_undo(kinds):
    rig = playing(ASSAULT)
    rig.act("go", TYPED)
    rig.pilot.leave()
    rig.pilot.undo()
    rig.pilot.expect("Undone 1")
    assert kinds(rig) == ["real_dice", "undo"]


def test_a_prompt_that_tells_nothing_can_be_left_without_a_record():
    rig = playing(action("hits = 3D6 4+\nshow '{reveal(guns)}'", GUNS))
    rig.act("go", TYPED)
    rig.pilot.expect("Die 1 of 3")
    rig.pilot.leave()
    assert rig.game.log.count == 1


def test_a_refusal_is_logged_if_it_follows_a_reveal_and_not_otherwise(kinds):
    steps = "if n == 1: refuse 'Too few'\nif reveal(guns) < n: refuse 'Only {reveal(guns)} guns'"
    rig = playing(action(steps, GUNS, ask='{ n = "1..9" }'))
    rig.act("go")
    assert rig.pilot.sees("Too few") and rig.game.log.count == 1
    rig.pilot.confirm()
    rig.pilot.submit({"N": 9})
    rig.pilot.expect("Only 3 guns")
    rig.pilot.menu("Log")
    assert rig.pilot.line.split() == ["2", "Go", "REFUSED"]
    rig.pilot.confirm()
    rig.pilot.expect("Only 3 guns")
    assert kinds(rig) == ["refusal"]


def test_the_table_cannot_tell_whether_secret_real_dice_were_needed():
    steps = "first = D6\nif guns > 0: secret blow = guns D6\nlast = D6\nverdict '{first + last}'"
    seen = []
    for guns in (0, 3):
        rig = playing(action(steps, GUNS.replace("start = 3", f"start = {guns}")))
        rig.act("go", TYPED)
        rig.pilot.type_dice(2)
        cover = rig.frame
        with rig.pilot.peeking():
            rig.pilot.type_dice(*[6] * guns, 5)
        seen.append((cover, rig.frame, rig.client().download_log().records))
    assert seen[0] == seen[1] and "7" in rig.text


def test_the_cover_shows_even_when_no_die_at_all_lies_under_it():
    rig = playing(action("if guns > 5: secret blow = D6", GUNS))
    rig.act("go", TYPED)
    assert "SECRET" in rig.text and rig.pilot.sees("Hold peek to type") and rig.game.log.count == 1
    with rig.pilot.peeking():
        rig.pilot.expect("No dice are needed")
        rig.pilot.move(1)
        rig.pilot.confirm()
    assert rig.game.log.count == 2
