"""An action's form."""

from micropython import const

from umpire import keys
from umpire.engine import codes
from umpire.engine.events import Line
from umpire.engine.pack import Kind
from umpire.game.game import Refused
from umpire.ui import font, routes
from umpire.ui.canvas import BODY, BODY_ROWS, FOOT, HEAD, first, wrap
from umpire.ui.forms import Form
from umpire.ui.inputs import HelpLine, InputLine, PresetLine, ReadyLine, RealDiceLine, TickLine
from umpire.ui.screen import STAY

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from umpire.engine.pack import Action, Variable
    from umpire.game.game import Game
    from umpire.ui.canvas import Canvas
    from umpire.ui.context import Context
    from umpire.ui.forms import FormLine, Setting
    from umpire.ui.screen import Move

_MOST_PREVIEW_ROWS = const(3)
_NO_INPUT = const(-1)


class ActionForm(Form):
    leads_to_result = True
    chance = ""
    preview: "Sequence[str]" = ()

    def __init__(
        self, context: "Context", game: "Game", action: "Action", given: "dict[int, int] | None" = None
    ) -> None:
        """`given` holds the values that a `then` fills in, by the input's number."""
        super().__init__(context, action.title, ())
        self.game = game
        self.action = action
        self.guide = action.guide()
        self.tag = action.tag()
        self.rolls = bool(first(action.operands(codes.ROLL), 1))
        # Only an umpire may see secret dice.
        self.takes_real_dice = self.rolls and not (context.coded and first(action.operands(codes.HINT), 1))
        # With side codes, whoever filled in the umpire's form would learn what its lines rest on.
        self.locked = False
        if context.coded and action.audience == codes.UMPIRE:
            self.locked = any([mark != codes.OPEN for _, _, mark in action.operands(codes.REFUSE)])
            self.locked = self.locked or action.marks & codes.UMPIRE_ONLY != 0
        self.has_secrets = self.unlocks = action.audience != codes.PUBLIC and not self.locked
        if context.unlocked and not self.unlocks:
            context.lock()  # The table will want to see this one.
        self.foot = "GO roll" if self.rolls else "GO do it"
        self.start(given)

    def start(self, given: "dict[int, int] | None") -> None:
        """Nothing is left of what anyone else has seen or entered here."""
        self.given = given
        self.viewer = self.context.viewer
        self.inputs: "list[InputLine]" = []
        self.refill(given)
        self.cursor = self.all_lines.index(self.choice(given or {})) if self.inputs else 0

    def choice(self, given: "dict[int, int]") -> InputLine:
        """The first line that nothing fills in, or else the first that was not given."""
        followers = self.guide.followers if self.guide else 0
        others = [(at, line) for at, line in enumerate(self.inputs) if at not in given or line.unfit]
        for at, line in others:
            if not followers >> at & 1 and (line.variable.cell < 0 or line.variable.kind == codes.TICKS):
                return line
        return others[0][1] if others else self.inputs[0]

    def refill(self, given: "dict[int, int] | None" = None) -> "Move":
        """Make the lines afresh: a roll may have changed who is present, or what a line follows."""
        pack, action = self.game.pack, self.action
        self.close()
        remembered = self.game.snapshot.last_inputs(action.number)
        if self.has_secrets and self.inputs:  # The game remembers no secret inputs.
            remembered = [line.value for line in self.inputs]
        self.inputs = [self._input_line(*each) for each in zip(self.variables(), remembered)]
        for at, line in enumerate(self.inputs):
            if given and at in given and line.variable.low <= given[at] <= line.variable.high:
                line.enter(given[at])
        lines: "list[FormLine]" = [PresetLine(pack, action, self.inputs)] if action.presets else []
        lines += self.inputs or [ReadyLine(self.rolls)]
        if self.takes_real_dice:
            lines.append(RealDiceLine(self.context))
        if action.notes:
            lines.append(HelpLine(self.context, pack, action))
        self.lines = self.all_lines = lines
        self.first = 0
        self.listed: "tuple[InputLine, Sequence[int]] | None" = None  # What `offered` found last
        self.settle(codes.OPENING)
        return STAY

    def variables(self) -> "Sequence[Variable | Setting]":
        return self.action.variables()

    def _input_line(self, variable: "Variable | Setting", last: int) -> InputLine:
        """It starts from the counter that it follows, or else from its last value."""
        state = self.game.state
        value = last if variable.low <= last <= variable.high else variable.start
        if variable.kind == codes.TICKS:
            value = 0
        elif variable.cell >= 0 and variable.low <= state[variable.cell] <= variable.high:
            value = state[variable.cell]
        if variable.kind >= 0:
            kind = Kind(self.game.pack, variable.kind)
            if not (value in kind.members(state) and kind.is_present(value, state)):
                value = (kind.present(state) or kind.members(state) or [value])[0]
        return InputLine(self, variable, value)

    def settle(self, opening: int = 0) -> None:
        """Bring the other lines, the preview and the chance into step with what has been entered."""
        entered = opening
        for at, line in enumerate(self.inputs):
            if line.entered or opening:
                entered |= line.entered << at
                kind = line.variable.kind
                line.unfit = kind >= 0 and not Kind(self.game.pack, kind).is_present(
                    line.value, self.game.state
                )
                if self.listed and self.listed[0] is not line:
                    self.listed = None
                line.entered = False
        if entered and self.guide:
            self.ask(entered, _NO_INPUT)

    def ask(self, entered: int, listed: int) -> "list[int]":
        """Run the guide. With an input `listed`, only return the values that it offers."""
        assert self.guide
        pack, values = self.game.pack, [line.value for line in self.inputs]
        viewer = codes.UMPIRE if self.viewer is None else self.viewer
        unfit, offered, lines = routes.guide(self.game, self.guide, values, entered, listed, viewer)
        if listed != _NO_INPUT:
            return offered
        for at, line in enumerate(self.inputs):
            line.value = max(line.variable.low, min(values[at], line.variable.high))
            if self.guide.narrowed >> at & 1:
                line.unfit = unfit >> at & 1 != 0
        self.chance = ""
        rows: "list[str]" = []
        for event in lines:
            if isinstance(event, Line) and event.style == codes.CHANCE:
                self.chance = pack.expand(event.phrase)
            elif isinstance(event, Line) and len(rows) < _MOST_PREVIEW_ROWS:
                rows += first(wrap(pack.expand(event.phrase)), _MOST_PREVIEW_ROWS - len(rows))
        self.preview = rows
        return offered

    def offered(self, line: InputLine) -> "Sequence[int]":
        if not (self.listed and self.listed[0] is line):
            variable, at = line.variable, self.inputs.index(line)
            values: "Sequence[int]" = range(variable.low, variable.high + 1)
            if self.guide and self.guide.narrowed >> at & 1:
                values = [value for value in self.ask(0, at) if variable.low <= value <= variable.high]
            elif variable.kind >= 0:
                values = Kind(self.game.pack, variable.kind).present(self.game.state)
            self.listed = line, values
        return self.listed[1]

    def idle(self) -> None:
        """List the values of the line under the cursor now, so that its first change does not wait."""
        line = self.line(self.cursor)
        if isinstance(line, InputLine):
            self.offered(line)

    def open_ticks(self, line: InputLine) -> "Move":
        """Its modifiers take the place of the form's lines, above the same preview."""
        self.lines = [TickLine(line, at) for at in range(self.game.pack.length(line.variable.cell))]
        self.title = line.label
        self.cursor = self.first = 0
        return STAY

    def close(self) -> bool:
        line = self.lines[0] if self.lines else None
        if not isinstance(line, TickLine):
            return False
        self.lines, self.title = self.all_lines, self.action.title
        self.cursor = self.all_lines.index(line.line)
        return True

    def visible(self) -> bool:
        """Whether its lines may show. To another side than before, it starts afresh."""
        context, audience = self.context, self.action.audience
        if self.locked or not (context.may_see(audience) or (context.peeking and audience < 0)):
            return False
        if self.has_secrets and self.viewer != context.viewer:
            # What one side's form handed on is no more for another side than what it entered.
            self.start(self.given if self.viewer is None else None)
        return True

    def press(self, key: int) -> "Move":
        if key == keys.BACK:
            return STAY if self.visible() and self.close() else super().press(key)
        if not self.visible():
            return STAY
        move = super().press(key)
        self.settle()
        return move

    def submit(self) -> "Move":
        for line in self.inputs:
            if line.unfit:
                raise Refused(
                    "%s: %s"
                    % (line.label, "choose one first." if self.offered(line) else "there is none to choose.")
                )
        typed = self.context.real_dice and self.takes_real_dice
        rolling = routes.rolling(self.context, self.game, self.action, self)
        return rolling.roll([line.value for line in self.inputs], [] if typed else None)

    def draw(self, canvas: "Canvas") -> None:
        if self.visible():
            canvas.rule(
                HEAD, self.title, font.LOCK + (self.tag or "OPEN") if self.context.unlocked else self.tag
            )
            height = BODY_ROWS - len(self.preview)
            for row, text in enumerate(self.preview):
                canvas.centre(BODY + height + row, text)
            marks = self.draw_rows(canvas, BODY, height)
            canvas.rule(
                FOOT, (marks + " " + self.chance).strip(" "), self.line(self.cursor).foot or self.foot
            )
            return
        pack, audience = self.game.pack, self.action.audience
        whom = "one side alone" if audience == codes.OWNER else "the umpire"
        canvas.rule(HEAD, self.action.title, self.tag)
        canvas.large(2, "SECRET")
        canvas.centre(4, "For " + (pack.label(pack.sides, audience) if audience >= 0 else whom))
        canvas.centre(5, "This game has none" if self.locked else "Tap peek to open it")
        canvas.rule(FOOT, "BACK" if self.locked else font.LOCK + "PEEK")
