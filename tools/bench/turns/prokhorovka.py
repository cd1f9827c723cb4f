"""A turn of `prokhorovka`."""

from tools.bench.turns.script import NEXT, Turn, do

_JOBS = [
    do("initiative"),
    do("move_card", side="German"),
    do("spot", side="German"),
    do("opposed", die=12, against=6),
    do("lose", unit="26 TB", points=1),
    do("move_card", side="Soviet"),
    do("initiative"),
    do("opposed", die=10, against=8),
    do("lose", unit="2 PzGren", points=1),
    do("engineering", side="German", task="minefield", units=2, field=2),
    do("indirect_fire", side="German"),
    do("opposed", die=10, against=6),
    do("lose", unit="23 Abn", points=2),
    do("initiative"),
    do("move", die=12),
    do("opposed", die=8, against=10),
    do("lose", unit="169 TB", points=1),
    do("morale_card", side="Soviet"),
    NEXT,
]
TURN = Turn("prokhorovka", number=3, released=148, jobs=_JOBS)
