"""The game screen: the turn, the standing conditions and the actions."""

from micropython import const

from umpire import keys
from umpire.engine import codes
from umpire.engine.events import Line
from umpire.engine.pack import Kind
from umpire.ui import font, routes
from umpire.ui.canvas import BODY, COLUMNS, FOOT, HEAD, first, wrap
from umpire.ui.screen import NOTHING, STAY, Move, Rows

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from umpire.game.game import Game
    from umpire.ui.canvas import Canvas
    from umpire.ui.context import Context

_MENU = const(-2)  # In the list of actions
_MOST_CONDITIONS = const(2)
_CROWDED_CACHE_BYTES = const(1024)


def resumed(context: "Context", with_result: bool) -> Move:
    """The first screens of the saved game."""
    context.load_game()
    game = context.running
    if not game:
        return STAY
    if game.state[codes.STAGE] == codes.NOT_BEGUN and not game.paused() and not context.read_only:
        routes.roll(game, game.pack.action(codes.NEXT), [], None, False)  # What falls due as the game begins
    then = (lambda: routes.last_result(context, game)) if with_result else None
    return Move(NOTHING, GameScreen(context, game), then)


class GameScreen(Rows):
    leads_to_result = True

    def __init__(self, context: "Context", game: "Game") -> None:
        super().__init__(context, "")
        self.game = game
        self.seen: "int | None" = None  # How many records the game had when the rest was worked out
        self.clock: "tuple[int, int] | None" = None
        self.actions: "list[int]" = []
        self.status: "list[str]" = []

    def refresh(self) -> None:
        game, pack = self.game, self.game.pack
        if self.seen == game.log.count:
            return
        self.seen = game.log.count
        hidden = []
        conditions: "list[str]" = []
        for event in routes.look(game).public:
            if isinstance(event, Line) and event.style == codes.HIDE:
                hidden.append(event.phrase)
            elif isinstance(event, Line) and len(conditions) < _MOST_CONDITIONS:
                conditions += first(wrap(pack.expand(event.phrase)), _MOST_CONDITIONS)
        self.status = [pack.label(pack.phases, game.state[codes.PHASE])] if pack.phases else []
        self.status += conditions[:_MOST_CONDITIONS]
        clock = game.state[codes.TURN], game.state[codes.PHASE]
        chosen = self.actions[self.cursor] if clock == self.clock else None  # A new phase starts at the top.
        self.clock = clock
        self.actions = self.offered(hidden)
        self.cursor = self.actions.index(chosen) if chosen in self.actions else 0

    def offered(self, hidden: "list[bytes]") -> "list[int]":
        """This phase's actions, then the clock, then the others."""
        pack, phase = self.game.pack, self.game.state[codes.PHASE]
        now, later = [], []
        for number in range(codes.FIRST_ACTION, len(pack.actions)):
            if hidden and b"%d" % number in hidden:
                continue
            if not pack.phases or phase in list(pack.numbers(pack.action_item(number).phases)):
                now.append(number)
            else:
                later.append(number)
        return now + [codes.NEXT] + later + [_MENU]

    def count(self) -> int:
        return len(self.actions)

    def row(self, number: int) -> "tuple[str, str]":
        pack, action = self.game.pack, self.actions[number]
        if action == _MENU:
            return " Menu", font.RIGHT
        title = pack.text(pack.action_item(action).title)
        return " " + title if len(title) < COLUMNS else title, font.RIGHT if action == codes.NEXT else ""

    def press(self, key: int) -> Move:
        self.refresh()
        if key == keys.GO:
            return self.choose(self.actions[self.cursor])
        if key == keys.BACK:
            return routes.menu(self.context, self.game)
        if key == keys.LEFT:
            return routes.last_result(self.context, self.game, True)
        if key == keys.RIGHT:
            self.cursor = self.actions.index(codes.NEXT)
        return super().press(key)

    def idle(self) -> None:
        """Read into the cache what the form under the cursor will need, so that it opens sooner."""
        pack = self.game.pack
        if self.actions and self.actions[self.cursor] >= codes.FIRST_ACTION:
            if pack.used > _CROWDED_CACHE_BYTES:  # Or it would fill, and so begin again, as the form opens.
                pack.drop_cache()
            action = pack.action(self.actions[self.cursor])
            for variable in action.variables():
                variable.show(variable.start)
                if variable.kind >= 0:
                    Kind(pack, variable.kind)
            guide = action.guide()
            if guide:
                inputs = [variable.start for variable in action.variables()]
                routes.guide(self.game, guide, inputs, codes.OPENING, -1, codes.PUBLIC)

    def choose(self, number: int) -> Move:
        context, game = self.context, self.game
        if number == _MENU:
            return routes.menu(context, game)
        if game.paused():
            return routes.last_result(context, game)
        action = game.pack.action(number)
        if number != codes.NEXT and (
            action.input_count() or action.audience != codes.PUBLIC or context.real_dice
        ):
            return routes.action_form(context, game, action)
        return routes.rolling(context, game, action, None).roll([], None)

    def draw(self, canvas: "Canvas") -> None:
        self.refresh()
        game, pack = self.game, self.game.pack
        marks = "Undone %d" % game.snapshot.undone if game.snapshot.undone else ""
        if self.context.battery_low:
            marks += font.BATTERY
        for row, text in enumerate(self.status):
            canvas.line(BODY + row, text)
        top = BODY + len(self.status) + 1 if self.status else BODY
        arrows = self.draw_rows(canvas, top, FOOT + 1 - top)
        if self.status:
            canvas.rule(top - 1, "", arrows)
        else:
            marks += arrows
        canvas.rule(HEAD, pack.turn_name(game.state[codes.TURN]), marks)
