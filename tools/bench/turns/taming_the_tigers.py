"""A turn of `taming-the-tigers`. The dice give the losses that follow them."""

from tools.bench.turns.script import NEXT, Turn, Work, do, job

_HIT, _MISS = 6, 2


def _shoot(tanks: int, firer: str, inches: int, target: str, shot: str, kills: int) -> Work:
    today = job("volley", how=shot, firing=tanks, faces=[_HIT] * kills + [_MISS] * (tanks - kills))
    return do("shoot", tanks=tanks, firer=firer, range=inches, target=target, now=[today])


def _lose(tanks: str, lost: int) -> Work:
    return do("lose", type=tanks, lost=lost, now=[job("book", type=tanks, lost=lost)])


_JOBS = [
    do("barrages"),
    _lose("18 TC T-34", 1),
    _lose("1 SS Pz III", 1),
    NEXT,
    NEXT,
    _shoot(3, "tiger", 18, "other", "Tiger to 18 in", kills=0),
    _shoot(3, "tiger", 12, "other", "Tiger to 12 in", kills=2),
    _lose("29 TC T-34", 2),
    _shoot(6, "other", 12, "other", "Pz to 12 in", kills=0),
    _shoot(4, "other", 6, "other", "Pz to 6 in", kills=2),
    _lose("18 TC T-70", 2),
    NEXT,
    NEXT,
    _shoot(8, "other", 12, "other", "T-34, KV 12 in", kills=1),
    _lose("2 SS Pz IV", 1),
    _shoot(4, "t70", 6, "other", "Any to 6 in", kills=0),
    _shoot(5, "other", 6, "tiger_front", "At Tiger front", kills=0),
    _shoot(2, "other", 6, "tiger_flank", "At Tiger flank", kills=1),
    _lose("1 SS Tiger", 1),
    NEXT,
    do("air_control", faces=[4, 5, 3, 4]),
    do("air_strike", faces=[_HIT, _MISS]),
    _lose("2 Gds KV-1", 1),
    NEXT,
]
TURN = Turn("taming-the-tigers", number=1, released=143, jobs=_JOBS)
