"""A form, and the kinds of line that it can have."""

from micropython import const

from umpire import keys
from umpire.engine import codes
from umpire.engine.pack import Kind, show_number
from umpire.ui import font, routes
from umpire.ui.canvas import BODY, BODY_ROWS, COLUMNS, FOOT, HEAD
from umpire.ui.screen import STAY, Rows, to

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from umpire.engine.pack import Action, Pack, Variable
    from umpire.game.game import Game
    from umpire.ui.canvas import Canvas
    from umpire.ui.context import Context
    from umpire.ui.screen import Move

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
        line = self.line(number)
        return line.label, line.text(number == self.cursor)

    def press(self, key: int) -> "Move":
        if key in keys.HORIZONTAL and self.count():
            return self.line(self.cursor).change(keys.HORIZONTAL[key], self.context.stride)
        if key == keys.GO:
            return self.line(self.cursor).change(1, 1) if self._lines_own_foot() else self.submit()
        return super().press(key)

    def submit(self) -> "Move":
        raise NotImplementedError

    def draw(self, canvas: "Canvas") -> None:
        canvas.rule(HEAD, self.title, self.tag)
        canvas.rule(FOOT, self.draw_rows(canvas, BODY, BODY_ROWS), self._lines_own_foot() or self.foot)

    def _lines_own_foot(self) -> str:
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

    def __init__(self, label: str, low: int, high: int, start: int = 0, names: "Sequence[str]" = ()) -> None:
        """`names` stand for the first values."""
        self.label = label
        self.low = low
        self.high = high
        self.start = start
        self.labels = len(names) > high - low
        self.names = names

    def show(self, value: int) -> str:
        at = value - self.low
        return self.names[at] if at < len(self.names) else show_number(value, self.low)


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


class UnitLine(ValueLine):
    """It offers only those that are present."""

    def __init__(self, game: "Game", variable: "Variable", value: int) -> None:
        self.kind = Kind(game.pack, variable.kind)
        self.present = self.kind.present(game.state)
        super().__init__(variable, value if value in self.present or not self.present else self.present[0])

    def text(self, chosen: bool) -> str:
        return super().text(chosen) if self.present else "none "

    def change(self, step: int, stride: int) -> "Move":
        self.step_among(self.present, step)
        return STAY

    def step_among(self, units: "list[int]", step: int) -> None:
        if units:
            place = len([unit for unit in units if unit <= self.value]) - 1
            self.value = units[(place + step) % len(units)]


class GroupLine(FormLine):
    """Moves the unit on the line below to the first of another group."""

    label = "Group"

    def __init__(self, pack: "Pack", unit: UnitLine) -> None:
        self.pack = pack
        self.unit = unit
        self.labels = Kind(pack, unit.kind.group_kind).labels

    def text(self, chosen: bool) -> str:
        return value_text(self.pack.label(self.labels, self.unit.kind.groups[self.unit.value]), chosen)

    def change(self, step: int, stride: int) -> "Move":
        firsts: "dict[int, int]" = {}
        for unit in self.unit.present:
            firsts.setdefault(self.unit.kind.groups[unit], unit)
        self.unit.step_among(sorted(firsts.values()), step)
        return STAY


class PresetLine(FormLine):
    """Sets several inputs at once, and names the preset that they match."""

    label = "Preset"

    def __init__(self, pack: "Pack", action: "Action", inputs: "list[ValueLine]") -> None:
        self.pack = pack
        self.presets = action.presets
        self.count = pack.length(action.presets)
        self.inputs = inputs
        self.values: "list[int] | None" = None  # The inputs' values when `shown` was found
        self.shown: "int | None" = None

    def text(self, chosen: bool) -> str:
        number = self._matched()
        return value_text("-" if number is None else self.pack.text(self.preset(number)[0]), chosen)

    def change(self, step: int, stride: int) -> "Move":
        now = self._matched()
        number = (min(0, step) if now is None else now + step) % self.count
        for line, value in self.settings(number):
            line.value = value
        # An earlier preset may match too, and would never be got past.
        self.values, self.shown = [line.value for line in self.inputs], number
        return STAY

    def _matched(self) -> "int | None":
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

    def settings(self, number: int) -> "list[tuple[ValueLine, int]]":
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
