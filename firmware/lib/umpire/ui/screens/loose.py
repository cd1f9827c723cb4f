"""Free dice with no game. They are not kept."""

from micropython import const

from umpire import keys
from umpire.engine.stream import Seed, Stream
from umpire.game import free_dice
from umpire.game.free_dice import ACTION
from umpire.game.records import SEED_BYTES
from umpire.ui import lights, routes
from umpire.ui.canvas import FOOT, HEAD
from umpire.ui.forms import Form, ValueLine
from umpire.ui.screen import HOME, LEAVE, STAY, TOP, Move, Screen, to
from umpire.ui.screens.dice import settings

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from umpire.ui.canvas import Canvas
    from umpire.ui.context import Context


class LooseForm(Form):
    foot = "GO roll"

    def __init__(self, context: "Context") -> None:
        self.inputs = [ValueLine(setting) for setting in settings()]
        super().__init__(context, ACTION.title, self.inputs)

    def press(self, key: int) -> Move:
        """No screen lies below it. Going home lets go of its code."""
        return HOME if key == keys.BACK else super().press(key)

    def submit(self) -> Move:
        return to(LooseResult(self.context, [line.value for line in self.inputs]))


class LooseResult(Screen):
    is_result = True

    def __init__(self, context: "Context", inputs: "list[int]") -> None:
        super().__init__(context, ACTION.title)
        self.inputs = inputs
        dice = Stream(Seed(context.hardware.entropy(SEED_BYTES), ""), ACTION.name, 0)
        self.events = free_dice.resolve(inputs, dice).public
        self.layout = routes.loose_layout(self.events, 0)
        self.lights = lights.MOODS[self.layout.mood]

    def press(self, key: int) -> Move:
        if key in keys.VERTICAL:
            page = (self.layout.page + keys.VERTICAL[key]) % self.layout.page_count
            self.layout = routes.loose_layout(self.events, page)
            return STAY
        if key == keys.GO:
            return Move(TOP, LooseResult(self.context, self.inputs))
        return LEAVE

    def draw(self, canvas: "Canvas") -> None:
        pages = self.layout.page_count
        canvas.rule(HEAD, self.title)
        self.layout.draw(canvas)
        canvas.rule(FOOT, "%d/%d" % (self.layout.page + 1, pages) if pages > 1 else "", "GO again")
