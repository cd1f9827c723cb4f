"""The lists of units."""

from micropython import const

from umpire import keys
from umpire.engine import codes
from umpire.engine.pack import Kind
from umpire.game.amend import audience_of
from umpire.ui import font, routes
from umpire.ui.canvas import BODY, BODY_ROWS, COLUMNS, FOOT, HEAD, cut
from umpire.ui.screen import STAY, to
from umpire.ui.screens.listing import Listing
from umpire.ui.screens.sheet import Fields, Sheet, fields_by_kind

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from umpire.engine.pack import Variable
    from umpire.game.game import Game
    from umpire.ui.canvas import Canvas
    from umpire.ui.context import Context
    from umpire.ui.screen import Move

_COUNTERS = const(-1)
_HEADING_LETTERS = const(10)


class Kinds(Listing):
    def __init__(self, context: "Context", game: "Game") -> None:
        super().__init__(context, "Units")
        self.game = game
        self.fields = fields_by_kind(game.pack)
        for kind, card in enumerate(game.pack.numbers(game.pack.cards)):
            if card and kind not in self.fields:  # All its fields are fixed.
                self.fields[kind] = Fields()
        self.kinds = sorted([kind for kind in self.fields if kind != _COUNTERS]) + [_COUNTERS]

    def count(self) -> int:
        return len(self.kinds)

    def row(self, number: int) -> "tuple[str, str]":
        kind = self.kinds[number]
        return "Clock and counters" if kind == _COUNTERS else Kind(self.game.pack, kind).title, ""

    def choose(self, number: int) -> "Move":
        context, game, kind = self.context, self.game, self.kinds[number]
        if kind == _COUNTERS:
            return to(Sheet(context, game, "Counters", self.fields[kind], None, 0))
        card = game.pack.pick(game.pack.cards, kind) if game.pack.cards else 0
        return to(Roster(context, game, Kind(game.pack, kind), self.fields[kind], card))


class Roster(Listing):
    """Each unit with its first public field or, under peek, its first secret one. The absent come last."""

    def __init__(self, context: "Context", game: "Game", kind: Kind, fields: Fields, card: int) -> None:
        """`card` is the item that lays out a unit, or 0."""
        super().__init__(context, kind.title)
        self.game = game
        self.kind = kind
        self.fields = fields
        self.card = card
        absent = [unit for unit in kind.members(game.state) if not kind.is_present(unit, game.state)]
        self.units = kind.present(game.state) + absent
        self.public = self.field(False)
        self.secret = self.field(True) if fields.has_secrets else None
        self.has_secrets = self.secret is not None

    def field(self, secret: bool) -> "Variable | None":
        for number in self.fields.numbers:
            field = self.game.pack.field(number)
            if field.cell != self.kind.presence and (field.audience != codes.PUBLIC) == secret:
                return field
        return None

    def shown(self) -> "Variable | None":
        return self.secret or self.public if self.context.peeking else self.public or self.secret

    def count(self) -> int:
        return len(self.units)

    def row(self, number: int) -> "tuple[str, str]":
        unit, field, state = self.units[number], self.shown(), self.game.state
        name = self.game.pack.label(self.kind.labels, unit)
        if not self.kind.is_present(unit, state):
            return name, "absent"
        if not field:
            return name, ""
        visible = self.context.may_see(audience_of(field.audience, self.kind, unit))
        value = field.show(state[field.cell + self.kind.slot(unit)]) if visible else font.LOCK
        return name, cut(value, max(_HEADING_LETTERS, COLUMNS - len(name) - 1))

    def press(self, key: int) -> "Move":
        if key not in keys.HORIZONTAL:
            return super().press(key)
        starts = self.starts()
        if keys.HORIZONTAL[key] > 0:
            self.cursor = ([at for at in starts if at > self.cursor] or starts)[0]
        else:
            self.cursor = ([at for at in starts if at < self.cursor] or starts)[-1]
        self.first = min(self.cursor, max(0, self.count() - BODY_ROWS))
        return STAY

    def starts(self) -> "Sequence[int]":
        """The rows at which a group begins, or else a side, or else a page."""
        units = self.units
        for parts in (self.kind.groups, self.kind.sides):
            if parts and min(parts) < max(parts):
                return [at for at in range(len(units)) if not at or parts[units[at]] != parts[units[at - 1]]]
        return range(0, len(units), BODY_ROWS)

    def choose(self, number: int) -> "Move":
        return routes.card(self, self.card) if self.card else self.correct(number)

    def correct(self, number: int) -> "Move":
        if not self.fields.numbers:
            return STAY
        name, _ = self.row(number)
        return to(Sheet(self.context, self.game, name, self.fields, self.kind, self.units[number]))

    def draw(self, canvas: "Canvas") -> None:
        field = self.shown()
        canvas.rule(HEAD, self.title, cut(field.label, _HEADING_LETTERS) if field else "")
        marks = self.draw_rows(canvas, BODY, BODY_ROWS)
        canvas.rule(FOOT, marks + self.peek_mark(), "GO open")
