"""What the five lights show. Each mood has its own pattern as well as its own colour."""

from micropython import const

from umpire.engine import codes

_DARK = const((0, 0, 0))
_GREEN = const((0, 255, 40))
_RED = const((255, 0, 0))
_AMBER = const((255, 120, 0))
_BLUE = const((60, 120, 255))
_WHITE = const((160, 160, 160))

COUNT = 5
OFF = (_DARK,) * COUNT
OPEN = (_WHITE, _DARK, _WHITE, _DARK, _WHITE)  # While the device is unlocked
MOODS = {
    codes.VERDICT: (_DARK, _DARK, _BLUE, _DARK, _DARK),
    codes.GOOD: (_GREEN,) * COUNT,
    codes.WARN: (_DARK, _AMBER, _AMBER, _AMBER, _DARK),
    codes.BAD: (_RED, _DARK, _DARK, _DARK, _RED),
}
