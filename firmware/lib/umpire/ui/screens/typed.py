"""Typing in the faces of real dice."""

from micropython import const

from umpire import keys
from umpire.engine import codes
from umpire.ui import font
from umpire.ui.canvas import COLUMNS, FOOT, HEAD
from umpire.ui.screen import LEAVE, STAY, Screen, leave_then

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from umpire.engine.events import Wanted
    from umpire.ui.canvas import Canvas
    from umpire.ui.context import Context
    from umpire.ui.screen import Move

_MANY_FACES = const(20)  # With more, up and down go in tens.


class Entry(Screen):
    leads_to_result = True

    def __init__(
        self, context: "Context", title: str, wanted: "Wanted", done: "Callable[[list[int]], Move]"
    ) -> None:
        super().__init__(context, title)
        self.has_secrets = self.unlocks = wanted.audience != codes.PUBLIC
        self.wanted = wanted
        self.done = done
        self.faces = wanted.faces if isinstance(wanted.faces, range) else sorted(set(wanted.faces))
        self.at = (len(self.faces) - 1) // 2
        self.typed: "list[int]" = []
        self.names = context.game.pack.names(wanted.die) if context.game else []

    def press(self, key: int) -> "Move":
        if not self.context.may_see(self.wanted.audience):
            return super().press(key)
        if key == keys.BACK:
            if not self.typed:
                return LEAVE
            self.typed.pop()
        elif key == keys.GO:
            if self.wanted.number:
                self.typed.append(self.faces[self.at])
            if len(self.typed) == self.wanted.number:
                return leave_then(lambda: self.done(self.typed))
        elif key in keys.HORIZONTAL:
            self.turn(keys.HORIZONTAL[key])
        else:
            self.turn(-keys.VERTICAL[key] * (10 if len(self.faces) > _MANY_FACES else 1))
        return STAY

    def turn(self, step: int) -> None:
        self.at = (self.at + step) % max(1, len(self.faces))

    def show(self, face: int) -> str:
        return self.names[face] if self.names else str(face)

    def draw(self, canvas: "Canvas") -> None:
        if not self.context.may_see(self.wanted.audience):
            canvas.rule(HEAD, "Real dice")
            canvas.large(2, "SECRET")
            canvas.centre(5, "Hold peek to type")
            canvas.rule(FOOT, font.LOCK + "PEEK")
            return
        faces, typed = self.faces, self.typed
        canvas.rule(HEAD, self.title, "TYPED")
        if not faces:
            canvas.centre(3, "No dice are needed")
            canvas.rule(FOOT, "", "GO ok")
            return
        ends = "" if self.names else ": %d to %d" % (faces[0], faces[-1])
        canvas.centre(1, "Die %d of %d%s" % (len(typed) + 1, self.wanted.number, ends))
        canvas.large(3, "%s %s %s" % (font.LEFT, self.show(faces[self.at]), font.RIGHT))
        canvas.centre(6, " ".join([self.show(face) for face in typed[-COLUMNS:]])[-COLUMNS:])
        canvas.rule(FOOT, "", "GO enter")
