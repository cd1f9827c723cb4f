"""Forms and results, for scenarios that the bundled ones do not stretch."""

import pytest

from tests.support.rig import load_dice, playing
from tests.support.scenarios import action, compiled, table
from umpire_host.faults import UmpireError

ROSTER = """
[rosters.tank]
fields.present = { type = "yes/no", start = true }
groups.A = { members = 6 }
groups.B = { members = 2, present = false }
groups.C = { members = 7 }
"""


def test_every_preset_is_reached_even_if_an_earlier_one_matches_too():
    presets = "{ Near = { x = 1 }, Close = { x = 1, y = 2 }, Far = { x = 3 } }"
    rig = playing(action("z = D6", ask='{ x = "1..3", y = "1..3" }', presets=presets))
    rig.open("go")
    rig.pilot.select("Preset")
    seen = []
    for _ in range(4):
        seen.append(rig.pilot.line.split("<")[1])
        rig.pilot.nudge(1)
    assert seen == ["Near>", "Close>", "Far>", "Near>"]


def test_a_roster_offers_only_those_present():
    rig = playing(action("target.present = no", ROSTER, ask='{ target = "tank" }'))
    rig.open("go")
    rig.pilot.set("Target", "C 1")
    rig.pilot.submit()
    rig.pilot.back_to_form()  # C 1 is removed, so the form no longer offers it.
    assert rig.pilot.sees("A 1")
    for _ in range(12):
        rig.act("go")
    rig.open("go")
    assert rig.pilot.sees("none")
    rig.pilot.submit()
    assert rig.pilot.sees("Refused")


def test_an_input_follows_its_counter(monkeypatch):
    rig = playing("taming-the-tigers")
    load_dice(monkeypatch, 6, 5, 2, 1)
    rig.act("air_control")
    rig.pilot.overrule()  # It is still the Artillery phase.
    rig.open("air_strike")
    assert rig.pilot.line.endswith("<8>")


def test_a_long_result_is_paged_whole_before_go_rolls_again():
    words = [f"word{number}" for number in range(70)]
    rig = playing(table("go", f"1-6 | {' '.join(words)}", roll="D6"))
    rig.act("go")
    read = []
    while True:
        read += [word for line in rig.text[1:7] for word in line.split() if word.startswith("word")]
        if not rig.pilot.sees("GO more"):
            break
        rig.pilot.confirm()
    assert read == words and rig.game.log.count == 2
    rig.pilot.again()
    assert rig.game.log.count == 3


@pytest.mark.parametrize(
    ("dice", "faces", "line"),
    [
        ("D66", (3, 5), "(3)(5)"),
        ("3D6 4+", (3, 4, 6), "(3)[4][6]"),
        ("2D100", (7, 100), "(7)(100)"),
        ("2D[-1, 0, 1]", (-1, 1), "(-1)(1)"),
        ("2D6 4+ reroll fails", (2, 5, 6), "reroll[6]"),
        ("D6!", (6, 2), "(6)(2)"),
        ("9D10 8+", (1, 2, 3, 4, 5, 6, 7, 8, 10), "[8]"),
    ],
)
def test_each_notation_shows_its_faces(monkeypatch, dice, faces, line):
    rig = playing(action(f'x = {dice}\nverdict "{{x}}"'))
    load_dice(monkeypatch, *faces)
    rig.act("go")
    assert line in "".join(rig.text).replace(" ", "").replace("again", ""), rig.text


def test_the_game_has_its_own_pack_back_after_a_larger_one_is_refused():
    rig = playing(action('x = D6\nverdict "MINE"'))
    larger = compiled(
        table("big", "\n".join(f"{n} | row {n} {'z' * n}" for n in range(1, 101)), roll="D100")
    ).data
    with pytest.raises(UmpireError, match="damaged"):
        rig.client().sync([("big", larger[:-1] + b"?")])
    rig.act("go")
    assert "MINE" in rig.text
