"""The device's own screens: brightness, the self-test and what is stored."""

from micropython import const

from umpire import VERSION, keys
from umpire.engine import codes
from umpire.game.game import Refused
from umpire.ui import lights, menu_routes, routes
from umpire.ui.canvas import BODY, FOOT, HEAD, cut
from umpire.ui.forms import Form, Setting, ValueLine
from umpire.ui.screen import LEAVE, STAY, Screen, to
from umpire.ui.screens.listing import Menu, confirm

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from umpire.ports import Hardware
    from umpire.ui.canvas import Canvas
    from umpire.ui.context import Context
    from umpire.ui.screen import Move
    from umpire.ui.screens.listing import Item

_BATTERY_BARS = const(5)
_BRIGHTEST = const(4)
_TITLE_LETTERS = const(18)  # What a line holds between brackets, before a full stop
_COLOURS = const((("red", (255, 0, 0)), ("green", (0, 255, 0)), ("blue", (0, 0, 255))))
_KEY_ROWS = const(4)
_WIDTH = const(128)
_PASSED = const("KEYS OK")
_PROMPT = const("press all")
_TWO_KEYS = const("%-11s%s")


def device_menu(context: "Context") -> Screen:
    items: "list[Item]" = [
        ("Brightness", lambda: to(Brightness(context))),
        ("Self-test", lambda: to(SelfTest(context))),
        ("Battery and version", lambda: about(context)),
        ("Erase the old log", lambda: remove(context)),
    ]
    store = context.store
    if store and store.kept:
        items.append(("Erase a campaign", lambda: menu_routes.campaign(context, store)))
    return Menu(context, "Device", items)


def battery(hardware: "Hardware") -> str:
    level = hardware.battery_mv()
    if level is None:
        return "USB, or no gauge"
    empty, full = hardware.battery_empty_mv, hardware.battery_full_mv
    bars = max(0, min(_BATTERY_BARS * (level - empty) // (full - empty), _BATTERY_BARS))
    volts, millivolts = divmod(level, 1000)
    return "Battery %d.%02d V %s" % (volts, millivolts // 10, "#" * bars + "-" * (_BATTERY_BARS - bars))


def about(context: "Context") -> "Move":
    lines = [battery(context.hardware), "Firmware " + VERSION, context.hardware.board_id.replace("_", " ")]
    if context.store:
        # Whole tens of KB: the exact figure would tell how long the last secret was.
        lines.append("Store: %d KB free" % (context.store.room() // 10240 * 10))
    return to(routes.notice(context, "Device", lines))


def remove(context: "Context") -> "Move":
    store = context.store
    if context.read_only or not (store and store.previous):
        raise Refused(context.read_only or "There is no old log.")

    def erase() -> "Move":
        routes.keeper(store).drop_previous()
        return STAY

    title = cut(store.previous.entry.title, _TITLE_LETTERS)
    text = "The game before this (%s). To keep it: umpire log --previous -o old.json" % title
    return to(confirm(context, "Erase the old log?", text, "Yes, erase it", erase))


class Brightness(Form):
    foot = "GO save"
    allows_undo = False
    lights = lights.MOODS[codes.GOOD]

    def __init__(self, context: "Context") -> None:
        self.levels = [
            ValueLine(Setting(label, 1, _BRIGHTEST), level)
            for label, level in zip(("Screen", "Lights"), context.brightness())
        ]
        super().__init__(context, "Brightness", self.levels)

    def chosen(self) -> bytes:
        return bytes([line.value for line in self.levels])

    def press(self, key: int) -> "Move":
        move = super().press(key)
        self.context.dim(self.context.brightness() if key == keys.BACK else self.chosen())
        return move

    def submit(self) -> "Move":
        if self.context.store and not self.context.read_only:
            routes.keeper(self.context.store).save_settings(self.chosen())
        return LEAVE


class SelfTest(Screen):
    """Each key marks its name, and turns the lights to the next colour. The seventh fills the panel."""

    raw_keys = True
    allows_undo = False

    def __init__(self, context: "Context") -> None:
        super().__init__(context, "Self-test")
        self.pressed: "set[int]" = set()
        self.count = 0

    def done(self) -> bool:
        return len(self.pressed) == len(keys.NAMES)

    def press(self, key: int) -> "Move":
        if self.done() or (key == keys.BACK and key in self.pressed):
            return LEAVE
        self.pressed.add(key)
        self.count += 1
        return STAY

    def draw(self, canvas: "Canvas") -> None:
        colour_name, colour = _COLOURS[self.count % len(_COLOURS)]
        self.lights = (colour,) * lights.COUNT
        if self.done():
            canvas.large(2, _PASSED)
            canvas.centre(5, "All else is lit?")
            for page in range(FOOT + 1):
                canvas.select(page)
            return
        canvas.rule(HEAD, self.title, _PROMPT)
        boxes = [
            ("[x]" if key in self.pressed else "[ ]") + " " + name for key, name in enumerate(keys.NAMES)
        ]
        for row, (left, right) in enumerate(zip(boxes[:_KEY_ROWS], boxes[_KEY_ROWS:] + [""])):
            canvas.line(BODY + row, _TWO_KEYS % (left, right))
        canvas.line(5, "Five lights: " + colour_name)
        canvas.line(6, battery(self.context.hardware))
        canvas.rule(FOOT, "", "BACK twice exits")
        _draw_border(canvas.frame)


def _draw_border(frame: bytearray) -> None:
    """A panel that is taken for the wrong kind loses one edge of this, since its picture is shifted."""
    for at in range(0, len(frame), _WIDTH):
        frame[at] = frame[at + _WIDTH - 1] = 0xFF
    for x in range(_WIDTH):
        frame[x] |= 0x01
        frame[len(frame) - _WIDTH + x] |= 0x80
