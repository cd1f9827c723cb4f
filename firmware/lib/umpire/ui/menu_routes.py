"""The ways to screens that only the menu leads to. Unlike `routes`, they leave the heap with it."""

from micropython import const

from umpire.store.volume import StoreError
from umpire.ui import routes
from umpire.ui.screen import ALL, Move, to

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from array import array
    from collections.abc import Callable, Sequence

    from umpire.engine.pack import Pack
    from umpire.game.game import Game
    from umpire.store.store import Store
    from umpire.store.volume import Entry
    from umpire.ui.context import Context
    from umpire.ui.screen import Screen, Step
    from umpire.ui.screens.listing import Item


def library(context: "Context", store: "Store", extras: "list[Item]") -> "Screen":
    from umpire.ui.screens.library import Library

    return Library(context, store, extras)


def new_game(context: "Context", store: "Store", name: str) -> Move:
    if store.kept or (context.game and context.game.pack.kept):
        return Move(ALL, None, lambda: campaign(context, store, name))
    return options(context, store, name)


def campaign(context: "Context", store: "Store", name: str = "") -> Move:
    """Before a game of the scenario that is named. With no name, the list from which one is erased."""
    routes.load_engine()
    from umpire.ui.screens.campaign import begin, erase

    return begin(context, store, name) if name else erase(context, store)


def options(context: "Context", store: "Store", name: str, last: "Entry | None" = None) -> Move:
    """`last` is the campaign that the game carries on."""
    if last:
        routes.drop_engine()
        from umpire.ui.screens.sequel import Sequel

        return Move(ALL, None, Sequel(context, store, name, last).first_screen)
    routes.load_engine()
    from umpire.ui.screens.opening import Plan

    return Move(ALL, None, Plan(context, store, name).first_screen)


def set_up(pack: "Pack", options: "Sequence[int]", state: "array[int]") -> "array[int]":
    routes.load_engine()
    from umpire.game import rolls

    return rolls.set_up(pack, options, state)


def choose_codes(context: "Context", sides: "list[str]", then: "Callable[[list[int]], Move]") -> Move:
    from umpire.ui.screens.side_codes import Choosing

    return Choosing(context, sides, then).ask()


def start_game(
    context: "Context", store: "Store", name: str, header: bytes, snapshot: bytes, state: bytes
) -> Move:
    """Saving a new game needs the heap, so the old one and all the code that set it up go first."""

    def save() -> Move:
        context.drop_caches()
        context.game = None
        routes.let_go(0, False, False)
        try:
            routes.keeper(store).start_game(name, header, snapshot, state)
        except StoreError:
            context.load_game()  # It may have begun all the same.
            raise
        return routes.resume(context)

    return Move(ALL, None, save)


def game_codes(context: "Context", game: "Game") -> Move:
    routes.load_engine()
    from umpire.ui.screens.ending import Codes

    return to(Codes(context, game))


def end_game(context: "Context", game: "Game", then: "Step", leave: "Step | None" = None) -> Move:
    routes.load_engine()
    from umpire.ui.screens.ending import offer

    return to(offer(context, game, then, leave))


def device(context: "Context") -> Move:
    from umpire.ui.screens.device import device_menu

    return to(device_menu(context))
