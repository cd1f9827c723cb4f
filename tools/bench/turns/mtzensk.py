"""A turn of `mtzensk`."""

from tools.bench.turns.script import Turn, do, job

_JOBS = [
    do("weather", now=[job("daybreak")]),
    do("enter"),
    do("fire_mission", rounds=2, guns="4 Pz"),
    do("go_to_ground", stands=4, chance=50),
    do("minefield", stands=4, actions=2, path="mined"),
    do("minefield", stands=3, actions=1, path="mined"),
    do("direct_fire", modifier=0),
    do("direct_fire", modifier=2),
    do("direct_fire", modifier=-1),
    do("direct_fire", modifier=-1),
    do("fire_mission", rounds=1, guns="3 Pz"),
    do("go_to_ground", stands=2, chance=50),
    do("next", peek=True),
]
TURN = Turn("mtzensk", number=11, released=80, jobs=_JOBS)
