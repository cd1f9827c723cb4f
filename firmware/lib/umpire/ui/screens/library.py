"""The list of scenarios."""

from micropython import const

from umpire.ui import menu_routes
from umpire.ui.canvas import COLUMNS, cut
from umpire.ui.screen import to
from umpire.ui.screens.listing import Listing, confirm

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from umpire.store.store import Store
    from umpire.store.volume import Entry
    from umpire.ui.canvas import Canvas
    from umpire.ui.context import Context
    from umpire.ui.screen import Move
    from umpire.ui.screens.listing import Item

_TITLE_LETTERS = const(18)  # What a line holds between brackets, before a full stop
# A log with no more records than these holds nothing that anyone played.
_OPENING_RECORDS = const(1)
_OPENING_AND_END_RECORDS = const(2)


class Library(Listing):
    """It reads the store as it draws, so a sync shows at once. The first extra stands above the scenarios."""

    def __init__(self, context: "Context", store: "Store", extras: "list[Item]") -> None:
        super().__init__(context, "Choose a scenario")
        self.store = store
        self.extras = extras
        self.top = min(1, len(extras))  # The row of the first scenario
        self.cursor = self.top if store.listing else 0
        self.listing = b""
        self.entries: "list[Entry]" = []

    def library(self) -> "list[Entry]":
        if self.listing is not self.store.listing:
            self.listing, self.entries = self.store.listing, self.store.library
            self.entries.sort(key=lambda entry: entry.title.lower())
        return self.entries

    def count(self) -> int:
        return len(self.library()) + len(self.extras)

    def row(self, number: int) -> "tuple[str, str]":
        library = self.library()
        if not 0 <= number - self.top < len(library):
            label, _ = self.extras[max(0, number - len(library))]
            return "", label
        entry = library[number - self.top]
        shown = entry.title[:COLUMNS]
        alike = [other for other in library if other.title.startswith(shown)]
        twins = [other for other in alike if other.title[:COLUMNS] == shown]
        return entry.title if len(twins) == 1 else entry.name, ""

    def choose(self, number: int) -> "Move":
        library = self.library()
        if not 0 <= number - self.top < len(library):
            _, step = self.extras[max(0, number - len(library))]
            return step()
        return self.leave(library[number - self.top].name)

    def leave(self, name: str) -> "Move":
        """Ask before the game in play is ended."""
        context, game = self.context, self.context.running

        def go_on() -> "Move":
            return self.drop_previous(name)

        if game and game.log.count > _OPENING_RECORDS:
            return menu_routes.end_game(context, game, go_on, go_on)
        if self.store.current and not context.game:  # After a fault
            text = "The saved game cannot be played again after this. Its log is kept."
            return to(confirm(context, "Leave the game?", text, "Yes, leave it", go_on))
        return go_on()

    def drop_previous(self, name: str) -> "Move":
        """Ask before the log of the game before it is erased."""
        old = self.store.previous

        def go_on() -> "Move":
            return menu_routes.new_game(self.context, self.store, name)

        if not old or old.count <= _OPENING_AND_END_RECORDS:
            return go_on()
        title = cut(old.entry.title, _TITLE_LETTERS)
        text = "The game before last (%s). To keep it: umpire log --previous -o old.json" % title
        return to(confirm(self.context, "Erase an old log?", text, "Yes, erase it", go_on))

    def draw(self, canvas: "Canvas") -> None:
        self.text_lines = [] if self.library() else ["None yet. Connect a", "PC: umpire sync"]
        super().draw(canvas)
