"""A turn of `catastrophic-kill`."""

from tools.bench.turns.script import NEXT, Turn, do

_JOBS = [
    do("operations"),
    NEXT,
    do("morale", unit="A Coy"),
    do("morale", unit="2 Plt"),
    NEXT,
    do("night_move", dice=2, mode="forward"),
    do("night_move", dice=2, mode="forward"),
    do("night_move", dice=1, mode="reverse"),
    do("fire", target="A Coy 3", missile="no", range=40, shots=2, peek=True),
    do("fire", target="A Coy 7", missile="no", range=40, shots=1, peek=True),
    do("fire", target="B Coy 2", missile="yes", range=60, shots=1, peek=True),
    do("fire", target="C Coy 5", missile="no", range=20, shots=3, peek=True),
    NEXT,
    do("night_move", dice=3, mode="road_column"),
    do("night_move", dice=1, mode="forward"),
    do("fire", target="1 Plt 2", missile="no", range=20, shots=2, peek=True),
    do("fire", target="Scouts 1", missile="yes", range=40, shots=1, peek=True),
    NEXT,
    do("event", peek=True),
    NEXT,
    do("hit", target="B Coy 6", hits=1, peek=True),
    NEXT,
]
TURN = Turn("catastrophic-kill", number=1, released=149, jobs=_JOBS)
