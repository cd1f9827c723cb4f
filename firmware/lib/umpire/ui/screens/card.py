"""One unit on one screen, as its roster's card lays it out."""

from micropython import const

from umpire import keys
from umpire.engine.events import Line
from umpire.engine.pack import Action
from umpire.ui import font, routes
from umpire.ui.canvas import BODY, BODY_ROWS, FOOT, HEAD, wrap
from umpire.ui.screen import STAY, Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from umpire.ui.canvas import Canvas
    from umpire.ui.screen import Move
    from umpire.ui.screens.units import Roster

_UNLISTED = const(-1)  # The number of an action that is not among the pack's own


class Card(Screen):
    """It shows the unit under the list's cursor. Its lines are made as it is drawn, so it keeps no secret."""

    def __init__(self, listing: "Roster", item: int) -> None:
        super().__init__(listing.context, "")
        self.listing = listing
        self.action = Action(listing.game.pack, _UNLISTED, item)
        self.first: "int | None" = None  # The line at the top, once it has been scrolled
        self.peeking = False

    def lines(self) -> "Iterator[str]":
        """The open ones, and then the whispers that may be seen now."""
        listing = self.listing
        outcome = routes.look(listing.game, self.action, [listing.units[listing.cursor]])
        self.has_secrets = outcome.hinted
        for event in outcome.public + outcome.secret:
            if isinstance(event, Line) and self.context.may_see(event.audience):
                yield from wrap(listing.game.pack.expand(event.phrase) or " ")

    def press(self, key: int) -> "Move":
        listing = self.listing
        if key == keys.GO:
            return listing.correct(listing.cursor)
        if key in keys.HORIZONTAL:
            listing.cursor = (listing.cursor + keys.HORIZONTAL[key]) % listing.count()
            self.first = None
        elif key in keys.VERTICAL:
            self.first = (self.first or 0) + keys.VERTICAL[key]
        else:
            return super().press(key)
        return STAY

    def draw(self, canvas: "Canvas") -> None:
        lines = list(self.lines())
        last = max(0, len(lines) - BODY_ROWS)
        # Peek brings the whispers into view. How far they were scrolled must not show after it.
        if self.first is None or self.peeking != self.context.peeking:
            self.peeking = self.context.peeking
            self.first = last if self.peeking and self.has_secrets else 0
        self.first = first = max(0, min(self.first, last))
        for row, text in enumerate(lines[first : first + BODY_ROWS]):
            canvas.line(BODY + row, text)
        name, _ = self.listing.row(self.listing.cursor)
        canvas.rule(HEAD, name)
        marks = (font.UP if first else "") + (font.DOWN if first < last else "")
        marks += self.peek_mark()
        foot = "GO read" if self.listing.game.ended else "GO correct"
        canvas.rule(FOOT, marks, foot if self.listing.fields.numbers else "")
