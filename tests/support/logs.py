"""A short game with every kind of entry, played on the simulated device's keys."""

import json
import tempfile
from functools import cache
from pathlib import Path

from tools.pilot import Pilot
from umpire_host.compiler import load
from umpire_host.reports.log.document import export
from umpire_host.reports.log.json_file import write_json
from umpire_host.sim.device import Device
from umpire_host.sim.shortcuts import go_home

SCENARIO = '''
format = 1
title = "Ford at dawn"
sides = ["Blue", "Red"]
phases = ["Move", "Fire"]
options.mist = "yes/no"
counters.ammo = { range = "0..20", start = 12 }

[rosters.tank]
fields.damage = { states = ["sound", "stuck", "wrecked"], secret = true }
units = { Alpha = { side = "Blue" }, Boris = { side = "Red" } }

[actions.shoot]
by = "side"
ask.side = "side"
ask.shots = { range = "1..12", start = 6 }
steps = """
hits = shots D6 4+ reroll 1s
ammo = max(0, ammo - 1)
verdict good "{hits} HITS"
"""

[actions.hit]
ask.target = "tank"
steps = """
secret blow = D6
target.damage = max(target.damage, wrecked if blow >= 4 else stuck)
verdict "HIT"
whisper "{target.damage}"
"""

[actions.charge]
by = "Red"
steps = """
first = AvD
show "Made {first} in"
if ask "Press on?":
    show "And {D1000} paces"
"""
'''


def begun(scenario=SCENARIO, seed=b"log"):
    """Return the device, in a game with the mist option and a cut of 3, and the opening screen's text."""
    device = Device(seed=seed)
    with tempfile.TemporaryDirectory() as folder, device.connect() as client:
        (path := Path(folder) / "ford.toml").write_text(scenario)
        for entry in client.list():
            client.remove(entry.name)
        client.sync([("ford", load(str(path)).data)])
    device.power_on()
    pilot = Pilot(device)
    pilot.confirm()  # The only scenario
    pilot.submit({"Mist": "yes"})
    pilot.set("Opponent's cut", 3)
    opening = device.text
    pilot.submit()
    return device, opening


def act(device, action, inputs=None):
    """Roll an action by its name in the scenario file, and return a pilot for what follows."""
    device.open_action(action)
    pilot = Pilot(device)
    pilot.submit(inputs)
    return pilot


def end(device):
    go_home(device.app)  # The pilot's way home would answer an open question.
    device.advance(10)
    pilot = Pilot(device)
    pilot.leave()
    pilot.choose("End game", "Yes, end it")


def play_everything(device):
    """Entry 1 is the game's beginning."""
    pilot = Pilot(device)
    pilot.roll("Shoot")  # 2
    pilot.roll("Shoot", {"Side": "Red"})  # 3
    pilot.undo()  # 4
    pilot.roll("Shoot")  # 5
    pilot.roll("Hit", {"Target": "Boris"})  # 6
    pilot.roll("Charge")  # 7 asks
    pilot.answer("yes")  # 8
    pilot.menu("Free dice")
    pilot.submit()  # 9
    pilot.next_phase()
    pilot.next_phase()  # 11 begins turn 2
    pilot.menu("Units", "Tank", "Alpha")
    with pilot.peeking():
        pilot.set("Damage", "stuck")
    pilot.submit()  # 12
    pilot.roll("Shoot", {"Shots": 2, "Real dice": "yes"})
    pilot.type_dice(4, 4)  # 13
    pilot.roll("Shoot", {"Side": "Blue", "Shots": 8, "Real dice": "no"})  # 14
    pilot.again()  # 15


def exported(device, **how):
    with device.connect() as client:
        return exported_by(client, **how)


def exported_by(client, **how):
    log = client.download_log(**how)
    return write_json(export(log.pack, log.header, log.records, log.first_state))


@cache
def played():
    """The export while the game ran and once it ended, and the panel's text at its two ends."""
    device, opening = begun()
    with device:
        play_everything(device)
        running = exported(device)
        end(device)  # 16
        return {"running": running, "ended": exported(device), "opening": opening, "closing": device.text}


def ended_log():
    return json.loads(played()["ended"])
