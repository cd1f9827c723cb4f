"""The whole device as one step function: keys and bytes in, frames and light out."""

import gc

from micropython import const

from umpire import elapsed_ms, keys
from umpire.chores import Chores
from umpire.store.volume import StoreError
from umpire.ui import lights, routes
from umpire.ui.canvas import Canvas
from umpire.ui.context import Context
from umpire.ui.forms import Form
from umpire.ui.keyboard import Keyboard
from umpire.ui.screen import ALL, HOME, Move, to
from umpire.ui.shell import Shell

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from umpire.ports import Colour, Hardware

_BLANK_AFTER_MS = const(120000)
_LOCK_AFTER_MS = const(30000)
_DOUBLE_TAP_MS = const(250)  # From press to press. Nobody reads a new screen and answers it sooner.
_MOST_CHORE_FAULTS = const(3)  # After these, the keys matter more than the chores.


class App:
    """`step` is all that a board calls."""

    def __init__(self, hardware: "Hardware") -> None:
        routes.load_for_good()
        self.hardware = hardware
        self.keyboard = Keyboard()
        self.context = Context(hardware)
        self.shell = Shell(self.context)
        self.chores = Chores(self.context, self.shell)
        self.lights: "Sequence[Colour]" = ()
        self.since_ms: "int | None" = None  # When a key last moved
        self.go_ms: "int | None" = None  # When go was pressed, if what it brought must be read first
        self.asleep = False
        self.stale = True  # The panel is behind the screen.
        self.littered = False  # A picture was drawn since garbage was collected.
        self.in_chores = False
        self.chore_faults = 0
        try:
            if hardware.crashed:
                self.fault("Watchdog")
            else:
                self.shell.attempt(lambda: self.load(True, True))
        except Exception as error:
            self.fault(type(error).__name__)

    def step(self, now_ms: int) -> bool:
        """Do one thing, and return whether there may be more to do at once."""
        try:
            return self.advance(now_ms)
        except Exception as error:
            name = type(error).__name__
        self.fault(name)
        self.draw()  # If even this fails, code.py falls back on the lights.
        return True

    def load(self, with_game: bool, with_result: bool = False) -> Move:
        """After a fault the last result is left out, since drawing it may be what failed."""
        context, hardware = self.context, self.hardware
        context.store = None
        self.chores = Chores(context, self.shell)
        try:
            context.store = routes.mount(hardware.nvm, hardware.medium) if hardware.medium else None
        except StoreError as error:
            self.shell.go(HOME)
            return to(routes.notice(context, "Store", "%s. Nothing was erased." % error))
        context.dim(context.brightness())
        return routes.resume(context, with_result) if with_game else HOME

    def fault(self, error_name: str) -> None:
        """Forget everything in memory: what was shown is in the store."""
        context, shell = self.context, self.shell
        screen_name = shell.screen_name()
        if self.in_chores:
            self.chore_faults += 1
        self.in_chores = False
        context.game = None
        self.chores = Chores(context, shell)
        context.lock()

        def report() -> Move:
            gc.collect()
            return routes.fault(context, error_name, screen_name, self.load)

        shell.go(Move(ALL, None, report))
        self.wake()

    def advance(self, now_ms: int) -> bool:
        self.context.now_ms = now_ms
        since_ms = now_ms if self.since_ms is None else self.since_ms
        if self.context.unlocked and elapsed_ms(now_ms, since_ms) >= _LOCK_AFTER_MS:
            self.shell.lock()
            self.stale = True
        event = self.hardware.keys.poll()
        if event or self.since_ms is None:
            self.since_ms = now_ms
        idle_ms = elapsed_ms(now_ms, self.since_ms)
        if event:
            key, pressed = event
            self.edge(key, pressed, now_ms)
        else:
            self.press(self.keyboard.due(now_ms))
        if self.stale and not self.asleep:
            self.draw()
            return True
        if event:
            return True
        self.idle(now_ms, idle_ms)
        return self.stale and not self.asleep

    def idle(self, now_ms: int, idle_ms: int) -> None:
        if self.chore_faults < _MOST_CHORE_FAULTS:
            self.in_chores = True
            screen = self.shell.screen
            was_busy = self.chores.busy
            if self.chores.step(now_ms, idle_ms):
                self.stale = True
            self.in_chores = False
            self.littered = self.littered or self.chores.busy != was_busy
            if self.shell.screen is not screen:
                if self.context.unlocked:  # Waking restarts the wait, and others will want to see the news.
                    self.shell.lock()
                self.wake()
                return
        if self.littered:
            self.littered = False
            self.shell.tidy(self.chores.busy)
            if hasattr(gc, "mem_free"):  # Only on a board
                gc.collect()  # Now, while nobody waits, and not in the middle of the next roll.
        if idle_ms >= _BLANK_AFTER_MS and not self.asleep:
            self.sleep()

    def edge(self, key: int, pressed: bool, now_ms: int) -> None:
        meant = None if key == keys.PEEK else self.keyboard.edge(key, pressed, now_ms)
        if self.asleep:
            self.keyboard.forget()  # The press that wakes the screen does nothing else.
            if pressed:
                self.wake()
        elif key == keys.PEEK:
            self.shell.peek(pressed)
            self.stale = True
        else:
            self.press(meant)

    def press(self, key: "int | None") -> None:
        """In play, a double tap on go counts once. Only a form that a player opened takes the second."""
        shell, now_ms = self.shell, self.context.now_ms
        too_soon = self.go_ms is not None and elapsed_ms(now_ms, self.go_ms) < _DOUBLE_TAP_MS
        if key is None or (key == keys.GO and too_soon):
            return
        self.context.stride = self.keyboard.stride()
        from_result, in_play = shell.screen.is_result, shell.screen.leads_to_result
        moved = shell.press(key)
        if moved or not shell.screen.repeats:
            self.keyboard.forget()  # A held key does not carry over to another screen.
        # A caution, a refusal, or a step of the clock that left the game screen showing
        has_news = in_play and (moved or len(shell.stack) == 1) and not isinstance(shell.screen, Form)
        unread = from_result or shell.screen.is_result or has_news
        self.go_ms = now_ms if key == keys.GO and unread else None
        self.stale = True

    def draw(self) -> None:
        screen, canvas = self.shell.screen, Canvas()
        screen.draw(canvas)
        self.hardware.panel.show(canvas.frame)
        self.signal(lights.OPEN if self.context.unlocked else screen.lights)
        self.stale, self.littered = False, True

    def signal(self, colours: "Sequence[Colour]") -> None:
        """Show them on the lights."""
        if colours != self.lights:
            self.lights = colours
            self.hardware.pixels.show(colours)

    def sleep(self) -> None:
        self.asleep = True
        self.keyboard.forget()
        self.shell.lock()
        # The panel keeps its memory while it sleeps, and a secret may be in it.
        self.hardware.panel.show(Canvas().frame)
        self.hardware.panel.sleep()
        self.signal(lights.OFF)

    def wake(self) -> None:
        """Light the panel if it was blank, and draw afresh."""
        if self.asleep:
            self.hardware.panel.wake()
        self.asleep, self.stale, self.since_ms = False, True, None
