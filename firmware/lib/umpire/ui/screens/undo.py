"""Offers to take back the last roll or correction."""

from micropython import const

from umpire import keys
from umpire.engine import codes
from umpire.game.amend import owner_of, undo
from umpire.game.game import Refused
from umpire.game.records import CORRECTION
from umpire.game.snapshot import NO_RECORD
from umpire.ui import routes
from umpire.ui.canvas import COLUMNS, FOOT, HEAD, cut
from umpire.ui.screen import ALL_BUT_FIRST, HOME, Move, Screen
from umpire.ui.screens.entries import describe, subject

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from umpire.ui.canvas import Canvas
    from umpire.ui.context import Context

_QUESTION = const("UNDO?")
_BACK_KEY = const("BACK keep")
_GO_KEY = const("GO undo")


class Undo(Screen):
    allows_undo = False

    def __init__(self, context: "Context") -> None:
        super().__init__(context, "Undo")
        game = context.running
        if not game or game.top == NO_RECORD:
            raise Refused("There is nothing to undo.")
        self.game = game
        record = game.record(game.top)
        title, summary = describe(game.pack, record)
        self.lines = [text for text in (title, subject(game.pack, record), cut(summary, COLUMNS)) if text]

    def press(self, key: int) -> "Move":
        if key != keys.GO:
            return super().press(key)
        context, game = self.context, self.game
        record = game.record(game.top)
        owner = owner_of(game.pack, record) if context.coded else codes.PUBLIC
        if owner in (codes.PUBLIC, context.viewer):
            return self.confirm()
        if record.kind == CORRECTION or game.pack.action_item(record.subject).audience != codes.OWNER:
            return routes.require_codes(context, game, owner, self.confirm)

        # To ask for its owner's code would tell everyone whose it was.
        def check(side: int) -> "Move":
            if side != owner:
                raise Refused("That was not yours. Only its own side can undo it.")
            return self.confirm()

        return routes.hand_over(context, game, check, False)

    def confirm(self) -> "Move":
        undo(self.game)
        return Move(ALL_BUT_FIRST) if self.context.unlocked else HOME

    def draw(self, canvas: "Canvas") -> None:
        canvas.rule(HEAD, self.title, "#%d" % (self.game.top + 1))
        canvas.large(1, _QUESTION)
        for row, text in enumerate(self.lines):
            canvas.centre(3 + row, text)
        canvas.centre(6, "It stays in the log")
        canvas.rule(FOOT, _BACK_KEY, _GO_KEY)
