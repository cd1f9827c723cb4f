"""What the device does between key presses: the serial link, the battery and sealing."""

from micropython import const

from umpire import elapsed_ms
from umpire.game.game import MAX_RECORD_BYTES, Refused
from umpire.ui import routes

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from umpire.ui.context import Context
    from umpire.ui.shell import Shell
    from umpire.ui.visit import Visit

_BATTERY_EVERY_MS = const(5000)
_RECOVERY_MV = const(100)  # A warning ends only this far above where it began.
_SEAL_AFTER_MS = const(1500)
_ROUTINE_BYTES = const(256)
_LOW_ROOM_BYTES = const(12288)  # Looked at after each seal, which is every 4 KB.


class Chores:
    def __init__(self, context: "Context", shell: "Shell") -> None:
        self.context = context
        self.shell = shell
        self.visit: "Visit | None" = None
        self.since_ms: "int | None" = None
        self.count_at_start: "int | None" = None
        self.warned = False
        self.waiting = False

    def step(self, now_ms: int, idle_ms: int) -> bool:
        """Return whether the screen has news."""
        news = self.service(now_ms)
        if self.since_ms is None or elapsed_ms(now_ms, self.since_ms) >= _BATTERY_EVERY_MS:
            self.since_ms = now_ms
            news = self._watch_battery() or news
        return self.seal(idle_ms) or self.begin() or news

    def begin(self) -> bool:
        """A game that had no room or no power for its opening step takes it as soon as it can."""
        game = self.context.running
        if not game or game.log.count or self.busy:
            return False
        try:
            game.require_room(MAX_RECORD_BYTES)
        except Refused:
            self.waiting = True
            return False
        if not self.waiting:  # Then it was the rules that refused it.
            return False
        self.waiting = False
        self.shell.attempt(lambda: routes.resume(self.context))
        return True

    @property
    def busy(self) -> bool:
        """Whether the link is taking heap."""
        return self.visit is not None

    def seal(self, idle_ms: int) -> bool:
        """Seal in a pause, so that no roll waits for an erase. Without a pause, seal just after a picture."""
        context = self.context
        store, game = context.store, context.game
        if not (store and game) or context.read_only or context.peek_held:
            return False
        if self.count_at_start is None:
            # An ordinary start writes nothing. One after a torn write clears it before the next roll.
            self.count_at_start = game.log.count if store.fits(0) else -1
        if not store.wants_seal or game.log.count == self.count_at_start:
            return False
        if idle_ms < _SEAL_AFTER_MS and store.fits(max(_ROUTINE_BYTES, store.size)):
            return False
        context.hardware.feed()
        self.shell.tidy(True)
        game.seal(game.snapshot.stored())
        self.shell.tidy(self.busy)
        if store.room() > _LOW_ROOM_BYTES or self.warned or game.ended:
            return False
        self.warned = True
        self.shell.go(routes.warning(context, False))
        return True

    def service(self, now_ms: int) -> bool:
        """Answer the cable. Return whether the screen has news."""
        context = self.context
        serial = context.hardware.serial
        data = serial.read() if serial else b""
        if data and serial and context.store and not self.visit:
            self.shell.tidy(True)
            self.visit = routes.visit(context, self.shell, context.store, serial)
        if not self.visit:
            return False
        news = self.visit.step(now_ms, data)
        if self.visit.over:
            self.visit = None
        return news

    def _watch_battery(self) -> bool:
        context, hardware = self.context, self.context.hardware
        was_low, was_empty = context.battery_low, bool(context.read_only)
        level = hardware.battery_mv()
        low = below(level, hardware.battery_low_mv, was_low)
        empty = below(level, hardware.battery_empty_mv, was_empty)  # Flash must not be written then.
        if (low, empty) == (was_low, was_empty):
            return False
        context.battery_low = low
        context.read_only = "The battery is too low to save. Plug in USB. Nothing is lost." if empty else ""
        if context.game:
            context.game.read_only = context.read_only
        if (low and not was_low) or (empty and not was_empty):
            self.shell.go(routes.warning(context, True))
        return True


def below(level: "int | None", limit: int, warned: bool) -> bool:
    return level is not None and level < limit + (_RECOVERY_MV if warned else 0)
