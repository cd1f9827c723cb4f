"""Pages of text."""

from micropython import const

from umpire import keys
from umpire.ui.canvas import BODY, BODY_ROWS, FOOT, HEAD, wrap
from umpire.ui.screen import LEAVE, STAY, TOP, Move, Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterable

    from umpire.ui.canvas import Canvas
    from umpire.ui.context import Context
    from umpire.ui.screen import Step


class Notice(Screen):
    """Go turns the pages, and after the last does `then` or goes back. It keeps one page's lines."""

    def __init__(
        self, context: "Context", title: str, paragraphs: "Iterable[str]", then: "Step | None" = None
    ) -> None:
        super().__init__(context, title)
        self.paragraphs = paragraphs
        self.then = then
        self.seek(0)

    def seek(self, page: int) -> None:
        self.page = page
        self.lines = []
        count = 0
        for paragraph in self.paragraphs:
            for line in wrap(paragraph or " "):
                if count // BODY_ROWS == page:
                    self.lines.append(line)
                count += 1
        self.last = max(0, count - 1) // BODY_ROWS

    def press(self, key: int) -> Move:
        if key == keys.BACK:
            return LEAVE
        if key == keys.GO and self.page == self.last:
            return Move(TOP, None, self.then)
        step = -1 if key in (keys.UP, keys.LEFT) else 1
        self.seek(max(0, min(self.page + step, self.last)))
        return STAY

    def draw(self, canvas: "Canvas") -> None:
        paged = self.last > 0
        canvas.rule(HEAD, self.title, "%d/%d" % (self.page + 1, self.last + 1) if paged else "")
        top = BODY if paged or len(self.lines) >= BODY_ROWS - 1 else BODY + 1
        for row, line in enumerate(self.lines):
            canvas.line(top + row, line)
        canvas.rule(FOOT, "", "GO more" if self.page < self.last else "GO ok")


def warning(context: "Context", battery: bool) -> Notice:
    """That the battery is low, or else that the store is nearly full."""
    if battery:
        advice = "Plug in USB soon. The game is saved after every roll."
        return Notice(context, "Battery low", (context.read_only or advice,))
    advice = "End the game soon, or remove a scenario."
    if context.store and context.store.previous:
        advice = "Erase the old log under Menu, Device."
    return Notice(context, "Store nearly full", ("Nothing is lost. " + advice,))
