"""The kinds of line that only an action's form has."""

from micropython import const

from umpire.engine import codes
from umpire.ui import font, routes
from umpire.ui.forms import FormLine, ValueLine, value_text
from umpire.ui.screen import STAY, to

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from umpire.engine.pack import Action, Pack, Variable
    from umpire.ui.context import Context
    from umpire.ui.forms import Setting
    from umpire.ui.screen import Move
    from umpire.ui.screens.action import ActionForm

_LONG_LIST = const(12)  # With more, a list that opens full screen takes fewer presses than a ring.


class InputLine(ValueLine):
    """It offers only the values that fit."""

    entered = False  # It has been set since the form last settled.
    unfit = False

    def __init__(self, form: "ActionForm", variable: "Variable | Setting", value: int) -> None:
        super().__init__(variable, value)
        self.form = form

    def enter(self, value: int) -> None:
        self.value, self.entered = value, True

    def text(self, chosen: bool) -> str:
        return value_text("none", chosen) if self.unfit else super().text(chosen)

    def change(self, step: int, stride: int) -> "Move":
        if self.variable.kind == codes.TICKS:
            return self.form.open_ticks(self)
        offered = self.form.offered(self)
        if self.variable.labels and len(offered) > _LONG_LIST:
            return routes.picker(self, offered)
        if isinstance(offered, range):
            super().change(step, stride)
        elif offered:
            before = len([value for value in offered if value < self.value])
            at = before + step if step < 0 or self.value in offered else before
            self.value = offered[
                at % len(offered) if self.variable.labels else max(0, min(at, len(offered) - 1))
            ]
        self.entered = bool(offered)
        return STAY


class TickLine(FormLine):
    """One of an input's modifiers."""

    def __init__(self, line: InputLine, number: int) -> None:
        variable, pack = line.variable, line.form.game.pack
        self.line = line
        self.number = number
        self.name = pack.label(variable.labels, number)
        self.value = pack.pick(variable.cell, number)
        self.change(0, 0)

    def text(self, chosen: bool) -> str:
        return "%+d" % self.value if self.value else ""

    def change(self, step: int, stride: int) -> "Move":
        if step:
            self.line.enter(self.line.value ^ 1 << self.number)
        self.label = ("[x]" if self.line.value >> self.number & 1 else "[ ]") + self.name
        return STAY


class PresetLine(FormLine):
    """Sets several inputs at once, and names the preset that they match."""

    label = "Preset"

    def __init__(self, pack: "Pack", action: "Action", inputs: "list[InputLine]") -> None:
        self.pack = pack
        self.presets = action.presets
        self.count = pack.length(action.presets)
        self.inputs = inputs
        self.values: "list[int] | None" = None  # The inputs' values when `shown` was found
        self.shown: "int | None" = None

    def text(self, chosen: bool) -> str:
        number = self.match()
        return value_text("-" if number is None else self.pack.text(self.preset(number)[0]), chosen)

    def change(self, step: int, stride: int) -> "Move":
        now = self.match()
        number = (min(0, step) if now is None else now + step) % self.count
        for line, value in self.settings(number):
            line.enter(value)
        # An earlier preset may match too, and would never be got past.
        self.values, self.shown = [line.value for line in self.inputs], number
        return STAY

    def match(self) -> "int | None":
        """The number of the preset that the inputs match."""
        values = [line.value for line in self.inputs]
        if values != self.values:
            self.values, self.shown = values, None
            for number in range(self.count):
                if all([line.value == value for line, value in self.settings(number)]):
                    self.shown = number
                    break
        return self.shown

    def preset(self, number: int) -> "Sequence[int]":
        """Its title, and then pairs of an input's number and its value."""
        return self.pack.numbers(self.pack.pick(self.presets, number))

    def settings(self, number: int) -> "list[tuple[InputLine, int]]":
        preset = self.preset(number)
        return [(self.inputs[preset[at]], preset[at + 1]) for at in range(1, len(preset), 2)]


class ReadyLine(FormLine):
    """Where the cursor rests in a form that has no inputs."""

    def __init__(self, rolls: bool) -> None:
        self.label = "Roll" if rolls else "Do it"


class RealDiceLine(FormLine):
    label = "Real dice"

    def __init__(self, context: "Context") -> None:
        self.context = context

    def text(self, chosen: bool) -> str:
        return value_text("yes" if self.context.real_dice else "no", chosen)

    def change(self, step: int, stride: int) -> "Move":
        self.context.real_dice = not self.context.real_dice
        return STAY


class HelpLine(FormLine):
    """Opens the action's notes. It is also their paragraphs, which are read one at a time."""

    foot = "GO read"

    def __init__(self, context: "Context", pack: "Pack", action: "Action") -> None:
        self.label = "House rule" if action.marks & codes.HOUSE_RULE else "Rules"
        self.context = context
        self.pack = pack
        self.action = action

    def text(self, chosen: bool) -> str:
        return font.RIGHT

    def change(self, step: int, stride: int) -> "Move":
        return to(routes.notice(self.context, self.action.title, self))

    def __iter__(self) -> "Iterator[str]":
        pack, notes = self.pack, self.action.notes
        for at in range(0, pack.length(notes), 2):
            yield "".join([pack.text(item) for item in pack.part(notes, at, 2)])
