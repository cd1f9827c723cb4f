"""Dice with named faces, on the device and in its log."""

import json

from tests.support import logs
from tests.support.rig import load_dice, playing
from tests.support.symbols import FACES, SKIRMISH
from umpire_host.reports.log.csv_file import write_csv
from umpire_host.reports.log.luck import luck_of_sides
from umpire_host.reports.log.page import write_page

BLANK, FLAG, HIT, CRIT = range(4)


def test_a_few_dice_bear_their_names_and_those_that_count_are_filled(monkeypatch):
    rig = playing(SKIRMISH)
    load_dice(monkeypatch, HIT, BLANK, CRIT, FLAG)
    rig.act("attack")
    assert [row.replace(" ", "") for row in rig.text[3:6]] == ["[hit](blank)[crit]", "hits", "(flag)"]


def test_many_dice_are_counted_by_name(monkeypatch):
    rig = playing(SKIRMISH)
    load_dice(monkeypatch, *[HIT, BLANK, HIT, CRIT] * 3)
    rig.act("attack", {"Dice": 12})
    rig.pilot.expect("hits: 3 blank, 6 hit,")
    rig.pilot.expect("3 crit")


def test_real_dice_are_typed_by_name():
    rig = playing(SKIRMISH)
    rig.act("attack", {"Dice": 3, "Real dice": "yes"})
    rig.pilot.type_dice("crit", "blank")
    rig.pilot.expect("crit blank")
    rig.pilot.type_dice("hit")
    rig.pilot.expect("2 HITS")


def test_the_log_names_the_faces_and_verifies(umpire, tmp_path):
    rig = playing(SKIRMISH)
    rig.act("attack", {"Dice": 12})
    running = logs.exported_by(rig.client())
    rig.pilot.end_game()
    for text in (running, ended := logs.exported_by(rig.client())):
        (path := tmp_path / "game.json").write_text(text)
        assert umpire("log", "--from", path).code == 0
    assert umpire("verify", path).code == 0
    log = json.loads(ended)
    [throw] = log["entries"][1]["throws"]
    assert (throw["die"], throw["die_name"], throw["needs"]) == (FACES, "battle", "hit+")
    assert "12D(battle) hit+: " + " ".join(throw["faces"]) in write_csv(log)
    [luck] = luck_of_sides(log)
    [die] = luck.dice.values()
    expected = {"blank": 4, "flag": 2, "hit": 4, "crit": 2}
    assert [(bar.label, bar.rolled, bar.expected) for bar in die.bars()] == [
        (face, throw["faces"].count(face), count) for face, count in expected.items()
    ]
    assert (luck.made, luck.expected_made) == (sum(face in ("hit", "crit") for face in throw["faces"]), 6)
    assert write_page(log).count('class="face made"') == luck.made
