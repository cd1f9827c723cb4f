"""Picking the dice to reroll. Left and right move the cursor, and up or down marks a die."""

from micropython import const

from umpire import keys
from umpire.engine import codes
from umpire.engine.picking import offer
from umpire.engine.run import run
from umpire.game import records, rolls
from umpire.ui import font
from umpire.ui.canvas import BODY, FOOT, HEAD, first, glyphs, inverted
from umpire.ui.dice import dice_of
from umpire.ui.screen import ALL_BUT_FIRST, STAY, TOP, Move, Screen
from umpire.ui.screens.result import View

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from umpire.game.records import Record
    from umpire.ui.canvas import Canvas, Picture
    from umpire.ui.screens.result import Rolling

_ROW_WIDTH = const(130)  # The last die's gap may fall off the edge.
_GAP = const(2)
_ROW_HEIGHT = const(3)  # A die, and its mark below
_ROWS = const(2)


def first_screen(rolling: "Rolling", record: "Record") -> Screen:
    """Whatever else the action has told so far is shown first."""
    told = (event for event in record.events() if event.style != codes.CAUTION)
    alone = len(first(told, 2)) == 1 and not record.flags & records.HINTED
    return Picking(rolling, record) if alone else _SoFar(rolling, record)


class _SoFar(View):
    def __init__(self, rolling: "Rolling", record: "Record") -> None:
        super().__init__(rolling.context, rolling.game, rolling.action, record)
        self.rolling = rolling

    def press(self, key: int) -> Move:
        if key == keys.BACK:
            return Move(ALL_BUT_FIRST)
        if key != keys.GO:
            return super().press(key)
        if self.shows_secret() and self.context.unlocked:
            return self.read_on(STAY)
        if self.shows_secret() or self.public.page < self.public.last_with_words:
            return self.turn_page(1)
        return Move(TOP, Picking(self.rolling, self.record))

    def draw_foot(self, canvas: "Canvas", marks: str) -> None:
        canvas.rule(FOOT, marks, "GO more" if self.public.page < self.public.last_with_words else "GO pick")


class Picking(Screen):
    is_result = leads_to_result = True
    repeats = False

    def __init__(self, rolling: "Rolling", record: "Record") -> None:
        game, action = rolling.game, rolling.action
        self.rolling = rolling
        self.record = record
        self.typed = record.typed[:] if record.flags & records.TYPED else None
        # The record holds neither the limit nor the policy, so the rules are run as far as the pause.
        rolling.context.drop_caches()  # The heap holds this screen beside all the code of a roll.
        dice = rolls.dice(game, action, record, self.typed)
        throw, self.most, self.chosen = offer(
            game.pack, run(game.pack, action, record.inputs, game.state, dice)
        )
        super().__init__(rolling.context, "Reroll " + game.pack.text(game.pack.caption(throw.source)))
        self.throw = throw
        self.cursor = 0
        self.rows: "list[list[int]]" = []  # The places of each row's dice
        left = 0
        for at, (upper, _) in enumerate(self.pictures()):
            if len(upper) > left:
                self.rows.append([])
                left = _ROW_WIDTH
            self.rows[-1].append(at)
            left -= len(upper)

    def pictures(self) -> "list[Picture]":
        """They are not kept here, so that dropping the caches frees them."""
        return dice_of(self.throw, self.throw.faces, self.rolling.game.pack.names(self.throw.die))

    def press(self, key: int) -> Move:
        chosen = self.chosen
        if key == keys.GO:
            self.context.drop_caches()
            return self.rolling.roll(self.record.inputs + [sum([1 << at for at in chosen])], self.typed, TOP)
        if key in keys.HORIZONTAL:
            self.cursor = (self.cursor + keys.HORIZONTAL[key]) % len(self.throw.faces)
        elif key not in keys.VERTICAL:
            return Move(ALL_BUT_FIRST)
        elif self.cursor in chosen:
            chosen.remove(self.cursor)
        else:
            # At the limit, the policy's least wanted die gives way, and then the player's earliest.
            self.chosen = ([self.cursor] + chosen)[: self.most]
        return STAY

    def draw(self, canvas: "Canvas") -> None:
        rows, pictures = self.rows, self.pictures()
        page = len([row for row in rows if row[-1] < self.cursor]) // _ROWS
        pages = " %d/%d" % (page + 1, (len(rows) - 1) // _ROWS + 1) if len(rows) > _ROWS else ""
        canvas.rule(HEAD, self.title, "max %d%s" % (self.most, pages))
        y = BODY + 1 if len(rows) == 1 else BODY
        for row in rows[page * _ROWS : (page + 1) * _ROWS]:
            x = max(0, _ROW_WIDTH - sum([len(pictures[at][0]) for at in row])) // 2
            for at in row:
                upper, lower = pictures[at]
                canvas.put(x, y, upper)
                canvas.put(x, y + 1, lower)
                canvas.put(x, y + 2, self.mark(at, min(len(upper), _ROW_WIDTH) - _GAP))
                x += len(upper)
            y += _ROW_HEIGHT
        go = "GO reroll %d" % len(self.chosen) if self.chosen else "GO keep all"
        canvas.rule(FOOT, font.UP + font.DOWN + "mark", go)

    def mark(self, at: int, width: int) -> bytes:
        """An X if the die is chosen. The cursor is a bar."""
        blank, sign = bytes(width), "X" if at in self.chosen else font.UP * (at == self.cursor)
        strip = (blank[: (width - font.WIDTH) // 2 + 1] + glyphs(sign) + blank)[:width]
        return inverted(strip) if at == self.cursor else strip
