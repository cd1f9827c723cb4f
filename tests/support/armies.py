"""Scenarios with an army file beside them."""

from tests.support.scenarios import HEAD
from umpire_host.compiler import load
from umpire_host.faults import UmpireError


def written(folder, rules, army, name="armies.csv"):
    """`army` is text, or bytes as a program saved them. With None, the file is there already."""
    if army is not None:
        (folder / name).write_bytes(army if isinstance(army, bytes) else army.encode())
    (folder / "game.toml").write_text(HEAD + rules.replace("armies.csv", name), encoding="utf-8")
    return folder / "game.toml"


def complaints(path):
    """Each error and warning as it is printed, without the folder."""
    try:
        found = load(path).warnings
    except UmpireError as error:
        found = error.faults
    return [str(fault).replace(str(path.parent), "").lstrip("/\\") for fault in found]


LISTS = """name,side,list,men,nerve,gun
HQ,Blue,Foot,2,5,1
Rifles,Blue,Foot,9,3,2
HQ,Blue,Horse,3,6,3
Lancers,Blue,Horse,7,4,4
Hussars,Blue,Horse,6,2,5
Mob,Red,Rabble,13,1,6
Slingers,Red,Rabble,8,2,1
Guard,Red,Palace,11,6,6
Mule,-,,1,0,0
"""
LIST_RULES = '''sides = ["Blue", "Red"]
counters.leader = "unit"
[rosters.unit]
file = "armies.csv"
fields.men = "0..13"
fields.nerve = { range = "0..6", secret = "owner" }
fields.gun = { range = "0..6", fixed = true }
fields.present = { type = "yes/no", start = true }

[actions.shoot]
ask.firer = "unit"
ask.target = "unit"
steps = """
kills = 1 if D6 <= firer.gun else 0
target.men -= kills
target.nerve -= kills
verdict "{kills} KILLED"
whisper "Nerve {target.nerve}"
"""

[actions.muster]
steps = """
men = sum(u.men for u in unit)
units = count(u in unit)
nobody = first(u in unit if u.men > 20)
for u in unit: show "{u} {u.men}"
"""

[actions.promote]
steps = """
leader = ask "Who leads?" unit
leader.men += 1
"""
'''
