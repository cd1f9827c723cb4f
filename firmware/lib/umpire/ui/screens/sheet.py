"""A unit's fields or the game's counters: reading them, and correcting them by hand."""

from array import array

from micropython import const

from umpire.engine import codes
from umpire.engine.formats import VariableItem
from umpire.engine.pack import Kind
from umpire.game.amend import audience_of, correct, sealed_by
from umpire.game.game import Refused
from umpire.ui import font
from umpire.ui.forms import Form, ValueLine
from umpire.ui.screen import LEAVE, STAY

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from umpire.engine.pack import Pack
    from umpire.game.game import Game
    from umpire.ui.canvas import Canvas
    from umpire.ui.context import Context
    from umpire.ui.screen import Move


class FieldLine(ValueLine):
    """A secret one is read and changed only under peek. Changes go to `changes`, by the field's number."""

    def __init__(
        self,
        context: "Context",
        game: "Game",
        number: int,
        owner: "Kind | None",
        unit: int,
        changes: "dict[int, int]",
    ) -> None:
        field = game.pack.field(number)
        super().__init__(
            field, changes.get(number, game.state[field.cell + (owner.slot(unit) if owner else 0)])
        )
        if field.kind >= 0:
            self.members = Kind(game.pack, field.kind).members(game.state)
        self.visible = context.may_see(audience_of(field.audience, owner, unit))
        self.changeable = self.visible and not game.ended
        self.pack = game.pack if context.coded and field.audience != codes.PUBLIC else None
        self.cell = field.cell
        self.number = number
        self.changes = changes

    def text(self, chosen: bool) -> str:
        return super().text(chosen) if self.visible else font.LOCK + "PEEK "

    def change(self, step: int, stride: int) -> "Move":
        if self.changeable:
            # Without an umpire, an order that could be changed by hand would not be sealed.
            title = sealed_by(self.pack, self.cell) if self.pack else ""
            if title:
                raise Refused("This is a sealed order. Only %s can change it." % title)
            super().change(step, stride)
            self.changes[self.number] = self.value
        return STAY


class Fields:
    """The numbers of one kind's fields. There may be hundreds, so lines are made as they are drawn."""

    def __init__(self) -> None:
        self.numbers = array("h")
        self.has_secrets = False


def fields_by_kind(pack: "Pack") -> "dict[int, Fields]":
    """The counters are those of kind -1."""
    found = {-1: Fields()}
    for number, item in enumerate(pack.numbers(pack.fields)):
        field = VariableItem(*pack.numbers(item))
        if field.per not in found:
            found[field.per] = Fields()
        found[field.per].numbers.append(number)
        if field.audience != codes.PUBLIC:
            found[field.per].has_secrets = True
    return found


class Sheet(Form):
    def __init__(
        self, context: "Context", game: "Game", title: str, fields: Fields, owner: "Kind | None", unit: int
    ) -> None:
        super().__init__(context, title, ())
        self.has_secrets = fields.has_secrets
        self.game = game
        self.numbers = fields.numbers
        self.owner = owner
        self.unit = unit
        self.changes: "dict[int, int]" = {}

    def count(self) -> int:
        return len(self.numbers)

    def line(self, number: int) -> FieldLine:
        return FieldLine(self.context, self.game, self.numbers[number], self.owner, self.unit, self.changes)

    def submit(self) -> "Move":
        game, slot = self.game, self.owner.slot(self.unit) if self.owner else 0
        for number in sorted(self.changes):
            field, value = game.pack.field(number), self.changes[number]
            if field.audience != codes.PUBLIC or value != game.state[field.cell + slot]:
                correct(game, number, self.unit, value)
            del self.changes[number]
        return LEAVE

    def draw(self, canvas: "Canvas") -> None:
        self.foot = "GO correct" if self.changes else "GO ok"
        super().draw(canvas)
