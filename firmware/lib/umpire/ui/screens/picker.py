"""A long list of an input's values, in pages that keep each group together."""

from micropython import const

from umpire import keys
from umpire.engine.pack import Kind
from umpire.ui import font
from umpire.ui.canvas import BODY, BODY_ROWS, FOOT, HEAD
from umpire.ui.screen import LEAVE, STAY, Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from umpire.ui.canvas import Canvas
    from umpire.ui.inputs import InputLine
    from umpire.ui.screen import Move


class Picker(Screen):
    """Up and down go through the list, left and right turn the page, and go chooses."""

    leads_to_result = True

    def __init__(self, line: "InputLine", offered: "Sequence[int]") -> None:
        super().__init__(line.form.context, line.label)
        self.needs_peek = line.form.has_secrets
        self.line = line
        self.offered = offered
        self.cursor = len([value for value in offered if value < line.value]) % len(offered)
        self.pack = line.form.game.pack
        kind = Kind(self.pack, line.variable.kind) if line.variable.kind >= 0 else None
        self.kind = kind if kind and kind.group_kind >= 0 else None
        self.starts = self.split()

    def split(self) -> "list[int]":
        """Where each page starts, and the last ends. Small groups share a page. A large one has several."""
        starts, start = [0], 0
        count = len(self.offered)
        for end in range(1, count + 1):
            if end == count or self.group(end) != self.group(start):
                if end - starts[-1] > BODY_ROWS:
                    pages = (end - start + BODY_ROWS - 1) // BODY_ROWS
                    starts += [
                        start + (end - start) * page // pages for page in range(0 if start else 1, pages)
                    ]
                start = end
        return starts + [count]

    def group(self, number: int) -> int:
        return self.kind.groups[self.offered[number]] if self.kind else 0

    def page(self) -> int:
        return len([start for start in self.starts if start <= self.cursor]) - 1

    def press(self, key: int) -> "Move":
        starts, form = self.starts, self.line.form
        if key in keys.VERTICAL:
            self.cursor = (self.cursor + keys.VERTICAL[key]) % len(self.offered)
        elif key in keys.HORIZONTAL:
            row = self.cursor - starts[self.page()]
            page = (self.page() + keys.HORIZONTAL[key]) % (len(starts) - 1)
            self.cursor = min(starts[page] + row, starts[page + 1] - 1)
        elif key == keys.GO:
            self.line.enter(self.offered[self.cursor])
            form.settle()
            if self.line is not form.inputs[-1]:
                form.cursor += 1
        return LEAVE if key in (keys.GO, keys.BACK) else STAY

    def draw(self, canvas: "Canvas") -> None:
        variable, page = self.line.variable, self.page()
        start, end = self.starts[page : page + 2]
        group = ""
        if self.kind:
            group = self.pack.label(Kind(self.pack, self.kind.group_kind).labels, self.group(self.cursor))
        canvas.rule(HEAD, self.title, group)
        for number in range(start, end):
            canvas.line(BODY + number - start, variable.show(self.offered[number]))
        canvas.select(BODY + self.cursor - start)
        canvas.rule(FOOT, "%s%d/%d%s" % (font.LEFT, page + 1, len(self.starts) - 1, font.RIGHT), "GO choose")
