"""A turn of `taming-the-tigers`."""

from tools.bench.turns.script import NEXT, Turn, do

_JOBS = [
    do("barrages"),
    do("lose", type="18 TC T-34", lost=1),
    do("lose", type="1 SS Pz III", lost=1),
    NEXT,
    NEXT,
    do("shoot", tanks=3, firer="tiger", range=18, target="other"),
    do("shoot", tanks=3, firer="tiger", range=12, target="other"),
    do("lose", type="29 TC T-34", lost=2),
    do("shoot", tanks=6, firer="other", range=12, target="other"),
    do("shoot", tanks=4, firer="other", range=6, target="other"),
    do("lose", type="18 TC T-70", lost=2),
    NEXT,
    NEXT,
    do("shoot", tanks=8, firer="other", range=12, target="other"),
    do("lose", type="2 SS Pz IV", lost=1),
    do("shoot", tanks=4, firer="t70", range=6, target="other"),
    do("shoot", tanks=5, firer="other", range=6, target="tiger_front"),
    do("shoot", tanks=2, firer="other", range=6, target="tiger_flank"),
    do("lose", type="1 SS Tiger", lost=1),
    NEXT,
    do("air_control"),
    do("air_strike"),
    do("lose", type="2 Gds KV-1", lost=1),
    NEXT,
]
TURN = Turn("taming-the-tigers", number=1, released=143, jobs=_JOBS)
