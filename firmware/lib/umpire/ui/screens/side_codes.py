"""Each side chooses its code, as a game without an umpire begins."""

from micropython import const

from umpire.ui.screen import to
from umpire.ui.screens.handover import CodeEntry
from umpire.ui.screens.notice import Notice

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from umpire.ui.context import Context
    from umpire.ui.screen import Move


class Choosing:
    def __init__(self, context: "Context", sides: "list[str]", then: "Callable[[list[int]], Move]") -> None:
        self.context = context
        self.sides = sides
        self.then = then
        self.chosen: "list[int]" = []

    def ask(self) -> "Move":
        """Ask the next side that has no code."""
        if len(self.chosen) == len(self.sides):
            return self.then(self.chosen)
        return to(CodeEntry(self.context, self.side(), "Choose a secret code", self.again))

    def side(self) -> str:
        return self.sides[len(self.chosen)]

    def again(self, first: int) -> "Move":
        return to(CodeEntry(self.context, self.side(), "And once more", lambda code: self.check(first, code)))

    def check(self, first: int, code: int) -> "Move":
        if first == code:
            self.chosen.append(first)
            return self.ask()
        notice = Notice(self.context, self.side(), ("The two codes differ. Choose one again.",), self.ask)
        notice.allows_undo = False
        return to(notice)
