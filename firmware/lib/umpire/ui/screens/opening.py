"""Beginning a game: its options, the opening code, the cut and the side codes."""

from micropython import const

from umpire.engine import codes
from umpire.engine.pack import Pack
from umpire.game import snapshot
from umpire.game.game import Refused
from umpire.game.lifecycle import first_state, make_header, opening_code
from umpire.game.records import SEED_BYTES
from umpire.store.volume import StoreError, open_pack
from umpire.ui import menu_routes
from umpire.ui.canvas import FOOT, HEAD
from umpire.ui.forms import Form, Setting, ValueLine
from umpire.ui.screen import Move, to

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from array import array
    from collections.abc import Sequence

    from umpire.store.store import Store
    from umpire.ui.canvas import Canvas
    from umpire.ui.context import Context
    from umpire.ui.screen import Screen

_HIGHEST_CUT = const(9999)


class Plan:
    """A game that has not begun. Nothing is written until it does."""

    def __init__(self, context: "Context", store: "Store", name: str) -> None:
        self.context = context
        self.store = store
        try:
            self.entry = store.entry(name)
            self.pack = Pack(open_pack(store.volume, self.entry))
        except StoreError as error:
            raise Refused(str(error))
        self.options = [ValueLine(variable) for variable in self.pack.action(codes.SETUP).variables()]
        self.seed = context.hardware.entropy(SEED_BYTES)

    def chosen(self) -> "list[int]":
        return [line.value for line in self.options]

    def set_up(self) -> "array[int]":
        options = self.chosen()
        return menu_routes.set_up(self.pack, options, first_state(self.pack, options))

    def is_stale(self) -> bool:
        return self.entry not in self.store.library

    def first_screen(self) -> "Move":
        return to(Options(self, self.options) if self.options else self.opening())

    def opening(self) -> "Screen":
        """What follows the options."""
        return Opening(self)

    def first(self, cut: str, side_codes: "Sequence[int]") -> "tuple[bytes, bytes, bytes]":
        """The header, the snapshot and, if it carries a campaign on, the state."""
        stored = snapshot.first(self.set_up(), self.pack, side_codes)
        return make_header(self.seed, cut, self.chosen()), stored, b""

    def begin(self, cut: str, side_codes: "Sequence[int]") -> "Move":
        if self.context.read_only:
            raise Refused(self.context.read_only)
        self.context.drop_caches()
        self.pack.drop_cache()
        return menu_routes.start_game(self.context, self.store, self.entry.name, *self.first(cut, side_codes))


class Options(Form):
    foot = "GO next"
    allows_undo = False

    def __init__(self, plan: Plan, lines: "list[ValueLine]") -> None:
        super().__init__(plan.context, plan.pack.title, lines)
        self.plan = plan

    def is_stale(self) -> bool:
        return self.plan.is_stale()

    def submit(self) -> "Move":
        self.plan.set_up()  # The options may be refused.
        return to(self.plan.opening())


class Opening(Options):
    """The code comes before the cut, so neither the device nor its owner can choose the dice."""

    def __init__(self, plan: Plan) -> None:
        self.cut = ValueLine(Setting("Opponent's cut", 0, _HIGHEST_CUT, 0, "none"))
        self.coded = ValueLine(Setting("Secrets", 0, 1, 0, "umpire,side codes"))
        super().__init__(plan, [self.cut, self.coded] if plan.pack.sides else [self.cut])
        self.code = opening_code(make_header(plan.seed, "", ()))

    def submit(self) -> "Move":
        plan, cut = self.plan, str(self.cut.value or "")
        if not self.coded.value:
            return plan.begin(cut, ())
        sides = plan.pack.texts(plan.pack.sides)
        return menu_routes.choose_codes(self.context, sides, lambda chosen: plan.begin(cut, chosen))

    def draw(self, canvas: "Canvas") -> None:
        canvas.rule(HEAD, self.title)
        canvas.centre(1, "Opening code")
        canvas.large(2, self.code)
        self.draw_rows(canvas, 5, 2)
        canvas.rule(FOOT, "", "GO begin")
