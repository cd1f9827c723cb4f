"""Sets a result out in pages: the verdict, the dice and the lines.

A result may run to hundreds of rows, so they are made as they are wanted, and one page of them is kept.
"""

from micropython import const

from umpire.engine import codes
from umpire.engine.events import Line
from umpire.ui.canvas import BODY, BODY_ROWS, COLUMNS, first, wrap
from umpire.ui.dice import Row, groups_of, large_rows, small_rows

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator

    from umpire.engine.events import Event
    from umpire.engine.pack import Pack
    from umpire.ui.canvas import Canvas
    from umpire.ui.dice import Group

    Events = Callable[[], Iterable[Event]]  # Each call goes through them afresh.

_FEW = const(16)  # Events
_MOST_HEADLINE_ROWS = const(2)
_SHORT_HEADLINE_LETTERS = const(10)


class _HeadlineRow(Row):
    height = 2

    def __init__(self, text: str, wide: bool) -> None:
        self.text = text
        self.wide = wide

    def draw(self, canvas: "Canvas", page: int) -> None:
        canvas.large(page, self.text, self.wide)


class _TextRow(Row):
    has_words = True

    def __init__(self, text: str) -> None:
        self.text = text
        self.centred = False

    def draw(self, canvas: "Canvas", page: int) -> None:
        if self.centred:
            canvas.centre(page, self.text)
        else:
            canvas.line(page, self.text)


class Layout:
    """One page of a result. It keeps nothing of the others, and no event."""

    def __init__(self, pack: "Pack | None", events: "Events", default: str, page: int) -> None:
        """`default` is the headline of a result that has no words. Free dice need no pack."""
        few = first(events(), _FEW + 1)
        source = events if len(few) > _FEW else lambda: few  # Reading them again takes time.
        if source is events:
            few.clear()
        words = _Words(pack, source, default)
        self.mood = words.mood
        self.prompts = words.prompts
        self.page = page
        self.rows: "list[Row]" = []
        self.last_with_words = number = used = 0
        for rows in parts(words, lambda: groups_of(source(), pack)):
            for row in rows:
                if used + row.height + row.leads > BODY_ROWS:
                    number, used = number + 1, 0
                used += row.height
                if number == page:
                    self.rows.append(row)
                if row.has_words:
                    self.last_with_words = number
        self.page_count = number + 1

    def draw(self, canvas: "Canvas") -> None:
        rows = self.rows
        page = BODY + (BODY_ROWS - height(rows)) // 2 if self.page_count == 1 else BODY
        for row in rows:
            if isinstance(row, _TextRow):
                row.centred = isinstance(rows[0], _HeadlineRow)
            row.draw(canvas, page)
            page += row.height


def parts(words: "_Words", groups: "Callable[[], Iterator[Group]]") -> "tuple[Iterable[Row], ...]":
    """The headline, the dice and the lines, in the order in which they are shown."""
    few = first(words.rows(), BODY_ROWS + 1)
    lines = few if len(few) <= BODY_ROWS else words.rows()
    room = BODY_ROWS - height(words.top) - len(few)
    large = large_rows(groups(), room)
    # What the players must do comes before dice that would push it off the first page.
    if words.top and height(large or first(small_rows(groups()), BODY_ROWS + 1)) <= room:
        return words.top, large or small_rows(groups()), lines
    return words.top, lines, large or small_rows(groups())


class _Words:
    """A result's lines. The one that heads it is in `top`, if it fits there."""

    def __init__(self, pack: "Pack | None", events: "Events", default: str) -> None:
        self.pack = pack
        self.events = events
        self.mood = codes.VERDICT
        self.taken: "int | None" = None  # The number of the line that is the headline
        # The last line of each style that is not for showing here
        self.prompts = {
            each.style: each.phrase for each in events() if isinstance(each, Line) and each.style < codes.LINE
        }
        headline = self._take_verdict() or self._take_first_line(default)
        parts = first(wrap(headline), _MOST_HEADLINE_ROWS + 1)
        fits = len(parts) <= _MOST_HEADLINE_ROWS
        self.top: "list[Row]" = [_HeadlineRow(part, len(parts) == 1) for part in parts] if fits else []
        self.headline = "" if fits else headline

    def lines(self) -> "Iterator[Line]":
        return (event for event in self.events() if isinstance(event, Line) and event.style >= codes.LINE)

    def rows(self) -> "Iterator[Row]":
        for part in wrap(self.headline):
            yield _TextRow(part)
        for number, line in enumerate(self.lines()):
            for part in wrap(self.text(line)) if number != self.taken else ():
                yield _TextRow(part)

    def text(self, line: Line) -> str:
        return self.pack.expand(line.phrase) if self.pack else line.phrase.decode()

    def _take_verdict(self) -> str:
        for number, line in enumerate(self.lines()):
            if line.style != codes.LINE:
                self.mood = line.style
                if line.phrase:
                    self.taken = number
                    return self.text(line)
        return ""

    def _take_first_line(self, default: str) -> str:
        """Without a verdict the first line is the headline, unless it would crowd out the others."""
        lines = first(self.lines(), BODY_ROWS)
        if not lines:
            return default
        text = self.text(lines[0])
        longest = COLUMNS if len(lines) < BODY_ROWS - 1 else _SHORT_HEADLINE_LETTERS
        if len(lines) > 1 and len(text) > longest:
            return ""
        self.taken = 0
        return text


def height(rows: "list[Row]") -> int:
    return sum([row.height for row in rows])
