"""Gives the rules' reasons against an action, and asks whether to go on.

It is on the heap beside the form, the engine and the result, so it uses no other screen's code.
"""

from micropython import const

from umpire import keys
from umpire.engine import codes
from umpire.ui import lights
from umpire.ui.canvas import BODY, FOOT, HEAD, wrap
from umpire.ui.screen import LEAVE, STAY, Rows, leave_then

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from umpire.ui.canvas import Canvas
    from umpire.ui.context import Context
    from umpire.ui.screen import Move, Step

_TEXT_ROWS = const(5)  # Above the two answers
_ANSWERS = ("No", "Go on anyway")


class Caution(Rows):
    """The answers come with the last page. They start on no, so a run of presses of go leaves it."""

    allows_undo = False
    leads_to_result = True

    def __init__(self, context: "Context", text: str, tag: str, then: "Step") -> None:
        super().__init__(context, "Caution")
        self.lines = list(wrap(text))  # Those still to be read
        self.tag = tag
        self.then = then
        # A secret form's caution is a secret too, and lights show across the table.
        self.needs_peek = context.peeking
        self.lights = lights.OFF if context.peeking else lights.MOODS[codes.WARN]

    def count(self) -> int:
        return len(_ANSWERS) if len(self.lines) <= _TEXT_ROWS else 0

    def row(self, number: int) -> "tuple[str, str]":
        return _ANSWERS[number], ""

    def press(self, key: int) -> "Move":
        if key != keys.GO:
            return super().press(key)
        if self.count():
            return leave_then(self.then) if self.cursor else LEAVE
        del self.lines[:_TEXT_ROWS]
        return STAY

    def draw(self, canvas: "Canvas") -> None:
        canvas.rule(HEAD, self.title, self.tag)
        for row, text in enumerate(self.lines[:_TEXT_ROWS]):
            canvas.line(BODY + row, text)
        if self.count():
            self.draw_rows(canvas, BODY + _TEXT_ROWS, len(_ANSWERS))
        else:
            canvas.rule(FOOT, "", "GO more")
