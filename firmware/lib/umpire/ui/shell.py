"""The stack of screens. It makes the moves that they return, and keeps secrets behind peek."""

from micropython import const

from umpire import elapsed_ms, keys
from umpire.engine import codes
from umpire.engine.pack import PackError
from umpire.game.game import Refused
from umpire.store.volume import StoreError
from umpire.ui import lights, routes
from umpire.ui.keyboard import UNDO
from umpire.ui.screen import ALL, ALL_BUT_FIRST, LEAVE, NOTHING, PASS_ON, TOP, Move, to

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from umpire.ui.context import Context
    from umpire.ui.screen import Screen, Step

_MENU_DEPTH = const(2)  # Screens open. A deeper one loads the engine itself, if it needs it.
_TAP_MS = const(400)


class Shell:
    def __init__(self, context: "Context") -> None:
        self.context = context
        self.stack: "list[Screen]" = []
        self.moved = False
        self.since_ms: "int | None" = None  # When peek went down on a secret form, until another key does

    @property
    def screen(self) -> "Screen":
        return self.stack[-1]

    def screen_name(self) -> str:
        return type(self.screen).__name__ if self.stack else ""

    def go(self, move: "Move") -> None:
        self.run(lambda: move)

    def attempt(self, step: "Step") -> None:
        """Do something that the rules or the store may turn down, and show the reason if they do."""
        try:
            self.run(step)
        except (Refused, PackError) as refusal:
            self.report("Refused", str(refusal))
        except StoreError as refusal:
            self.report("Not saved", str(refusal))

    def press(self, key: int) -> bool:
        """Return whether another screen is now on top."""
        context = self.context
        self.moved = False
        self.since_ms = None
        if key != UNDO:
            self.attempt(lambda: self.handle(key))
        elif self.screen.allows_undo:
            self.attempt(lambda: routes.undo(context))
        if not (context.peeking or self.screen.passes_peek):
            context.viewer = None
        return self.moved

    def handle(self, key: int) -> Move:
        move = self.screen.press(key)
        return Move(move.closes, None, lambda: self.screen.press(key)) if move is PASS_ON else move

    def peek(self, held: bool) -> None:
        """Secrets show while it is held. A tap opens a secret form, and a press locks what is open."""
        context, screen = self.context, self.screen
        tapped = self.since_ms is not None and elapsed_ms(context.now_ms, self.since_ms) < _TAP_MS
        self.since_ms = None
        context.peek_held = False
        if not held and tapped and context.peeking:
            context.unlocked = True
            return
        if not held or context.unlocked:
            self.lock()
            return
        if screen.expired():
            self.lock()
        context.peek_held = True
        screen = self.screen
        if screen.raw_keys:
            self.go(screen.press(keys.PEEK))
        elif context.game and context.coded and context.viewer is None:
            unlocks = screen.unlocks or len(self.stack) == 1
            if unlocks or screen.has_secrets:
                self.go(routes.hand_over(context, context.game, None, unlocks))
        else:
            context.peeking = True
            if screen.passes_peek:
                self.go(LEAVE)
            elif screen.unlocks:
                self.since_ms = context.now_ms

    def lock(self) -> None:
        self.context.lock()
        self.context.peek_held = False
        self.since_ms = None
        self.stack = [screen for screen in self.stack if not screen.passes_peek]
        self._guard()

    def _guard(self) -> None:
        """Keep the screens in step with the lock. A side's move takes the place of the game screen."""
        context, stack = self.context, self.stack
        if context.unlocked and context.viewer is None and not any([screen.unlocks for screen in stack]):
            context.lock()  # The umpire has left the form.
        if not stack:
            return
        if stack[0].needs_peek != (context.unlocked and context.viewer is not None):
            stack[0] = routes.home(context)
        if not context.peeking:
            self.stack = [screen for screen in stack if not screen.needs_peek]

    def tidy(self, busy: bool) -> None:
        """Let go of the code of screens that have closed. If `busy`, of all else that can be spared."""
        in_play = not busy and self.screen.leads_to_result
        if not in_play:
            self.context.drop_caches()
        routes.let_go(len(self.stack), not busy, in_play or any([screen.is_result for screen in self.stack]))
        if in_play or (not busy and len(self.stack) <= _MENU_DEPTH):
            routes.load_forms()
            routes.load_engine()
        if in_play:
            routes.load_results()
            self.screen.idle()

    def run(self, step: "Step | None") -> None:
        """Nothing here holds on to a screen that has closed, so the next step can have its heap."""
        while step:
            step = self.apply(step())
        self.fill()

    def apply(self, move: "Move") -> "Step | None":
        self.close(move.closes)
        if move.opens:
            self.stack.append(move.opens)
        self.moved = self.moved or move.closes != NOTHING or move.opens is not None
        return move.then

    def close(self, closes: int) -> None:
        if closes == TOP:
            self.stack.pop()
        elif closes == ALL_BUT_FIRST:
            routes.let_go(len(self.stack), True, True)  # To note the depth of modules that have just come
            del self.stack[1:]
            routes.let_go(1, True, True)
        elif closes == ALL:
            self.stack = []
            if self.context.unlocked:
                self.context.lock()
            routes.let_go(0, True, True)
        elif closes != NOTHING:
            raise ValueError("unknown move")

    def fill(self) -> None:
        if not self.stack:
            self.stack.append(routes.home(self.context))
        self._guard()

    def report(self, title: str, reason: str) -> None:
        self.fill()
        peeking = self.context.peeking
        notice = routes.notice(self.context, title, reason)
        # The reason for refusing a secret form is a secret too, and lights show across the table.
        notice.needs_peek = peeking
        notice.lights = self.screen.lights if peeking else lights.MOODS[codes.BAD]
        self.go(to(notice))
