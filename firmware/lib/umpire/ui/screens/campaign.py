"""Campaigns at New game: keeping what the last game left, and offering to carry on."""

from binascii import unhexlify

from micropython import const

from umpire.engine.codes import SETUP
from umpire.engine.pack import Pack
from umpire.game.game import Refused
from umpire.game.lifecycle import OPTIONS_AT, closing_code, follows, spell
from umpire.game.records import CODE_BYTES
from umpire.store import campaigns
from umpire.store.volume import CAMPAIGN, StoredPack
from umpire.ui import menu_routes, routes
from umpire.ui.canvas import cut
from umpire.ui.screen import ALL, LEAVE, Move, to
from umpire.ui.screens.listing import Menu, confirm

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from umpire.game.game import Game
    from umpire.store.store import Store
    from umpire.store.volume import Entry
    from umpire.ui.context import Context
    from umpire.ui.screen import Step
    from umpire.ui.screens.listing import Item

_TITLE_LETTERS = const(19)  # What a line holds between brackets


def begin(context: "Context", store: "Store", name: str) -> Move:
    return keep(context, store, lambda: Move(ALL, None, lambda: offer(context, store, name)))


def keep(context: "Context", store: "Store", then: "Step") -> Move:
    """An ended game becomes its scenario's campaign here, before a new game can push its log out."""
    game = context.game
    if not (game and game.ended and game.pack.kept and store.current):
        return then()
    name = store.current.entry.name
    entry = campaigns.find(store, name)
    last = code(store, entry) if entry else ""
    if last == closing_code(game):
        return then()

    def go_on() -> Move:
        save(context, store, game)
        return then()

    if entry and last != follows(game.log.header):
        text = "The last game (%s) began afresh. Which goes on?" % cut(game.pack.title, _TITLE_LETTERS)
        items: "list[Item]" = [("The old campaign", then), ("The last game", lambda: to(replacing))]
        text_of_yes = "The old campaign is erased for good. The last game takes its place."
        replacing = confirm(context, "Erase a campaign?", text_of_yes, "Yes, erase it", go_on)
        return to(Menu(context, "Two campaigns", items, text))
    if store.previous and not (campaigns.fits(store, name) or context.read_only):
        routes.keeper(store).drop_previous()  # The new game would have dropped it.
    if campaigns.fits(store, name):
        return go_on()
    text = "No room for the last game's survivors. Erase a campaign under Device, or umpire remove."
    return to(confirm(context, "Lose the campaign?", text, "Yes, lose it", then))


def code(store: "Store", entry: "Entry") -> str:
    """The closing code of a campaign's last game."""
    return spell(bytes(store.volume.read(entry.slots[-1:], 0, CODE_BYTES)))


def save(context: "Context", store: "Store", game: "Game") -> None:
    """It is stored as the closing code, the options and the state."""
    if context.read_only or not store.current:
        raise Refused(context.read_only)
    options = game.log.header[OPTIONS_AT : OPTIONS_AT + 2 * game.pack.action(SETUP).input_count()]
    data = b"".join((unhexlify(closing_code(game).replace(" ", "")), options, bytes(game.state)))
    context.drop_caches()
    routes.let_go(0, False, False)
    campaigns.save(routes.keeper(store), store.current.entry, data)


def offer(context: "Context", store: "Store", name: str) -> Move:
    entry = campaigns.find(store, name)
    if not (entry and Pack(StoredPack(store.volume, store.entry(name))).kept):
        return menu_routes.options(context, store, name)

    def start(last: "Entry | None") -> Move:
        """This screen goes first, since what follows needs its heap."""
        return Move(ALL, None, lambda: menu_routes.options(context, store, name, last))

    items: "list[Item]" = [("Carry on", lambda: start(entry)), ("Start afresh", lambda: start(None))]
    text = "Its last game closed %s. It is kept either way." % code(store, entry)
    return to(Menu(context, "Campaign", items, text))


def erase(context: "Context", store: "Store") -> Move:
    """The list of campaigns. One outlasts its scenario, so that a sync cannot lose it."""

    def item(name: str) -> "Item":
        def go_on() -> Move:
            if context.read_only:
                raise Refused(context.read_only)
            game, log = context.game, store.current
            if game and game.ended and log and log.entry.name == name:  # New game would keep it again.
                raise Refused("Its last game is still the latest. Begin another game, and then erase it.")
            campaigns.replace(routes.keeper(store), name, [])
            return LEAVE

        text = "All that %s has kept is erased for good." % name
        return name, lambda: to(confirm(context, "Erase a campaign?", text, "Yes, erase it", go_on))

    return to(Menu(context, "Erase a campaign", [item(entry.name[len(CAMPAIGN) :]) for entry in store.kept]))
