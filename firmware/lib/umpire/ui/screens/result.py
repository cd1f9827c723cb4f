"""Rolling an action, and its result. A secret is laid out only while peek is held."""

from micropython import const

from umpire import keys
from umpire.engine import codes
from umpire.engine.pack import Kind, Variable
from umpire.game import records
from umpire.ui import font, lights, routes
from umpire.ui.canvas import COLUMNS, FOOT, HEAD, first
from umpire.ui.forms import ValueLine
from umpire.ui.layout import Layout
from umpire.ui.screen import ALL_BUT_FIRST, NOTHING, STAY, TOP, Move, Screen, leave_then

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from umpire.engine.events import Event
    from umpire.engine.pack import Action
    from umpire.game.game import Game
    from umpire.game.records import Record
    from umpire.ui.canvas import Canvas
    from umpire.ui.context import Context
    from umpire.ui.screens.action import ActionForm


class Rolling:
    """An action in hand, with the form that lies below its results, if one does."""

    def __init__(self, context: "Context", game: "Game", action: "Action", form: "ActionForm | None") -> None:
        self.context = context
        self.game = game
        self.action = action
        self.form = form

    def roll(
        self, inputs: "list[int]", typed: "list[int] | None", closes: int = NOTHING, covered: bool = False
    ) -> Move:
        """Resolve, save, and only then show. Real dice are asked for, a throw at a time, until none lack."""
        wanted = routes.roll(self.game, self.action, inputs, typed, covered)
        if not wanted or typed is None:
            return Move(closes, self.result(self.game.last))
        title = self.game.pack.text(wanted.caption) or self.action.title
        covered = wanted.audience != codes.PUBLIC
        return routes.typed_dice(
            self.context, title, wanted, lambda faces: self.roll(inputs, typed + faces, closes, covered)
        )

    def result(self, record: "Record | None") -> "Screen | None":
        """A step of the clock with nothing to tell has none."""
        if not record:
            return None
        if record.question < 0:
            return routes.picking(self, record)
        shown = record.subject != codes.NEXT or record.flags & records.HINTED or record.kind == records.PAUSE
        return Result(self, record) if shown or first(record.events(), 1) else None

    def open_form(self) -> Move:
        if self.form:
            return self.form.refill()
        if self.action.number == records.FREE_DICE:
            return routes.free_dice(self.context)
        return routes.action_form(self.context, self.game, self.action)


def logged(context: "Context", game: "Game", record: "Record") -> "View":
    action = action_of(game, record)
    view = View(context, game, action, record)
    view.title = "T%d %s" % (record.turn, action.title)
    return view


def show_last(context: "Context", game: "Game") -> Move:
    record = game.paused() or game.last
    if not (record and record.is_result()):
        return STAY
    return Move(NOTHING, Rolling(context, game, action_of(game, record), None).result(record))


def action_of(game: "Game", record: "Record") -> "Action":
    return (
        routes.free_dice_action() if record.subject == records.FREE_DICE else game.pack.action(record.subject)
    )


class View(Screen):
    """A record's result, as the log shows it too."""

    is_result = True

    def __init__(self, context: "Context", game: "Game", action: "Action", record: "Record") -> None:
        super().__init__(context, "Due now" if record.subject == codes.NEXT else action.title)
        self.game = game
        self.record = record
        self.has_secrets = record.flags & records.HINTED != 0
        self.tag = action.tag()
        if record.flags & records.TYPED:
            self.tag = "HOUSE TYPED" if action.marks & codes.HOUSE_RULE else "TYPED"
        self.public = self._public(0)
        self.secret_page = 0
        self.lights = lights.MOODS[self.public.mood]

    def shows_secret(self) -> bool:
        return self.has_secrets and self.context.peeking

    def _public(self, page: int) -> Layout:
        wordless = "SECRET" if self.has_secrets else "DONE"
        if self.record.kind == records.PAUSE:
            wordless = "CHOOSE" if self.record.question else "REAL DICE"
        return Layout(self.game.pack, self.record.events, wordless, page)

    def secret(self) -> Layout:
        def seen() -> "Iterator[Event]":
            return (event for event in self.record.events(True) if self.context.may_see(event.audience))

        wordless = "DICE ONLY" if first(seen(), 1) else "NO SECRET FOR YOU"
        return Layout(self.game.pack, seen, wordless, self.secret_page)

    def turn_page(self, step: int) -> Move:
        if self.shows_secret():
            self.secret_page = max(0, min(self.secret_page + step, self.secret().page_count - 1))
        elif 0 <= self.public.page + step < self.public.page_count:
            self.public = self._public(self.public.page + step)
        return STAY

    def press(self, key: int) -> Move:
        return self.turn_page(keys.VERTICAL[key]) if key in keys.VERTICAL else super().press(key)

    def draw(self, canvas: "Canvas") -> None:
        if self.shows_secret():
            secret = self.secret()
            canvas.rule(HEAD, font.LOCK + "Secret", self.tag)
            secret.draw(canvas)
            canvas.rule(FOOT, _page_mark(secret), "GO more" if secret.page + 1 < secret.page_count else "")
            return
        self.secret_page = 0
        canvas.rule(HEAD, self.title, self.tag)
        self.public.draw(canvas)
        marks = _page_mark(self.public)
        if self.has_secrets:
            marks += (" " if marks else "") + font.LOCK + "PEEK"
        self.draw_foot(canvas, marks)

    def draw_foot(self, canvas: "Canvas", marks: str) -> None:
        canvas.rule(FOOT, marks, "BACK")


def _page_mark(layout: Layout) -> str:
    number, count = layout.page + 1, layout.page_count
    return "%s%d/%d" % (font.DOWN if number < count else font.UP, number, count) if count > 1 else ""


class Result(View):
    """The latest result: go rolls the same again, or answers its question."""

    def __init__(self, rolling: Rolling, record: "Record") -> None:
        super().__init__(rolling.context, rolling.game, rolling.action, record)
        self.rolling = rolling
        self.answer = None
        if record.question:
            question = Variable(self.game.pack, record.question)
            members = (
                Kind(self.game.pack, question.kind).members(self.game.state) if question.kind >= 0 else ()
            )
            self.answer = ValueLine(question, members[0] if members else None)
            self.answer.members = members
        # Without dice, a second press would only spend something twice.
        self.again = record.had_dice() and record.subject != codes.NEXT and not record.flags & records.PRIVATE

    def press(self, key: int) -> Move:
        if key in keys.VERTICAL:
            return super().press(key)
        if key == keys.GO:
            return self.go()
        if key in keys.HORIZONTAL and self.answer:
            return self.answer.change(keys.HORIZONTAL[key], self.context.stride)
        if key in keys.HORIZONTAL and self.record.subject != codes.NEXT:
            return leave_then(self.rolling.open_form)
        return Move(ALL_BUT_FIRST)

    def go(self) -> Move:
        record = self.record
        typed = record.flags & records.TYPED
        if self.shows_secret() or self._unread():  # Under peek, nobody could see that go had rolled again.
            return self.turn_page(1)
        if self.answer:
            inputs = record.inputs + [self.answer.value]
            return self.rolling.roll(inputs, record.typed[:] if typed else None, TOP)
        if record.kind == records.PAUSE:
            return self.rolling.roll(record.inputs, record.typed[:], TOP)
        if self.again:
            inputs = record.inputs[: self.rolling.action.input_count()]
            return self.rolling.roll(inputs, [] if typed else None, TOP)
        return Move(ALL_BUT_FIRST)

    def _unread(self) -> bool:
        """Go turns the page while words are still to come. Pages of dice alone can be passed over."""
        return self.public.page < self.public.last_with_words

    def draw_foot(self, canvas: "Canvas", marks: str) -> None:
        if self._unread():
            canvas.rule(FOOT, marks, "GO more")
        elif self.answer:
            question, answer = self.answer.label, self.answer.text(True)
            if len(question) + len(answer) >= COLUMNS:
                canvas.erase(HEAD)
                canvas.line(HEAD, question)
                question = ""
            canvas.line(FOOT, question, answer)
            canvas.select(FOOT)
        elif self.record.kind == records.PAUSE:
            canvas.rule(FOOT, marks, "GO type")
        else:
            canvas.rule(FOOT, marks, "GO again" if self.again else "GO ok")
