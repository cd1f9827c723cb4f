"""The way to every screen. With `menu_routes`, it is the only place where code is imported late.

The heap cannot hold all the firmware, and each import costs 20 ms or more. So code stays:
- For good: what the app imports, the game screen and the forms.
- During play: the code for results makes room for the menu. The engine makes room for a write to the
  store file, a sync, an entry of the log or a hand-over. The shell loads both again before the next roll.
- While the screen that wanted it is open.
- For one job, or for as long as one screen holds on to it.
"""

import sys

from micropython import const

import umpire
from umpire.ui.screen import ALL, ALL_BUT_FIRST, Move, to

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence

    import umpire.engine.run
    import umpire.game.rolls
    import umpire.ui.screens.result
    from umpire.engine.events import Event, Outcome, Wanted
    from umpire.engine.formats import GuideItem
    from umpire.engine.pack import Action, Source
    from umpire.game.game import Game
    from umpire.game.records import Record
    from umpire.ports import Medium, Nvm, Serial
    from umpire.store.keeper import Keeper
    from umpire.store.log import Log
    from umpire.store.store import Store
    from umpire.ui.context import Context
    from umpire.ui.inputs import InputLine
    from umpire.ui.layout import Layout
    from umpire.ui.screen import Screen, Step
    from umpire.ui.screens.action import ActionForm
    from umpire.ui.screens.result import Rolling, View
    from umpire.ui.screens.units import Roster
    from umpire.ui.shell import Shell
    from umpire.ui.visit import Visit

# On a computer, tests and the simulator share the modules, and memory is plentiful.
_EVICTS = sys.implementation.name != "cpython"
_FOR_GOOD = const(0)
_FOR_ENGINE = const(-1)
_FOR_RESULTS = const(-2)
known: "list[str]" = []  # The modules that stay for good
levels: "dict[str, int]" = {}  # For each other one, its group, or how many screens were open when it came


class _Loading:
    """Notes why the modules that come within its `with` block came. With no reason, they go at its end."""

    def __init__(self, reason: "int | None" = None) -> None:
        self.reason = reason

    def __enter__(self) -> None:
        self.known = list(sys.modules)

    def __exit__(self, *_: object) -> None:
        for name in list(sys.modules) if _EVICTS else ():
            if name in self.known:
                continue
            if self.reason is None:
                discard(name)
            elif self.reason == _FOR_GOOD:
                known.append(name)
            else:
                levels[name] = self.reason
        self.known.clear()  # A stale pointer may keep this object.


def load_for_good() -> None:
    import umpire.engine.pools
    import umpire.store.store
    import umpire.ui.forms
    import umpire.ui.screens.play  # noqa: F401

    known.extend(sys.modules if _EVICTS else ())


def load_forms() -> None:
    """They stay for good too, but the first picture need not wait for them."""
    if "umpire.ui.screens.action" not in sys.modules:
        with _Loading(_FOR_GOOD):
            import umpire.ui.screens.action  # noqa: F401


def load_engine() -> None:
    if "umpire.game.rolls" not in sys.modules:
        with _Loading(_FOR_ENGINE):
            import umpire.game.rolls  # noqa: F401


def load_results() -> None:
    if "umpire.ui.screens.result" not in sys.modules:
        with _Loading(_FOR_RESULTS):
            import umpire.ui.screens.result  # noqa: F401


def let_go(level: int, engine: bool, result: bool) -> None:
    """Keep the modules of screens up to this depth, and those asked for. Code that is in use stays alive."""
    if _EVICTS and len(sys.modules) > len(known) + len(levels):
        for name in sys.modules:
            if name not in known:
                levels.setdefault(name, max(1, level))
    for name, reason in list(levels.items()):
        spare = (reason == _FOR_ENGINE and not engine) or (reason == _FOR_RESULTS and not result)
        if spare or reason > level:
            discard(name)


def drop_engine() -> None:
    """Before loading code that must share the heap with the code for results, or with a large buffer."""
    for name, reason in list(levels.items()):
        if reason == _FOR_ENGINE:
            discard(name)


def discard(name: str) -> None:
    package, _, module = name.rpartition(".")
    del sys.modules[name]
    levels.pop(name, None)
    if package in sys.modules:
        delattr(sys.modules[package], module)


# Jobs


def mount(nvm: "Nvm", medium: "Medium") -> "Store":
    with _Loading():
        from umpire.store import mounting
    return mounting.mount(nvm, medium)


def keeper(store: "Store") -> "Keeper":
    drop_engine()
    with _Loading():
        from umpire.store.keeper import Keeper
    return Keeper(store)


def visit(context: "Context", shell: "Shell", store: "Store", serial: "Serial") -> "Visit":
    with _Loading():
        from umpire.ui.visit import Visit
    return Visit(context, shell, store, serial)


def verify(pack: "Source", feed: "Callable[[], None]") -> str:
    with _Loading():
        from umpire.engine import verify
    return verify.verify(pack, feed)


def look(game: "Game", action: "Action | None" = None, inputs: "Sequence[int]" = ()) -> "Outcome":
    load_engine()
    return umpire.game.rolls.look(game, action, inputs)


def guide(
    game: "Game", item: "GuideItem", inputs: "list[int]", entered: int, listed: int, viewer: int
) -> "tuple[int, list[int], list[Event]]":
    load_engine()
    return umpire.engine.run.guide(game.pack, item, inputs, game.state, entered, listed, viewer)


def roll(
    game: "Game",
    action: "Action",
    inputs: "list[int]",
    typed: "list[int] | None",
    covered: bool,
    overruled: bool = True,
) -> "Wanted | None":
    load_engine()
    return umpire.game.rolls.roll(game, action, inputs, typed, covered, overruled)


def consent(context: "Context", log: "Log", agree: "Callable[[], None]") -> "Screen":
    from umpire.ui.screens.consent import ask

    return ask(context, log, agree)


# Beginnings


def home(context: "Context") -> "Screen":
    """The game screen, or between games the list of scenarios."""
    game = context.running
    if game and context.unlocked:
        from umpire.ui.screens.side_move import SideMove

        return SideMove(context, game)
    if game:
        from umpire.ui.screens.play import GameScreen

        return GameScreen(context, game)
    load_forms()
    from umpire.ui.screens.menu import start_screen

    return start_screen(context)


def resume(context: "Context", with_result: bool = True) -> Move:
    """Load the saved game, and show it as it was left."""
    from umpire.ui.screens.play import resumed

    return Move(ALL, None, lambda: resumed(context, with_result))


# Playing


def action_form(
    context: "Context", game: "Game", action: "Action", given: "dict[int, int] | None" = None
) -> Move:
    load_forms()
    from umpire.ui.screens.action import ActionForm

    return to(ActionForm(context, game, action, given))


def picker(line: "InputLine", offered: "Sequence[int]") -> Move:
    with _Loading():
        from umpire.ui.screens.picker import Picker

    return to(Picker(line, offered))


def caution(context: "Context", text: str, tag: str, then: "Step") -> Move:
    with _Loading():
        from umpire.ui.screens.caution import Caution

    return to(Caution(context, text, tag, then))


def rolling(context: "Context", game: "Game", action: "Action", form: "ActionForm | None") -> "Rolling":
    load_results()
    return umpire.ui.screens.result.Rolling(context, game, action, form)


def last_result(context: "Context", game: "Game", earlier: bool = False) -> Move:
    load_results()
    return umpire.ui.screens.result.show_last(context, game, earlier)


def logged_result(context: "Context", game: "Game", record: "Record") -> "View":
    drop_engine()
    load_results()
    return umpire.ui.screens.result.logged(context, game, record)


def loose_layout(events: "list[Event]", page: int) -> "Layout":
    load_results()
    from umpire.ui.layout import Layout

    return Layout(None, lambda: events, "", page)


def free_dice(context: "Context") -> Move:
    """They need all the code of a roll, so the menu or the list of scenarios closes first."""

    def show() -> Move:
        load_forms()
        load_engine()
        if context.running:
            from umpire.ui.screens.dice import GameDiceForm

            return to(GameDiceForm(context, context.running, free_dice_action()))
        from umpire.ui.screens.loose import LooseForm

        return to(LooseForm(context))

    return Move(ALL_BUT_FIRST if context.running else ALL, None, show)


def free_dice_action() -> "Action":
    from umpire.game.free_dice import ACTION

    return ACTION


def typed_dice(context: "Context", title: str, wanted: "Wanted", done: "Callable[[list[int]], Move]") -> Move:
    context.drop_caches()
    from umpire.ui.screens.typed import Entry

    return to(Entry(context, title, wanted, done))


def picking(rolling: "Rolling", record: "Record") -> "Screen":
    load_engine()
    with _Loading():  # Or it would stay for as long as the result that takes its place.
        from umpire.ui.screens.picking import first_screen

    return first_screen(rolling, record)


def undo(context: "Context") -> Move:
    context.drop_caches()
    from umpire.ui.screens.undo import Undo

    return to(Undo(context))


def hand_over(context: "Context", game: "Game", then: "Callable[[int], Move] | None", unlocks: bool) -> Move:
    """Ask which side has the device, and for its code. Without `then`, that side is to see its secrets."""
    context.drop_caches()
    drop_engine()
    from umpire.ui.screens.handover import Sides

    return to(Sides(context, game, then, unlocks))


def require_codes(context: "Context", game: "Game", audience: int, then: "Step") -> Move:
    """Ask for a side's code or, for what is the umpire's, for every side's."""
    from umpire.ui.screens import handover

    sides = [audience] if audience >= 0 else list(range(game.pack.length(game.pack.sides)))
    return handover.require_codes(context, game, sides, then)


# The menu


def menu(context: "Context", game: "Game") -> Move:
    context.drop_caches()
    let_go(1, True, False)
    load_forms()
    from umpire.ui.screens.menu import game_menu

    return to(game_menu(context, game))


def units(context: "Context", game: "Game") -> Move:
    from umpire.ui.screens.units import Kinds

    return to(Kinds(context, game))


def card(listing: "Roster", item: int) -> Move:
    from umpire.ui.screens.card import Card

    return to(Card(listing, item))


def log(context: "Context", game: "Game") -> Move:
    from umpire.ui.screens.log import LogScreen

    return to(LogScreen(context, game))


# Messages


def notice(context: "Context", title: str, text: "str | Iterable[str]") -> "Screen":
    """`text` may be paragraphs, which must bear being read more than once."""
    from umpire.ui.screens.notice import Notice

    return Notice(context, title, (text,) if isinstance(text, str) else text)


def warning(context: "Context", battery: bool) -> Move:
    from umpire.ui.screens import notice

    return to(notice.warning(context, battery))


def fault(context: "Context", error_name: str, screen_name: str, recover: "Callable[[bool], Move]") -> Move:
    from umpire.ui.screens.fault import Fault

    return to(Fault(context, error_name, screen_name, recover))
