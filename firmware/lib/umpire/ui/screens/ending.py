"""Ending a game, and the codes that the players note."""

from micropython import const

from umpire import keys
from umpire.engine.codes import UMPIRE
from umpire.game.lifecycle import closing_code, end, follows, opening_code
from umpire.ui import routes
from umpire.ui.canvas import COLUMNS, FOOT, HEAD, cut
from umpire.ui.screen import ALL, LEAVE, Move, Screen
from umpire.ui.screens.listing import confirm

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from umpire.game.game import Game
    from umpire.ui.canvas import Canvas
    from umpire.ui.context import Context
    from umpire.ui.screen import Step


def offer(context: "Context", game: "Game", then: "Step", leave: "Step | None") -> Screen:
    """With side codes every side must agree. `leave` is the way on for those who have forgotten one."""

    def finish() -> Move:
        end(game, context.hardware.feed)
        return Move(ALL, Codes(context, game, then))

    def agreed() -> Move:
        return routes.require_codes(context, game, UMPIRE, finish) if context.coded else finish()

    rest = "Each side must give its code." if context.coded else "Its log is kept, and its secrets open."
    text = "%s ends for good. %s" % (cut(game.pack.title, COLUMNS), rest)
    menu = confirm(context, "End the game?", text, "Yes, end it", agreed)
    if context.coded and leave:
        menu.items.append(("Leave it unopened", leave))
    return menu


class Codes(Screen):
    def __init__(self, context: "Context", game: "Game", then: "Step | None" = None) -> None:
        super().__init__(context, "Game over" if game.ended else "Codes")
        self.game = game
        self.then = then

    def press(self, key: int) -> Move:
        if key == keys.GO:
            return self.then() if self.then else LEAVE
        return super().press(key)

    def draw(self, canvas: "Canvas") -> None:
        game = self.game
        canvas.rule(HEAD, self.title)
        canvas.line(1, "Opening code", "cut " + game.cut if game.cut else "")
        canvas.centre(2, opening_code(game.log.header))
        last = follows(game.log.header)
        row = 3 if last else 4
        canvas.line(row, "Closing code")
        canvas.centre(row + 1, closing_code(game) or "when the game ends")
        if last:
            canvas.line(5, "Carried on from")
            canvas.centre(6, last)
        canvas.rule(FOOT, "", "GO ok")
