"""The game's menu and its notes, and the start screen that stands in for the game screen between games."""

from micropython import const

from umpire.engine import codes
from umpire.ui import menu_routes, routes
from umpire.ui.forms import Form
from umpire.ui.inputs import HelpLine, RealDiceLine
from umpire.ui.screen import HOME, to
from umpire.ui.screens.listing import Listing, Menu

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from umpire.engine.pack import Pack
    from umpire.game.game import Game
    from umpire.ui.context import Context
    from umpire.ui.screen import Move, Screen
    from umpire.ui.screens.listing import Item


def game_menu(context: "Context", game: "Game") -> "Screen":
    store = context.store
    items: "list[Item]" = [
        ("Units", lambda: routes.units(context, game)),
        ("Free dice", lambda: routes.free_dice(context)),
        ("Log", lambda: routes.log(context, game)),
        ("Notes", lambda: to(Notes(context, game.pack))),
        ("Codes", lambda: menu_routes.game_codes(context, game)),
    ]
    if store and not game.ended:
        items.append(("Undo", lambda: routes.undo(context)))
        items.append(("New game", lambda: to(menu_routes.library(context, store, []))))
        items.append(("End game", lambda: menu_routes.end_game(context, game, lambda: HOME)))
        items.append(("Real dice", lambda: to(RealDice(context))))
    items.append(("Device", lambda: menu_routes.device(context)))
    return Menu(context, game.pack.title, items)


def start_screen(context: "Context") -> "Screen":
    """The scenario list, with what else can be done while no game runs."""
    game = context.game
    extras: "list[Item]" = [("Free dice", lambda: routes.free_dice(context))]
    if game:
        extras.append(("Last game", lambda: to(game_menu(context, game))))
    extras.append(("Device", lambda: menu_routes.device(context)))
    if context.store:
        return menu_routes.library(context, context.store, extras)
    if context.hardware.maintenance:
        text = "The computer has the drive. Eject it, then switch off and on to play."
        return Menu(context, "Maintenance", extras, text)
    return Menu(context, "No store", extras, "Hold back at power-on, and run umpire doctor.")


class RealDice(Form):
    """Each form has this line too, but an action with no inputs shows its form only while it is yes."""

    foot = "GO ok"

    def __init__(self, context: "Context") -> None:
        super().__init__(context, "Type in real dice?", [RealDiceLine(context)])

    def submit(self) -> "Move":
        return HOME


class Notes(Listing):
    """The scenario's own, and then the rules of each action that rolls without showing its form."""

    def __init__(self, context: "Context", pack: "Pack") -> None:
        self.pack = pack
        self.notes = pack.length(pack.notes) // 2
        self.actions = []
        for number in range(codes.FIRST_ACTION, len(pack.actions)):
            item = pack.action_item(number)
            if item.notes and not item.inputs:
                self.actions.append(number)
        super().__init__(context, "Notes", "" if self.count() else "This scenario has no notes.")

    def count(self) -> int:
        return self.notes + len(self.actions)

    def row(self, number: int) -> "tuple[str, str]":
        if number >= self.notes:
            return self.pack.action(self.actions[number - self.notes]).title, "rules"
        return self.pack.label(self.pack.notes, 2 * number), ""

    def choose(self, number: int) -> "Move":
        if number >= self.notes:
            return HelpLine(
                self.context, self.pack, self.pack.action(self.actions[number - self.notes])
            ).change(1, 1)
        title, text = self.pack.part(self.pack.notes, 2 * number, 2)
        return to(routes.notice(self.context, self.pack.text(title), self.pack.text(text)))
