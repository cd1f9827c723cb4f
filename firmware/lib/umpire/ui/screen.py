"""What every screen is built on. A screen changes its own state and returns a move, which the shell makes."""

from micropython import const

from umpire import keys
from umpire.ui import font, lights

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from umpire.ports import Colour
    from umpire.ui.canvas import Canvas
    from umpire.ui.context import Context

    Step = Callable[[], "Move"]

# What a move closes
NOTHING = 0
TOP = 1
ALL_BUT_FIRST = 2
ALL = 3


class Move:
    """Close screens, open one, and `then` work out the next move. With none open, the shell goes home."""

    def __init__(self, closes: int, opens: "Screen | None" = None, then: "Step | None" = None) -> None:
        self.closes = closes
        self.opens = opens
        self.then = then


STAY = Move(NOTHING)
LEAVE = Move(TOP)
HOME = Move(ALL)
PASS_ON = Move(ALL_BUT_FIRST)  # And give the same key to the game screen.


def to(screen: "Screen") -> Move:
    return Move(NOTHING, screen)


def leave_then(step: "Step") -> Move:
    """If the step is refused, this screen is gone all the same."""
    return Move(TOP, None, step)


class Screen:
    lights: "Sequence[Colour]" = lights.OFF
    has_secrets = False  # Whether peek shows anything more. It must not depend on a secret.
    allows_undo = True
    repeats = True  # Whether a held arrow does.
    is_result = False
    leads_to_result = False  # The code for results should be loaded while it waits.
    raw_keys = False  # Peek arrives as a plain press.
    passes_peek = False  # Peek closes it, and acts on the screen below.
    needs_peek = False  # It closes when the device locks.
    unlocks = False  # It is a secret form, which a tap on peek opens until it is left.

    def __init__(self, context: "Context", title: str) -> None:
        self.context = context
        self.title = title

    def press(self, key: int) -> Move:
        return LEAVE if key == keys.BACK else STAY

    def draw(self, canvas: "Canvas") -> None:
        raise NotImplementedError

    def peek_mark(self) -> str:
        if self.context.unlocked:
            return font.LOCK + "OPEN"
        return font.LOCK + "PEEK" if self.has_secrets else ""

    def idle(self) -> None:
        """Called once after each picture, while nobody waits."""

    def expired(self) -> bool:
        """Whether it has waited too long for peek."""
        return False

    def is_stale(self) -> bool:
        """Whether a sync has replaced the scenario that it reads."""
        return False


class Rows(Screen):
    """A cursor over rows that scroll."""

    cursor = 0
    first = 0  # The row at the top

    def count(self) -> int:
        raise NotImplementedError

    def row(self, number: int) -> "tuple[str, str]":
        """The texts at its left and its right."""
        raise NotImplementedError

    def press(self, key: int) -> Move:
        if key in keys.VERTICAL and self.count():
            self.cursor = (self.cursor + keys.VERTICAL[key]) % self.count()
            return STAY
        return super().press(key)

    def draw_rows(self, canvas: "Canvas", top: int, height: int) -> str:
        """Return the arrows that say which way more rows lie."""
        count = self.count()
        self.cursor = max(0, min(self.cursor, count - 1))  # Rows can go while the screen is open.
        self.first = max(min(self.first, self.cursor), self.cursor - height + 1)
        for number in range(self.first, min(count, self.first + height)):
            left, right = self.row(number)
            canvas.line(top + number - self.first, left, right)
        if count:
            canvas.select(top + self.cursor - self.first)
        return (font.UP if self.first else "") + (font.DOWN if self.first + height < count else "")
