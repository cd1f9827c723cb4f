"""Gives the rules' reasons against an action, and asks whether to go on."""

from micropython import const

from umpire.engine import codes
from umpire.ui import lights
from umpire.ui.canvas import first, wrap
from umpire.ui.screen import to
from umpire.ui.screens.listing import confirm
from umpire.ui.screens.notice import Notice

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from umpire.ui.context import Context
    from umpire.ui.screen import Move, Screen, Step

_MOST_TEXT_LINES = const(5)  # Above the two answers


def ask(context: "Context", text: str, tag: str, then: "Step") -> "Move":
    """The question starts on no, so a double tap leaves it. Longer reasons are read first."""
    title = ("Caution " + tag).strip()

    def shown(screen: "Screen") -> "Move":
        # A secret form's caution is a secret too, and lights show across the table.
        screen.needs_peek = context.peeking
        screen.lights = lights.OFF if context.peeking else lights.MOODS[codes.WARN]
        return to(screen)

    def question(text: str) -> "Move":
        return shown(confirm(context, title, text, "Go on anyway", then))

    if len(first(wrap(text), _MOST_TEXT_LINES + 1)) <= _MOST_TEXT_LINES:
        return question(text)
    return shown(Notice(context, title, (text,), lambda: question("Overrule this? The log will say so.")))
