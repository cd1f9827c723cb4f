"""The log, newest first."""

from micropython import const

from umpire import keys
from umpire.engine import codes
from umpire.engine.events import phrases
from umpire.game import records
from umpire.game.records import decode
from umpire.ui import routes
from umpire.ui.canvas import BODY, BODY_ROWS, COLUMNS, FOOT, HEAD, cut
from umpire.ui.screen import STAY, to
from umpire.ui.screens.entries import describe, subject
from umpire.ui.screens.listing import Listing

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from umpire.game.game import Game
    from umpire.game.records import Record
    from umpire.ui.canvas import Canvas
    from umpire.ui.context import Context
    from umpire.ui.screen import Move

_STEPS = {keys.UP: -1, keys.DOWN: 1, keys.LEFT: -BODY_ROWS, keys.RIGHT: BODY_ROWS}
_LONGEST_SUMMARY = const(10)
_UNDONE = const("UNDONE")
_BY_HAND = const("BY HAND")
_OVERRULED = const("OVERRULED")
_ASKED = const("ASKED")


class LogScreen(Listing):
    def __init__(self, context: "Context", game: "Game") -> None:
        super().__init__(context, "Log")
        self.game = game
        self.length = self.scanned = game.log.count
        self.undone = bytearray(self.length // 8 + 1)  # A bit for each record

    def count(self) -> int:
        return self.length

    def _was_undone(self, index: int) -> bool:
        """An undo comes after what it undid, so reading down from the newest finds it in time."""
        while self.scanned > index:
            self.scanned -= 1
            stored = self.game.log.read(self.scanned)
            if records.kind_of(stored) == records.UNDO:
                byte, bit = divmod(decode(stored).subject, 8)
                self.undone[byte] |= 1 << bit
        byte, bit = divmod(index, 8)
        return self.undone[byte] & 1 << bit != 0

    def mark(self, index: int, record: "Record") -> str:
        if self._was_undone(index):
            return _UNDONE
        if record.kind == records.CORRECTION:
            return _BY_HAND
        if record.kind == records.REFUSAL:
            return "REFUSED"
        if phrases(record.events(), codes.CAUTION):
            return _OVERRULED
        if record.flags & records.TYPED:
            return "TYPED"
        return _ASKED if record.question else ""

    def row(self, number: int) -> "tuple[str, str]":
        index = self.length - 1 - number
        record = self.game.record(index)
        title, summary = describe(self.game.pack, record)
        right = self.mark(index, record) or (summary if len(summary) <= _LONGEST_SUMMARY else "")
        return "%d %s" % (index + 1, "Game begins" if record.is_opening(index) else title), right

    def press(self, key: int) -> "Move":
        if key not in _STEPS:
            return super().press(key)
        self.cursor = max(0, min(self.cursor + _STEPS[key], self.length - 1))
        return STAY

    def choose(self, number: int) -> "Move":
        game, index = self.game, self.length - 1 - number
        record = game.record(index)
        if not record.is_result():
            title, summary = describe(game.pack, record)
            return to(routes.notice(self.context, title, "Turn %d. %s" % (record.turn, summary)))
        view = routes.logged_result(self.context, game, record)
        if self._was_undone(index):
            view.tag = _UNDONE
        return to(view)

    def draw(self, canvas: "Canvas") -> None:
        """The foot says what the entry under the cursor was about, and a result too long for its row."""
        canvas.rule(HEAD, self.title, self.draw_rows(canvas, BODY, BODY_ROWS))
        if self.length:
            pack, record = self.game.pack, self.game.record(self.length - 1 - self.cursor)
            about, (_, summary) = subject(pack, record), describe(pack, record)
            if len(summary) <= _LONGEST_SUMMARY:
                summary = ""
            elif summary.startswith(about):
                about = ""
            room = COLUMNS - len(about) - bool(about)
            canvas.rule(FOOT, about, cut(summary, room) if room >= _LONGEST_SUMMARY else "")
