"""A turn of `prokhorovka`. The side that acts first wins each initiative, and each attack wins its roll."""

from tools.bench.turns.script import NEXT, Turn, Work, do, job


def _card(action: str, side: str, turned: str) -> Work:
    return do(action, side=side, now=[job("card", side=side, turned=turned)])


def _combat(die: int, against: int) -> Work:
    return do(
        "opposed", die=die, against=against, now=[job("combat", die=die, against=against, faces=[7, 3])]
    )


def _loss(unit: str, points: int, command: str = "") -> Work:
    return do("lose", unit=unit, points=points, now=[job("losses", unit=command or unit, points=points)])


_JOBS = [
    do("initiative", faces=[8, 3]),
    _card("move_card", "German", "move"),
    _card("spot", "German", "spot"),
    _combat(12, 6),
    _loss("26 TB", 1),
    _card("move_card", "Soviet", "move"),
    do("initiative", faces=[3, 8]),
    _combat(10, 8),
    _loss("2 PzGren", 1, "I/2 PzGren"),
    do(
        "engineering",
        side="German",
        task="minefield",
        units=2,
        field=2,
        now=[job("clear", side="German", what="Mines 2", units=2)],
    ),
    _card("indirect_fire", "German", "indirect"),
    _combat(10, 6),
    _loss("23 Abn", 2),
    do("initiative", faces=[8, 3]),
    do("move", die=12),
    _combat(8, 10),
    _loss("169 TB", 1),
    _card("morale_card", "Soviet", "morale"),
    NEXT,
]
TURN = Turn("prokhorovka", number=3, released=148, jobs=_JOBS)
