"""What --start and --open do to a running app, in place of the keys that would get there."""

from typing import TYPE_CHECKING

from umpire.engine import codes
from umpire.game.lifecycle import end
from umpire.ui import routes
from umpire.ui.screen import HOME, STAY, Move
from umpire.ui.screens.campaign import keep
from umpire.ui.screens.opening import Plan
from umpire_host.faults import UmpireError, suggest

if TYPE_CHECKING:
    from umpire.app import App


def start_game(app: "App", name: str) -> None:
    """Begin with the first options and no cut, ending any game in play."""
    store = app.context.store
    names = [entry.name for entry in store.library] if store else []
    if not store or name not in names:
        raise UmpireError(f"The device has no scenario '{name}'. {suggest(name, names)}")
    context = app.context

    def begin() -> Move:
        if context.running:
            end(context.running, context.hardware.feed)
        keep(context, store, lambda: STAY)  # Where it would ask, the campaign stays as it was.
        return Plan(context, store, name).begin("", ())

    app.shell.attempt(begin)
    app.wake()


def go_home(app: "App") -> None:
    app.shell.go(HOME)
    app.wake()


def open_action(app: "App", name: str) -> None:
    game = app.context.game
    if not game or game.ended:
        raise UmpireError("No game is running. Begin one with --start.")
    numbers = [codes.NEXT, *range(codes.FIRST_ACTION, len(game.pack.actions))]
    actions = {game.pack.action(number).name: number for number in numbers}
    if name not in actions:
        raise UmpireError(f"{game.pack.title} has no action '{name}'. {suggest(name, actions)}")
    go_home(app)
    app.shell.go(routes.action_form(app.context, game, game.pack.action(actions[name])))
