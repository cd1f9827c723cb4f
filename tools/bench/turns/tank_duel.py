"""A turn of `tank-duel`."""

from tools.bench.turns.script import NEXT, Turn, Work, do, job

_LARGE_GUN = range(46, 1000)


def _load(vehicle: str, kind: str) -> Work:
    return do("load", vehicle=vehicle, round=kind, now=[job("reload", vehicle=vehicle, round=kind)])


def _fire(firer: str, reload: str) -> Work:
    today = job("shoot", firer=firer, reload=reload, target="vehicle")
    return do("fire", firer=firer, reload=reload, target="vehicle", now=[today])


_JOBS = [
    _load("Pz IV F/1 #1", "HEAT"),
    _load("Pz III H", "APCR"),
    _fire("Stuart", "AP"),
    do("penetration", modifier=-2, gun_mm=range(1, 46)),
    _fire("Pz IV F/1 #1", "HEAT"),
    do("penetration", modifier=1, gun_mm=_LARGE_GUN),
    do("destroy", lost="Crusader II", standard=5),
    _fire("Grant 2", "AP"),
    _fire("Pz III H", "APCR"),
    do("penetration", modifier=0, gun_mm=_LARGE_GUN),
    do("score", side="Axis", gained=2),
    NEXT,
]
TURN = Turn("tank-duel", number=1, released=96, jobs=_JOBS)
