"""A turn of `tank-duel`."""

from tools.bench.turns.script import NEXT, Turn, do

_LARGE_GUN = range(46, 1000)

_JOBS = [
    do("load", vehicle="Pz IV F/1 #1", round="HEAT"),
    do("load", vehicle="Pz III H", round="APCR"),
    do("fire", firer="Stuart", reload="AP", target="vehicle"),
    do("penetration", modifier=-2, gun_mm=range(1, 46)),
    do("fire", firer="Pz IV F/1 #1", reload="HEAT", target="vehicle"),
    do("penetration", modifier=1, gun_mm=_LARGE_GUN),
    do("destroy", lost="Crusader II", standard=5),
    do("fire", firer="Grant 2", reload="AP", target="vehicle"),
    do("fire", firer="Pz III H", reload="APCR", target="vehicle"),
    do("penetration", modifier=0, gun_mm=_LARGE_GUN),
    do("score", side="Axis", gained=2),
    NEXT,
]
TURN = Turn("tank-duel", number=1, released=96, jobs=_JOBS)
