"""Choosing each side's list on the device, and playing with it."""

import json

import pytest

from tests.support.armies import LIST_RULES, LISTS, written
from tests.support.logs import exported_by
from tests.support.rig import Rig, flash_with
from tests.support.sessions.players import Players
from tests.support.sessions.world import watch_the_engine
from umpire.engine import codes

IN_PLAY = ["HQ", "Lancers", "Hussars", "Guard", "Mule"]


@pytest.fixture
def path(tmp_path):
    return str(written(tmp_path, LIST_RULES, LISTS))


@pytest.fixture
def rig(path):
    rig = Rig(flash_with(path))
    rig.pilot.start("Test", {"Blue list": "Horse", "Red list": "Palace"})
    return rig


def ring(pilot):
    """The values that the line under the cursor goes through."""
    seen = []
    while (value := pilot.line.rpartition("<")[2].removesuffix(">")) not in seen:
        seen.append(value)
        pilot.nudge(1)
    return seen


def test_forms_questions_and_corrections_offer_only_the_chosen_lists(rig):
    pilot = rig.pilot
    pilot.open("Shoot")
    assert ring(pilot) == IN_PLAY
    pilot.roll("Promote")
    assert ring(pilot) == IN_PLAY
    pilot.answer("Guard")
    pilot.menu("Units", "Clock and counters")
    pilot.select("Leader")
    assert ring(pilot) == ["Guard", "Mule", "HQ", "Lancers", "Hussars"]


def test_a_game_with_lists_survives_a_power_cut_and_verifies(rig, umpire, tmp_path):
    pilot = rig.pilot
    pilot.roll("Shoot", {"Firer": "Guard", "Target": "Lancers"})  # The guard never misses.
    pilot.menu("Units", "Unit", "Guard")
    pilot.submit({"Men": 4})
    rig.power_on()
    pilot.menu("Units", "Unit")
    rows = [" ".join(row.removeprefix(">").split()) for row in pilot.text[1:7]]
    assert rows == ["HQ 3", "Lancers 6", "Hussars 6", "Guard 4", "Mule 1", ""]

    pilot.end_game()
    (tmp_path / "log.json").write_text(exported_by(rig.client()))
    assert umpire("verify", tmp_path / "log.json").code == 0
    log = json.loads((tmp_path / "log.json").read_text())
    changes = [
        [each[key] for key in ("unit", "field", "after")]
        for entry in log["entries"]
        for each in entry["changes"]
    ]
    assert changes == [["Lancers", "Men", "6"], ["Lancers", "Nerve", "3"], ["Guard", "Men", "4"]]
    assert {"label": "Blue list", "value": "Horse"} in log["options"]


@pytest.mark.parametrize(("coded", "watcher"), [(False, codes.PUBLIC), (True, 0), (True, 1)])
def test_whole_games_with_lists_keep_their_secrets(path, monkeypatch, coded, watcher):
    watch_the_engine(monkeypatch)
    assert Players(path, "lists", coded, watcher, {"Blue list": "Horse", "Red list": "Palace"}).play(10)
