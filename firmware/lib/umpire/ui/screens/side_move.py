"""A side's move. It stands in for the game screen while that side is unlocked.

So whenever the game screen shows, the device is locked and can be handed over.
"""

from micropython import const

from umpire import keys
from umpire.engine import codes
from umpire.game import records
from umpire.game.game import Refused
from umpire.ui import routes
from umpire.ui.canvas import BODY, BODY_ROWS, COLUMNS, FOOT, HEAD, cut
from umpire.ui.screen import HOME, STAY, to
from umpire.ui.screens.play import GameScreen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from umpire.ui.canvas import Canvas
    from umpire.ui.screen import Move

# In the list of actions
_REPORTS = const(-1)
_UNITS = const(-2)
_LOG = const(-3)
_LOCK = const(-4)


class SideMove(GameScreen):
    needs_peek = True

    def offered(self, hidden: "list[bytes]") -> "list[int]":
        """The forms that this side may fill in. What is public takes the game screen."""
        pack, own = self.game.pack, (self.context.viewer, codes.OWNER)
        actions = [number for number in super().offered(hidden) if number >= codes.FIRST_ACTION]
        actions = [number for number in actions if pack.action_item(number).audience in own]
        return actions + [_REPORTS, _UNITS, _LOG, _LOCK]

    def row(self, number: int) -> "tuple[str, str]":
        pack, action = self.game.pack, self.actions[number]
        if action >= 0:
            return pack.text(pack.action_item(action).title), ""
        return {_REPORTS: "Reports", _UNITS: "Units", _LOG: "Log", _LOCK: "Lock and hand over"}[action], ""

    def press(self, key: int) -> "Move":
        if key == keys.BACK:
            return HOME
        return STAY if key == keys.RIGHT else super().press(key)

    def choose(self, number: int) -> "Move":
        context, game = self.context, self.game
        if number == _REPORTS:
            return self.look()
        if number in (_UNITS, _LOG):
            context.drop_caches()
            routes.let_go(1, True, False)  # As for the menu
            return routes.units(context, game) if number == _UNITS else routes.log(context, game)
        return HOME if number == _LOCK else super().choose(number)

    def look(self) -> "Move":
        """The last step of the clock that may have whispered. The other side's move may have come since."""
        game, index = self.game, self.game.top
        while game.log.count:
            record = game.record(max(0, index))  # What fell due as the game began is below all the rest.
            if record.is_result() and record.subject == codes.NEXT and record.flags & records.HINTED:
                return to(routes.logged_result(self.context, game, record))
            if index < 0:
                break
            self.context.hardware.feed()
            index = record.below
        raise Refused("Nothing secret has fallen due yet.")

    def draw(self, canvas: "Canvas") -> None:
        self.refresh()
        pack, tag = self.game.pack, self.peek_mark()
        side = cut(pack.label(pack.sides, self.context.viewer or 0), COLUMNS - len(" only ") - len(tag))
        canvas.rule(HEAD, side.upper() + " ONLY", tag)
        canvas.rule(FOOT, self.draw_rows(canvas, BODY, BODY_ROWS), "BACK locks")
