"""A computer's visit over the cable, and what it does to the screens. It is loaded with the link."""

from micropython import const

from umpire import elapsed_ms
from umpire.link.server import Server
from umpire.ui import routes
from umpire.ui.screen import HOME, to

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from umpire.ports import Serial
    from umpire.store.store import Store
    from umpire.ui.context import Context
    from umpire.ui.screen import Screen
    from umpire.ui.shell import Shell

_QUIET_MS = const(10000)


class Visit:
    def __init__(self, context: "Context", shell: "Shell", store: "Store", serial: "Serial") -> None:
        feed, board_id = context.hardware.feed, context.hardware.board_id
        self.context = context
        self.shell = shell
        self.server = Server(store, serial, feed, lambda pack: routes.verify(pack, feed), board_id)
        self.heard_ms = 0
        self.consent: "Screen | None" = None
        self.over = False

    def step(self, now_ms: int, data: bytes) -> bool:
        """Return whether the screen has news."""
        server, shell = self.server, self.shell
        if data:
            self.heard_ms = now_ms
        server.refuse_writes = self.context.read_only
        was_idle = server.idle
        server.step(now_ms, data)
        # Noise alone keeps the visit going, or each burst would cost an import.
        self.over = server.idle and (not was_idle or elapsed_ms(now_ms, self.heard_ms) > _QUIET_MS)
        library_changed, server.library_changed = server.library_changed, False
        if library_changed and any([screen.is_stale() for screen in shell.stack]):
            shell.go(HOME)
            text = "The scenario has just changed. Choose it again."
            shell.go(to(routes.notice(self.context, "New game", text)))
        return self.ask() or library_changed

    def ask(self) -> bool:
        """Show the question for as long as the computer asks it. Closing it in any way is a no."""
        server, shell = self.server, self.shell
        if self.consent and not (server.asking and self.consent in shell.stack):
            server.answer(False)
            if self.consent in shell.stack:  # It closes with whatever it has led to.
                del shell.stack[shell.stack.index(self.consent) :]
            self.consent = None
            return True
        if server.asking and server.asked and not self.consent:
            self.consent = routes.consent(self.context, server.asked, lambda: server.answer(True))
            shell.go(to(self.consent))
            return True
        return False
