"""Side codes, which guard each side's secrets in a game with no umpire."""

from micropython import const

from umpire import elapsed_ms, keys
from umpire.game.amend import note
from umpire.game.records import WRONG_CODE
from umpire.ui import font
from umpire.ui.canvas import FOOT, HEAD
from umpire.ui.screen import LEAVE, STAY, Move, Screen, leave_then, to
from umpire.ui.screens.listing import Listing
from umpire.ui.screens.notice import Notice

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from umpire.game.game import Game
    from umpire.ui.canvas import Canvas
    from umpire.ui.context import Context
    from umpire.ui.screen import Step

_CODE_KEYS = const(5)
_WAIT_MS = const(5000)


class Sides(Listing):
    """Asks who has the device. Whose secret it is would itself be news, so every side is offered."""

    def __init__(
        self, context: "Context", game: "Game", then: "Callable[[int], Move] | None", unlocks: bool
    ) -> None:
        """With `unlocks`, the side has come to make its move, and not just to look."""
        question = "Whose was it?" if then else "Who is looking?"
        super().__init__(context, "Hand over", "Pass the device. " + question)
        self.game = game
        self.then = then
        self.at_once = unlocks
        self.names = game.pack.texts(game.pack.sides)

    def count(self) -> int:
        return len(self.names)

    def row(self, number: int) -> "tuple[str, str]":
        return self.names[number], ""

    def choose(self, number: int) -> Move:
        then = self.then or self.unlock
        return require_codes(self.context, self.game, [number], lambda: leave_then(lambda: then(number)))

    def unlock(self, side: int) -> Move:
        """A side that someone has tried to guess at is told so first."""
        context, wrong = self.context, self.game.snapshot.wrong_codes[side]
        context.viewer = side
        if context.peek_held or (self.at_once and not wrong):
            context.peeking, context.unlocked = True, not context.peek_held
            return STAY
        return to(Ready(context, self.names[side], wrong))


def require_codes(context: "Context", game: "Game", sides: "list[int]", then: "Step") -> Move:
    """Ask each of these sides for its code in turn.

    A wrong one is logged before it is shown to be wrong, so no code is tried while nothing can be saved.
    Its count is never cleared: whoever guessed right in the end would clear it.
    """
    if not sides:
        return then()
    if context.peeking and sides == [context.viewer]:
        return then()
    if context.unlocked:
        context.lock()  # The device is about to change hands.
    side = sides[0]

    def check(code: int) -> Move:
        game.require_room(0)
        if code == game.snapshot.side_codes[side]:
            return require_codes(context, game, sides[1:], then)
        note(game, WRONG_CODE, side)
        return to(Penalty(context))

    entry = CodeEntry(context, game.pack.label(game.pack.sides, side), "Enter your code", check)
    entry.wrong = game.snapshot.wrong_codes[side]
    return to(entry)


def warn(canvas: "Canvas", wrong: int) -> None:
    if wrong:
        canvas.centre(FOOT, "Wrong tries: %d" % wrong)
        canvas.select(FOOT)


class CodeEntry(Screen):
    allows_undo = repeats = False
    wrong = 0  # The wrong tries so far at the code that is asked for

    def __init__(self, context: "Context", title: str, prompt: str, done: "Callable[[int], Move]") -> None:
        super().__init__(context, title)
        self.prompt = prompt
        self.done = done
        self.code = self.length = 0

    def press(self, key: int) -> Move:
        if key not in keys.ARROWS:
            return super().press(key)
        self.code = len(keys.ARROWS) * self.code + key
        self.length += 1
        return leave_then(lambda: self.done(self.code)) if self.length == _CODE_KEYS else STAY

    def draw(self, canvas: "Canvas") -> None:
        canvas.rule(HEAD, self.title, font.LOCK)
        canvas.centre(2, self.prompt)
        canvas.large(3, " ".join("*" * self.length + "_" * (_CODE_KEYS - self.length)))
        canvas.centre(6, "%d arrow keys" % _CODE_KEYS)
        warn(canvas, self.wrong)


class Ready(Screen):
    """Stands between the code and the secret, so that nothing shows until it is asked for."""

    passes_peek = True

    def __init__(self, context: "Context", title: str, wrong: int) -> None:
        super().__init__(context, title)
        self.wrong = wrong
        self.since_ms = context.now_ms

    def expired(self) -> bool:
        """A code that was given and then left must not open the secret to the next player."""
        return elapsed_ms(self.context.now_ms, self.since_ms) > _WAIT_MS

    def press(self, key: int) -> Move:
        if key == keys.GO and not self.expired():
            self.context.peeking = self.context.unlocked = True
        return STAY if key in keys.ARROWS else LEAVE

    def draw(self, canvas: "Canvas") -> None:
        canvas.rule(HEAD, self.title, font.LOCK)
        canvas.large(2, "HOLD PEEK")
        canvas.centre(4, "Letting go locks it")
        canvas.centre(6, "GO keeps it open")
        warn(canvas, self.wrong)


class Penalty(Notice):
    """Slows down guessing."""

    allows_undo = False

    def __init__(self, context: "Context") -> None:
        super().__init__(
            context, "Wrong code", ("It is logged. Wait %d seconds, then press go." % (_WAIT_MS // 1000),)
        )
        self.since_ms = context.now_ms

    def press(self, key: int) -> Move:
        waited = elapsed_ms(self.context.now_ms, self.since_ms) >= _WAIT_MS
        return super().press(key) if waited else STAY
