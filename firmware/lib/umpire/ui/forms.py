"""A form, and the lines that any form can have."""

from micropython import const

from umpire import keys
from umpire.engine.pack import show_number
from umpire.ui import font
from umpire.ui.canvas import BODY, BODY_ROWS, COLUMNS, FOOT, HEAD, cut
from umpire.ui.screen import STAY, Rows

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from umpire.engine.pack import Variable
    from umpire.ui.canvas import Canvas
    from umpire.ui.context import Context
    from umpire.ui.screen import Move

_KEPT_LETTERS = const(5)
_FEWEST_STEPS = const(40)  # A held arrow never crosses a range in fewer.


class Form(Rows):
    """Up and down choose a line, left and right change it, and go submits."""

    tag = ""
    foot = "GO"

    def __init__(self, context: "Context", title: str, lines: "Sequence[FormLine]") -> None:
        super().__init__(context, title)
        self.lines = lines

    def count(self) -> int:
        return len(self.lines)

    def line(self, number: int) -> "FormLine":
        return self.lines[number]

    def row(self, number: int) -> "tuple[str, str]":
        """A long value takes its label's place only under the cursor."""
        line, chosen = self.line(number), number == self.cursor
        text = line.text(chosen)
        return line.label, text if chosen else cut(text, COLUMNS - 1 - min(len(line.label), _KEPT_LETTERS))

    def press(self, key: int) -> "Move":
        if key in keys.HORIZONTAL and self.count():
            return self.line(self.cursor).change(keys.HORIZONTAL[key], self.context.stride)
        if key == keys.GO:
            return self.line(self.cursor).change(1, 1) if self.footer() else self.submit()
        return super().press(key)

    def submit(self) -> "Move":
        raise NotImplementedError

    def draw(self, canvas: "Canvas") -> None:
        canvas.rule(HEAD, self.title, self.tag)
        canvas.rule(FOOT, self.draw_rows(canvas, BODY, BODY_ROWS), self.footer() or self.foot)

    def footer(self) -> str:
        """What go does on the chosen line, if it does not submit the form."""
        return self.line(self.cursor).foot if self.count() else ""


class FormLine:
    label = ""
    foot = ""  # What go does on this line, if it does not submit the form

    def text(self, chosen: bool) -> str:
        """What stands at the right. `chosen` says that the cursor is on it."""
        return ""

    def change(self, step: int, stride: int) -> "Move":
        """Left is a step of -1, and right of 1."""
        return STAY


def value_text(text: str, chosen: bool) -> str:
    """The value under the cursor has arrows, if they fit."""
    if not chosen:
        return text + " "
    return font.LEFT + text + font.RIGHT if len(text) + 2 <= COLUMNS else text


class Setting:
    """The range of a value that is not from a pack. It has what a line reads of a pack's Variable."""

    kind = cell = -1

    def __init__(self, label: str, low: int, high: int, start: int = 0, names: str = "") -> None:
        """`names` stand for the first values, with commas between. A list would take four times the heap."""
        self.label = label
        self.low = low
        self.high = high
        self.start = start
        self.labels = names.count(",") >= high - low
        self.names = names

    def show(self, value: int) -> str:
        at, names = value - self.low, self.names.split(",")
        return names[at] if self.names and at < len(names) else show_number(value, self.low)


class ValueLine(FormLine):
    members: "Sequence[int]" = ()  # Of a roster, those that take part

    def __init__(self, variable: "Variable | Setting", value: "int | None" = None) -> None:
        self.variable = variable
        self.label = variable.label
        self.value = variable.start if value is None else value

    def text(self, chosen: bool) -> str:
        return value_text(self.variable.show(self.value), chosen)

    def change(self, step: int, stride: int) -> "Move":
        """Words go round in a ring. Numbers stop at their ends, and a wide range speeds up while held."""
        low, high = self.variable.low, self.variable.high
        if self.value in self.members:
            self.value = self.members[(list(self.members).index(self.value) + step) % len(self.members)]
        elif self.variable.labels:
            self.value = low + (self.value - low + step) % (high - low + 1)
        else:
            stride = min(stride, max(1, (high - low) // _FEWEST_STEPS))
            self.value = max(low, min(self.value + step * stride, high))
        return STAY
